"""The export file: a gzip-compressed database image, whose CRC-32 covers every byte of it."""

import gzip
import sqlite3
import stat
import zlib
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from montecarlo.storage import files, images, integrity, salvage
from montecarlo.storage.integrity import STORAGE_ERRORS

MAX_MEGABYTES = 250  # Of the uncompressed image.
_MAX_BYTES = MAX_MEGABYTES * 10**6
_APPLICATION_ID = b"MCSo"  # Identifies an export whatever tables a later format has.
_APPLICATION_ID_BYTES = slice(68, 72)  # Of the SQLite header.
_GZIP_SIGNATURE = b"\x1f\x8b"


class Refusal(Enum):
    EMPTY = auto()
    FOREIGN = auto()
    CORRUPT = auto()
    NEWER = auto()
    TOO_LARGE = auto()
    IN_DATA_DIRECTORY = auto()


class RefusedFileError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.name)
        self.refusal = refusal


def write_export(database: sqlite3.Connection, path: Path, data_directory: Path) -> None:
    """Atomically write `database` to `path`. Raises `RefusedFileError` and `STORAGE_ERRORS`."""
    own_paths = {(data_directory / name).resolve() for name in files.list_files(data_directory)}
    if path.resolve() in own_paths or path.parent.resolve() == data_directory.resolve():
        raise RefusedFileError(Refusal.IN_DATA_DIRECTORY)
    database.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
    image = images.make_image(database)
    _check_size(len(image))
    with files.write_atomically(path) as temporary_path:
        temporary_path.write_bytes(gzip.compress(image, compresslevel=6, mtime=0))


def read_export(path: Path) -> sqlite3.Connection:
    """Return an export or a database file as a verified in-memory database of the latest format.

    Raises `RefusedFileError` and `OSError`.
    """
    try:
        image = _read_image(path)
        if image[_APPLICATION_ID_BYTES] != _APPLICATION_ID and not _has_game_tables(image):
            raise RefusedFileError(Refusal.FOREIGN)
        return salvage.load_intact_image(image)
    except integrity.NewerFormatError:
        raise RefusedFileError(Refusal.NEWER) from None
    except (EOFError, zlib.error, *STORAGE_ERRORS) as error:
        if isinstance(error, OSError) and not isinstance(error, gzip.BadGzipFile):
            raise
        raise RefusedFileError(Refusal.CORRUPT) from error


def _read_image(path: Path) -> bytes:
    status = path.stat()
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise RefusedFileError(Refusal.FOREIGN)  # Opening a pipe would block.
    with path.open("rb") as file:
        signature = file.read(len(integrity.SIGNATURE))
    if not signature:
        raise RefusedFileError(Refusal.EMPTY)
    _check_size(status.st_size)
    if signature == integrity.SIGNATURE:
        return images.read_image(path)
    if not signature.startswith(_GZIP_SIGNATURE):
        raise RefusedFileError(Refusal.FOREIGN)
    with gzip.open(path) as stream:
        image = stream.read(_MAX_BYTES + 1)
    _check_size(len(image))
    if not image.startswith(integrity.SIGNATURE):
        raise RefusedFileError(Refusal.FOREIGN)
    return image


def _check_size(byte_count: int) -> None:
    if byte_count > _MAX_BYTES:
        raise RefusedFileError(Refusal.TOO_LARGE)


def _has_game_tables(image: bytes) -> bool:
    query = "SELECT count(*) FROM sqlite_master WHERE name IN ('settings', 'plays', 'results')"
    with closing(images.open_image(image)) as database:
        return bool(database.execute(query).fetchone()[0] == 3)
