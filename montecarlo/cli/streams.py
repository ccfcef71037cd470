"""Handles standard streams that are full or closed."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path

_BROKEN_PIPE_ERRNOS = (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else errno.ESHUTDOWN)
_WRITE_FAILURE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def require_streams() -> None:
    """Replace a closed stderr with the null device, and raise `OSError` if stdout is closed.

    Python sets a closed stream to None, and `print` then drops or misdirects its text.
    """
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        raise OSError(errno.EBADF, "It is closed")


@contextmanager
def handle_output_errors() -> Iterator[None]:
    """Exit with a one-line error if stdout is unwritable, or silently on a broken pipe."""
    for stream in (sys.stdout, sys.stderr):
        # The locale's encoding may lack characters such as "×".
        if isinstance(stream, TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in _BROKEN_PIPE_ERRNOS + _WRITE_FAILURE_ERRNOS or error.filename:
            raise
        _discard_output()
        if error.errno in _BROKEN_PIPE_ERRNOS:
            sys.exit(0)
        sys.exit(f"montecarlo: cannot write the output: {error.strerror}")


def _discard_output() -> None:
    """Redirect stdout to the null device, so that Python's flush at exit does not fail again."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
