"""A disk cache of the last frame's rendered text and shapes, for the next launch's first frame.

An entry's key holds its arguments, and the checksum covers the versions and the system font, so a
stale entry is never used. A corrupt file is ignored.
"""

import marshal
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, Final, cast
from zlib import crc32

import pygame
from pygame import Surface

from montecarlo import __version__
from montecarlo.ui.toolkit import fonts

_PIXEL_FORMAT: Final = "BGRA"
_MAX_BYTES = 20_000_000
_loaded_entries: dict[Hashable, Any] = {}
_recordings: list[dict[Hashable, Any]] = []


def cache_on_disk[**P, T: (Surface, int)](function: Callable[P, T]) -> Callable[P, T]:
    """Cache `function` by name and positional arguments: numbers, strings or tuples of those."""

    @wraps(function)
    def get_cached_result(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (function.__name__, args)
        result = (
            _deserialize_result(_loaded_entries[key])
            if key in _loaded_entries
            else function(*args, **kwargs)
        )
        for recording in _recordings:
            recording[key] = _serialize_result(result)
        return cast(T, result)

    return get_cached_result


@contextmanager
def load_cache(path: Path) -> Iterator[None]:
    """Serve cached results from the file at `path` inside the `with` block."""
    with suppress(OSError, EOFError, ValueError), path.open("rb") as file:
        checksum, data = file.read(4), file.read(_MAX_BYTES)
        if checksum == _compute_checksum(data):
            _loaded_entries.update(marshal.loads(data))
    try:
        yield
    finally:
        _loaded_entries.clear()


@contextmanager
def record_cache(path: Path) -> Iterator[None]:
    """Record the cacheable results used inside the `with` block, and write them to `path`."""
    _recordings.append({})
    try:
        yield
    finally:
        data = marshal.dumps(_recordings.pop())
    with suppress(OSError):
        path.write_bytes(_compute_checksum(data) + data)


def _compute_checksum(data: bytes) -> bytes:
    environment = __version__, pygame.version.ver, fonts.get_font_key()
    return crc32(data, crc32(ascii(environment).encode())).to_bytes(4)


def _serialize_result(result: Surface | int) -> Any:
    return (
        result
        if isinstance(result, int)
        else (pygame.image.tobytes(result, _PIXEL_FORMAT), result.size)
    )


def _deserialize_result(value: Any) -> Surface | int:
    return (
        value
        if isinstance(value, int)
        else pygame.image.frombytes(value[0], value[1], _PIXEL_FORMAT)
    )
