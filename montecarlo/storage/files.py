"""The data directory, and the names of the files in it.

`Path.exists` and `glob` report an I/O error as absence, so this package uses `list_files` instead.
"""

import errno
import os
import re
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from montecarlo.i18n import LazyText, capitalize_first, lazy_pgettext

BACKUP_NAME = "montecarlo.backup"
EXPORT_SUFFIX = ".montecarlo"
WAL_SUFFIX = "-wal"
# An empty file with this suffix shows that the game itself chose the database beside it.
MARKER_SUFFIX = ".used"
_DATABASE_NAME = re.compile(r"montecarlo(?:-([2-9]|[1-9][0-9]+))?\.sqlite3")
_OS_ERROR_CAUSES = {
    errno.EACCES: lazy_pgettext("cause of a failure", "permission denied"),
    errno.EIO: lazy_pgettext("cause of a failure", "input/output error"),
    errno.EISDIR: lazy_pgettext("cause of a failure", "is a directory"),
    errno.ENOENT: lazy_pgettext("cause of a failure", "no such file or directory"),
    errno.ENOSPC: lazy_pgettext("cause of a failure", "no space left on device"),
    errno.ENOTDIR: lazy_pgettext("cause of a failure", "not a directory"),
    errno.EROFS: lazy_pgettext("cause of a failure", "read-only file system"),
    errno.EAGAIN: lazy_pgettext("cause of a failure", "a file cannot be locked"),
}


def get_data_directory() -> Path:
    """Return `MONTECARLO_HOME` if it is set, or else the platform's user data directory."""
    if override := os.environ.get("MONTECARLO_HOME"):
        return Path(override).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("montecarlo", appauthor=False)


def list_files(directory: Path) -> set[str]:
    """Return the names in `directory`, or none if it is missing. Any other error is raised."""
    try:
        return set(os.listdir(directory))  # noqa: PTH208 (names, not paths)
    except FileNotFoundError:
        return set()


def list_databases(names: Set[str]) -> dict[int, str]:
    """Return the database names among `names` by ascending number. The unnumbered name is 1."""
    matches = filter(None, map(_DATABASE_NAME.fullmatch, names))
    return dict(sorted((int(match[1] or 1), match[0]) for match in matches))


def find_marked_database(names: Set[str]) -> str | None:
    """Return the highest-numbered database among `names` that has a marker: the live one."""
    marked = [name for name in list_databases(names).values() if name + MARKER_SUFFIX in names]
    return marked[-1] if marked else None


def find_unused_name(names: Set[str], predecessor: str | None) -> str:
    """Return a database name numbered above `predecessor` that has no file or WAL in `names`."""
    start = max(list_databases({predecessor or ""}), default=0) + 1
    candidates = (f"montecarlo{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(start))
    return next(name for name in candidates if names.isdisjoint((name, name + WAL_SUFFIX)))


def choose_output_path(name: str, default_name: str, *, overwrite: bool) -> Path:
    """Return the path to write for the player's `name`. In a directory, it is `default_name`.

    With `overwrite`, an existing file of exactly that name is returned. Otherwise the name gets
    the suffix of `default_name` and, if it is taken, a number.
    """
    path = Path(os.path.expanduser(name.strip())).absolute()  # noqa: PTH111 (never raises)
    if path.is_dir():
        path /= default_name
    elif overwrite and path.exists():
        return path
    suffix = Path(default_name).suffix
    stem = path.name.removesuffix(suffix)
    candidates = (path.with_name(f"{stem}{f'-{n}' * (n > 1)}{suffix}") for n in count(1))
    return next(candidate for candidate in candidates if not candidate.exists())


def mark_database(path: Path) -> None:
    """Durably create the marker of the database at `path`."""
    Path(f"{path}{MARKER_SUFFIX}").write_bytes(b"")
    if sys.platform != "win32":  # Windows cannot open a directory.
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:  # Some network shares cannot sync a directory.
                raise
        finally:
            os.close(descriptor)


def get_wal_path(database_path: Path) -> Path:
    return Path(f"{database_path}{WAL_SUFFIX}")


def describe_os_error(error: Exception) -> LazyText | str:
    """Return the cause of `error` as a lower-case phrase. A rare one has the system's wording."""
    # A Windows error has a more exact message than its errno, in the system's language.
    code = None if getattr(error, "winerror", None) else getattr(error, "errno", None)
    cause = getattr(error, "strerror", None) or str(error)
    return _OS_ERROR_CAUSES.get(code or 0) or cause[:1].lower() + cause[1:]


def describe_open_error(path: Path, error: OSError) -> str:
    """Return the cause of `error` from opening `path`, in the same words on every platform.

    Windows reports a directory as EACCES, and an invalid name as EINVAL.
    """
    if error.errno == errno.EINVAL:
        cause: LazyText | str = _OS_ERROR_CAUSES[errno.ENOENT]
    elif os.path.isdir(path):  # noqa: PTH112
        cause = _OS_ERROR_CAUSES[errno.EISDIR]
    else:
        cause = describe_os_error(error)
    return capitalize_first(str(cause))


def sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)


def create_file(path: Path, data: bytes) -> None:
    """Write and sync a new file. Raises `FileExistsError` rather than replace one."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
        sync_file(path)
    except OSError:
        path.unlink()
        raise


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path, and rename it to `path` if the block succeeds."""
    temporary_path = path.with_name(f"{path.name}.new")
    temporary_path.unlink(missing_ok=True)
    try:
        yield temporary_path
        sync_file(temporary_path)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
