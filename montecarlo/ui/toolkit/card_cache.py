"""A disk cache of the card surfaces in use when the window closed, for the next launch.

It is one file, rewritten whole, so it holds at most one deck at one size. Each entry's key is a
checksum of its SVG file's name, size and modification time, so a stale entry is never requested.
Each also has a checksum of its pixels, so a corrupt one is rendered again.
"""

import struct
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final
from zlib import crc32

import pygame
from pygame import Surface

_MAX_ENTRIES, _MAX_BYTES = 200, 20_000_000  # A corrupt header may give any size.
_HEADER = struct.Struct("<IHHI")  # Key, width, height, CRC32 of the pixels.
_PIXEL_FORMAT: Final = "BGRA"  # The screen's format, so no conversion is needed.


class CardCache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[int, tuple[int, int, int, int]] = {}
        with suppress(OSError, struct.error), path.open("rb") as file:
            while len(self._entries) < _MAX_ENTRIES:
                key, width, height, checksum = _HEADER.unpack(file.read(_HEADER.size))
                self._entries[key] = (file.tell(), width, height, checksum)
                file.seek(4 * width * height, 1)

    def has_entry(self, key: int, size: tuple[int, int]) -> bool:
        return key in self._entries and self._entries[key][1:3] == size

    def read_surface(self, key: int) -> Surface | None:
        """Return the surface for `key` at its stored size, or None if it is missing or corrupt."""
        if key in self._entries:
            offset, width, height, checksum = self._entries[key]
            with suppress(OSError, ValueError), self._path.open("rb") as file:
                file.seek(offset)
                pixels = file.read(min(4 * width * height, _MAX_BYTES))
                if pixels and crc32(pixels) == checksum:
                    return pygame.image.frombuffer(pixels, (width, height), _PIXEL_FORMAT)
        self._entries.pop(key, None)
        return None

    def write_surfaces(self, surfaces: Mapping[int, Surface]) -> None:
        with suppress(OSError), self._path.open("wb") as file:
            for key, surface in surfaces.items():
                pixels = pygame.image.tobytes(surface, _PIXEL_FORMAT)
                file.write(_HEADER.pack(key, *surface.size, crc32(pixels)) + pixels)
