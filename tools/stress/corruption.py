"""Zero each page, and flip random bits, of a data directory in turn, and open the store on it."""

import re
import shutil
import sqlite3
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from montecarlo.storage.files import BACKUP_NAME
from montecarlo.storage.schema import LATEST_FORMAT
from montecarlo.storage.store import Store
from tools.data import storage_fixtures

PAGE_SIZE = 4096
DATABASE_NAME = "montecarlo.sqlite3"
RESULTS_QUERY = "SELECT game, ending, finished, day, score, seconds, unaided, record FROM results"


class Corruption(NamedTuple):
    """Flips `bit` of the byte at `offset`, or zeroes the page there if `bit` is None."""

    file_name: str
    offset: int
    bit: int | None = None

    def apply_to(self, directory: Path) -> None:
        with (directory / self.file_name).open("r+b") as file:
            file.seek(self.offset)
            byte = file.read(1)[0]
            file.seek(self.offset)
            file.write(bytes(PAGE_SIZE) if self.bit is None else bytes([byte ^ 1 << self.bit]))


def build_directory(directory: Path, game_count: int, file_format: int, has_backup: bool) -> None:
    path = storage_fixtures.write_database(directory, game_count, file_format)
    if has_backup:
        shutil.copy(path, directory / BACKUP_NAME)


def iter_corruptions(directory: Path, bit_count: int, random: Random) -> Iterator[Corruption]:
    """Yield every page of the database, then `bit_count` bits, a fifth of them in any backup."""
    size = (directory / DATABASE_NAME).stat().st_size
    yield from (Corruption(DATABASE_NAME, offset) for offset in range(0, size, PAGE_SIZE))
    has_backup = (directory / BACKUP_NAME).exists()
    for _ in range(bit_count):
        name = BACKUP_NAME if has_backup and random.random() < 0.2 else DATABASE_NAME
        yield Corruption(name, random.randrange(size), random.randrange(8))


def read_results(path: Path) -> set[tuple[object, ...]]:
    """Return the results in an intact file with no WAL."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return set(database.execute(RESULTS_QUERY))


def count_lost_results(original: Path, directory: Path, corruption: Corruption) -> int:
    """Corrupt a copy of `original` at `directory`, and count the results lost or changed.

    Raises `AssertionError` if saving fails, a corrupt file is changed, or the notice miscounts.
    """
    shutil.rmtree(directory, ignore_errors=True)
    shutil.copytree(original, directory)
    corruption.apply_to(directory)
    corrupt_bytes = (directory / DATABASE_NAME).read_bytes()
    with closing(Store(directory)) as store:
        store.run_maintenance()
        notice = str(store.take_notice())
    with closing(Store(directory)) as store:
        store.run_maintenance()
        assert (store.take_notice(), store.save_error) == ("", ""), corruption
        actual = set(store.read(lambda database: database.execute(RESULTS_QUERY).fetchall()) or ())
    expected = read_results(original / DATABASE_NAME)
    if notice:
        assert (directory / DATABASE_NAME).read_bytes() == corrupt_bytes, corruption
    if "Any others are lost" not in notice:
        match = re.search(r"Lost: ([\d,]+)", notice)
        reported_count = int(match[1].replace(",", "")) if match else 0
        assert len(expected) - len(actual) == reported_count, (corruption, len(actual), notice)
    return len(expected - actual)


def measure_losses(game_count: int, file_format: int, has_backup: bool, bit_count: int) -> str:
    """Return a row of the table in docs/development/storage.md."""
    losses = {True: Counter[int](), False: Counter[int]()}
    with TemporaryDirectory() as root:
        original, directory = Path(root, "original"), Path(root, "copy")
        build_directory(original, game_count, file_format, has_backup)
        for corruption in iter_corruptions(original, bit_count, Random(game_count)):
            losses[corruption.bit is None][count_lost_results(original, directory, corruption)] += 1
    cells = (f"{c.total():,} | {c[0]:,} | {max(c, default=0)}" for c in losses.values())
    return f"| Format {file_format}{', with a backup' * has_backup} | {' | '.join(cells)} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--bits", type=int, default=1000)
    options = parser.parse_args()
    cases = [(LATEST_FORMAT, True), (LATEST_FORMAT, False), (2, True), (1, False)]
    for file_format, has_backup in cases:
        print(measure_losses(options.games, file_format, has_backup, options.bits), flush=True)


if __name__ == "__main__":
    main()
