"""Writing and reading export files, and the atomicity of an import."""

import gzip
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from montecarlo.storage import files, schema
from montecarlo.storage.recovery import read_snapshot
from montecarlo.storage.salvage import count_games, load_file
from montecarlo.storage.transfer import export_file
from montecarlo.storage.transfer.export_file import (
    Refusal,
    RefusedFileError,
    read_export,
    write_export,
)
from montecarlo.storage.transfer.merge import merge_database
from tools.data.storage_fixtures import write_database

FORMATS_DIRECTORY = Path(__file__).parent / "formats"
LATEST_PATH = FORMATS_DIRECTORY / f"{schema.LATEST_FORMAT}.sqlite3"
KILLED_IMPORT_SCRIPT = """
import os, sys
from pathlib import Path
from montecarlo.storage.store import Store
from montecarlo.storage.transfer import export_file, merge

merge._merge_exercises = lambda *_: os._exit(9)
store, source = Store(Path(sys.argv[1])), export_file.read_export(Path(sys.argv[2]))
store.run_offline(lambda database: merge.merge_database(database, source), print)
store.poll()
"""


@pytest.fixture
def database():
    with closing(load_file(LATEST_PATH).database) as loaded:
        yield loaded


@pytest.fixture
def export_path(database, tmp_path, data_directory):
    path = tmp_path / "games.montecarlo"
    write_export(database, path, data_directory)
    return path


def get_refusal(path, data=None):
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(RefusedFileError) as caught:
        read_export(path)
    return caught.value.refusal


def make_database_image(script):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        return database.serialize()


def test_export_reads_back_unchanged(database, export_path):
    with closing(read_export(export_path)) as loaded:
        assert list(loaded.iterdump()) == list(database.iterdump())


@pytest.mark.parametrize("file_format", range(1, schema.LATEST_FORMAT + 1))
def test_database_of_each_format_imports_once(tmp_path, file_format):
    path = Path(shutil.copy(FORMATS_DIRECTORY / f"{file_format}.sqlite3", tmp_path))
    with closing(schema.create_memory_database()) as target, closing(read_export(path)) as source:
        schema.enable_checksums(target)
        added_counts = [merge_database(target, source).results.added_count for _ in range(2)]
        assert count_games(target) == count_games(source)
        assert added_counts == [count_games(source)[0], 0] != [0, 0]
    assert list(tmp_path.iterdir()) == [path]


def test_truncation_and_flipped_bits_are_refused(export_path):
    data, random = export_path.read_bytes(), Random(1)
    for length in (2, 30, len(data) // 2, len(data) - 1):
        assert get_refusal(export_path, data[:length]) is Refusal.CORRUPT
    for offset in random.sample(range(10, len(data)), 40):  # The gzip header is 10 bytes.
        flipped = bytearray(data)
        flipped[offset] ^= 1 << random.randrange(8)
        assert get_refusal(export_path, flipped) is Refusal.CORRUPT


def test_corrupt_database_is_refused(tmp_path):
    data = LATEST_PATH.read_bytes()
    for corrupt_data in (data[:100], data[:-4096], data.replace(b"moves:", b"movez:")):
        assert get_refusal(tmp_path / "copy", corrupt_data) is Refusal.CORRUPT


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", Refusal.EMPTY),
        (b"game: monte-carlo\ndeal: 1\n", Refusal.FOREIGN),
        (gzip.compress(b"text", mtime=0), Refusal.FOREIGN),
        (make_database_image("CREATE TABLE results (a); PRAGMA user_version = 9"), Refusal.FOREIGN),
    ],
    ids=["empty", "record", "gzip", "sqlite"],
)
def test_other_files_are_refused(tmp_path, data, expected):
    assert get_refusal(tmp_path / "file", data) is expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_pipe_is_refused_without_blocking(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert get_refusal(tmp_path / "pipe") is Refusal.FOREIGN


def test_newer_export_is_refused(database, export_path, data_directory):
    database.executescript("ALTER TABLE plays RENAME TO attempts; PRAGMA user_version = 99")
    write_export(database, export_path, data_directory)
    assert get_refusal(export_path) is Refusal.NEWER


def test_size_limit_applies_to_uncompressed_data(database, export_path, monkeypatch):
    monkeypatch.setattr(export_file, "_MAX_BYTES", export_path.stat().st_size + 1)
    assert get_refusal(export_path) is get_refusal(LATEST_PATH) is Refusal.TOO_LARGE
    with pytest.raises(RefusedFileError, match="TOO_LARGE"):
        write_export(database, export_path, export_path.with_name("home"))


def test_export_never_writes_in_the_data_directory(database, database_path):
    data, directory = database_path.read_bytes(), database_path.parent
    with pytest.raises(RefusedFileError, match="IN_DATA_DIRECTORY"):
        write_export(database, directory / ".." / directory.name / database_path.name, directory)
    assert database_path.read_bytes() == data


def test_failed_export_keeps_the_previous_file(database, export_path, data_directory, monkeypatch):
    def raise_disk_full(path):
        raise OSError("disk full")

    export_path.write_bytes(b"previous")
    monkeypatch.setattr(files, "sync_file", raise_disk_full)
    with pytest.raises(OSError, match="disk full"):
        write_export(database, export_path, data_directory)
    assert [path.read_bytes() for path in export_path.parent.glob("games*")] == [b"previous"]


@pytest.mark.thorough
def test_kill_during_import_changes_nothing(database_path, tmp_path):
    def dump_rows():
        with closing((snapshot := read_snapshot(database_path.parent)).database):
            return snapshot.defect, list(snapshot.database.iterdump())

    expected, source_path = dump_rows(), write_database(tmp_path / "source", 2000)
    command = [sys.executable, "-c", KILLED_IMPORT_SCRIPT, database_path.parent, source_path]
    assert subprocess.run(command, check=False).returncode == 9
    assert files.get_wal_path(database_path).stat().st_size > 500_000  # Uncommitted pages.
    assert dump_rows() == expected
