"""Simulated disk errors. `tools.stress.fault_injection` injects real ones."""

import errno
import os
import sqlite3
from contextlib import contextmanager

import pytest

from montecarlo.storage import files, store


@contextmanager
def fill_disk():
    """Make every commit to a file fail with SQLITE_FULL."""
    execute_writes = store._execute_writes

    def fail_on_disk(database, writes):
        if database.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        return execute_writes(database, writes)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "_execute_writes", fail_on_disk)
        yield


@contextmanager
def fail_listing():
    """Make listing the data directory fail with EIO."""

    def raise_io_error(directory):
        raise OSError(errno.EIO, "Input/output error", os.fspath(directory))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "list_files", raise_io_error)
        yield
