"""Database images: a file's bytes with its WAL applied, read without changing either.

SQLite reports some read errors as corruption. An image is read completely or not at all, so an
error in using one is corruption and nothing else.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from montecarlo.storage import files, integrity
from montecarlo.storage.database import connect_file

_WAL_HEADER_SIZE = 32
_VERSION_BYTES = slice(18, 20)  # 1, 1 for a rollback journal, and 2, 2 for a WAL.
_LOCK_FREE_VFS = "win32-none" if os.name == "nt" else "unix-none"


def read_image(path: Path) -> bytes:
    """Return the database at `path` as it was at one moment, while a window may be writing to it.

    Raises `OSError` or `sqlite3.Error` for a disk error.
    """
    state = _read_checkpoint_state(path)
    while True:
        image = path.read_bytes()
        if image and state[1]:
            image = _read_through_wal(path) or image
        if state == (state := _read_checkpoint_state(path)):
            return image


def open_image(image: bytes) -> sqlite3.Connection:
    """Return a writable in-memory copy of `image`."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.text_factory = integrity.decode_leniently
    database.deserialize(_set_version_bytes(image, b"\1\1"))
    database.execute("PRAGMA temp_store = MEMORY")
    return database


def make_image(database: sqlite3.Connection) -> bytes:
    """Return the bytes of a WAL-mode file. Vacuuming gives each table a fixed root page."""
    database.executescript("PRAGMA temp_store = MEMORY; VACUUM")
    return _set_version_bytes(database.serialize(), b"\2\2")


def _set_version_bytes(image: bytes, version: bytes) -> bytes:
    return image[: _VERSION_BYTES.start] + version + image[_VERSION_BYTES.stop :]


def _read_checkpoint_state(path: Path) -> tuple[int, bytes]:
    """Return the file's mtime and the WAL's header, which a checkpoint or a WAL reset changes."""
    header = b""
    with suppress(FileNotFoundError), files.get_wal_path(path).open("rb") as wal:
        header = wal.read(_WAL_HEADER_SIZE)
    return path.stat().st_mtime_ns, header


def _read_through_wal(path: Path) -> bytes | None:
    """Return the image, or None if SQLite rejects the file's header.

    Exclusive mode needs no shared memory, which a full disk or a network share may not provide.
    """
    with (
        closing(connect_file(path, f"mode=ro&vfs={_LOCK_FREE_VFS}")) as source,
        closing(sqlite3.connect(":memory:")) as copy,
    ):
        try:
            source.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA writable_schema = ON")
            source.backup(copy)
            copy.execute("PRAGMA writable_schema = ON")
            return copy.serialize()
        except sqlite3.Error as error:
            if integrity.is_disk_error(error):
                raise
            return None
