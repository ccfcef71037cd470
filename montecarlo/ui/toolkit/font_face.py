"""One face of a font file, through SDL_ttf. Sizes are in pixels.

`pygame.Font` cannot open a collection's later faces, nor report whether it has a glyph.
"""

import ctypes
import os
import weakref
from ctypes import POINTER, byref, c_int, c_long, c_uint8, c_uint32, c_void_p

import pygame
from pygame import Surface

from montecarlo.ui.toolkit.native_library import get_loaded_library
from montecarlo.ui.toolkit.theme import Color


class _SdlColor(ctypes.Structure):
    _fields_ = [(channel, c_uint8) for channel in "rgba"]


class _SdlSurface(ctypes.Structure):
    _fields_ = (
        ("flags", c_uint32),
        ("format", c_void_p),
        ("w", c_int),
        ("h", c_int),
        ("pitch", c_int),
        ("pixels", c_void_p),
    )


_SDL = get_loaded_library("SDL2", pygame.base)
_TTF = get_loaded_library("SDL2_ttf", pygame.font)
_TTF.TTF_OpenFontIndex.restype = c_void_p
_TTF.TTF_RenderUTF8_Blended.restype = POINTER(_SdlSurface)


class FontFace:
    def __init__(self, path: str, index: int = 0) -> None:
        """Open face `index` of the file at `path`. Raises `OSError` if that fails."""
        self.path, self.index, self._size = path, index, 16
        self._coverage: dict[str, bool] = {}
        self._font = c_void_p(_TTF.TTF_OpenFontIndex(os.fsencode(path), self._size, c_long(index)))
        if not self._font:
            raise OSError(f"cannot open face {index} of {path}")
        # At exit, pygame has already freed every face.
        weakref.finalize(self, _TTF.TTF_CloseFont, self._font).atexit = False

    def has_glyph(self, character: str) -> bool:
        if character not in self._coverage:
            self._coverage[character] = bool(_TTF.TTF_GlyphIsProvided32(self._font, ord(character)))
        return self._coverage[character]

    def measure_width(self, text: str, size: int) -> int:
        self._set_size(size)
        width = c_int()
        _TTF.TTF_SizeUTF8(self._font, text.encode(), byref(width), None)
        return width.value

    def render_text(self, text: str, size: int, color: Color) -> tuple[Surface, int]:
        """Return the image of `text`, and the y of its baseline in that image."""
        self._set_size(size)
        pointer = _TTF.TTF_RenderUTF8_Blended(self._font, text.encode(), _SdlColor(*color))
        if not pointer:  # `text` has no width.
            return Surface((0, 0)), 0
        image = pointer.contents
        pixels = ctypes.string_at(image.pixels, image.pitch * image.h)
        surface = pygame.image.frombytes(pixels, (image.w, image.h), "BGRA", pitch=image.pitch)
        _SDL.SDL_FreeSurface(pointer)
        return surface, _TTF.TTF_FontAscent(self._font)

    def _set_size(self, size: int) -> None:
        if size != self._size:  # A change empties SDL_ttf's glyph cache.
            self._size = size
            _TTF.TTF_SetFontSize(self._font, size)
