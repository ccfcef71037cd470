"""Direct SDL calls, for functions that pygame lacks or implements too slowly."""

import ctypes
from collections.abc import Sequence

import pygame

from montecarlo.ui.toolkit.native_library import get_loaded_library

_SDL_INIT_VIDEO = 0x20


SDL = get_loaded_library("SDL2", pygame.base)
SDL.SDL_GetWindowFromID.restype = ctypes.c_void_p


def connect_to_display() -> None:
    """Initialize SDL's video subsystem with the GIL released, which pygame would hold.

    `pygame.display.init` must still be called, and reports any error.
    """
    SDL.SDL_InitSubSystem(_SDL_INIT_VIDEO)


def get_usable_bounds() -> pygame.Rect:
    """Return the first display's bounds in points, excluding any taskbar, dock or panel."""
    bounds = (ctypes.c_int * 4)()
    SDL.SDL_GetDisplayUsableBounds(0, bounds)
    return pygame.Rect(*bounds)


def wait_for_event(timeout: float) -> None:
    """Sleep until an event arrives or `timeout` seconds pass.

    `pygame.event.wait` would poll every millisecond.
    """
    SDL.SDL_WaitEventTimeout(None, max(round(timeout * 1000), 1))


def update_window_rects(window: pygame.Window, dirty_rects: Sequence[pygame.Rect]) -> None:
    """Copy `dirty_rects` to the screen. `Window.flip` copies the whole surface: 33 MB at 4K."""
    coordinates = [coordinate for rect in dirty_rects for coordinate in rect]
    handle = ctypes.c_void_p(SDL.SDL_GetWindowFromID(window.id))
    SDL.SDL_UpdateWindowSurfaceRects(
        handle, (ctypes.c_int * len(coordinates))(*coordinates), len(dirty_rects)
    )
