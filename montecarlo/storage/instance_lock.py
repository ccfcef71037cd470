"""Allows one window for each data directory. A second launch leaves a request file."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from filelock import lock_descriptor

from montecarlo.storage.files import list_files, write_atomically

_PICKUP_TIMEOUT_SECONDS = 10.0
_MAX_REQUEST_BYTES = 4_000_000


class InstanceTimeoutError(Exception):
    """Another window holds the lock, and neither takes the request nor closes."""


class InstanceLock:
    """A lock on a data directory, which the operating system releases when the process ends."""

    def __init__(self, directory: Path) -> None:
        self._directory, self._inbox_directory = directory, directory / "inbox"
        self._lock_file: BinaryIO | None = None
        self._is_held = False

    def try_acquire(self) -> bool:
        """Return False only if another window holds the lock: no disk error may stop a launch."""
        try:
            self._directory.mkdir(parents=True, exist_ok=True)
            self._lock_file = self._lock_file or (self._directory / "montecarlo.lock").open("ab")
            # Windows refuses a lock even to its holder.
            self._is_held = self._is_held or lock_descriptor(
                self._lock_file.fileno(), blocking=False
            )
        except OSError:  # Also raised by a file system without locks.
            return True
        return self._is_held

    def close(self) -> None:
        if self._lock_file:
            self._lock_file.close()
            self._lock_file, self._is_held = None, False

    def forward_request(self, request: str) -> bool:
        """Return True once the other window has taken `request`, or False if it closed instead.

        After False, this process holds the lock. Raises `InstanceTimeoutError`.
        """
        try:
            return self._wait_for_pickup(self.write_request(request))
        except OSError as error:
            raise InstanceTimeoutError from error

    def _wait_for_pickup(self, request_path: Path) -> bool:
        try:
            deadline = time.monotonic() + _PICKUP_TIMEOUT_SECONDS
            while time.monotonic() < deadline:
                time.sleep(0.02)
                is_acquired = self.try_acquire()
                if request_path.name not in list_files(self._inbox_directory):
                    self.close()
                    return True
                if is_acquired:
                    return False
            raise InstanceTimeoutError
        finally:
            request_path.unlink(missing_ok=True)

    def write_request(self, request: str) -> Path:
        """Write `request` to the inbox, and return the file's path."""
        request_path = self._inbox_directory / f"{time.time_ns()}-{os.getpid()}.request"
        self._inbox_directory.mkdir(exist_ok=True)
        with write_atomically(request_path) as temporary_path:
            temporary_path.write_bytes(os.fsencode(request))
        return request_path

    def take_requests(self) -> Iterator[str]:
        """Yield and delete the requests of later launches, oldest first."""
        with suppress(OSError):
            for name in sorted(list_files(self._inbox_directory)):
                if name.endswith(".request"):
                    with (self._inbox_directory / name).open("rb") as file:
                        request = os.fsdecode(file.read(_MAX_REQUEST_BYTES))
                    (self._inbox_directory / name).unlink()
                    yield request
