"""The operating system's window: its position, size, pixel density and full-screen state."""

from typing import Any

import pygame
from pygame import Rect

from montecarlo.i18n import pgettext
from montecarlo.storage.settings import Settings
from montecarlo.ui.platform import native, sdl

# In points. These are estimates: SDL can measure decorations only on an existing window.
_TITLE_BAR_HEIGHT, _BORDER_WIDTH = 38, 4
_MIN_SIZE, _MIN_DEFAULT_SIZE = (600, 600), (1100, 660)


def compute_client_bounds(usable_bounds: Rect) -> Rect:
    """Return `usable_bounds` less the title bar and borders."""
    top = usable_bounds.y + _TITLE_BAR_HEIGHT
    return Rect(
        usable_bounds.x + _BORDER_WIDTH,
        top,
        usable_bounds.w - 2 * _BORDER_WIDTH,
        usable_bounds.bottom - top - _BORDER_WIDTH,
    )


def compute_min_size(bounds: Rect) -> tuple[int, int]:
    return min(_MIN_SIZE[0], bounds.w), min(_MIN_SIZE[1], bounds.h)


def compute_initial_rect(settings: Settings, bounds: Rect) -> Rect:
    """Return a rect centered in `bounds`, of the saved size or else about 90% of its height."""
    height = settings.height or max(round(bounds.h * 0.9), _MIN_DEFAULT_SIZE[1])
    width = settings.width or max(round(height * 1.45), _MIN_DEFAULT_SIZE[0])
    min_size = compute_min_size(bounds)
    rect = Rect(
        0, 0, min(max(width, min_size[0]), bounds.w), min(max(height, min_size[1]), bounds.h)
    )
    return rect.move_to(center=bounds.center)


def _get_title() -> str:
    return pgettext("application name", "Monte Carlo Solitaire")


class NativeWindow:
    def __init__(self, settings: Settings, *, hidden: bool) -> None:
        bounds = compute_client_bounds(sdl.get_usable_bounds())
        rect = compute_initial_rect(settings, bounds)
        self.window = pygame.Window(
            _get_title(),
            rect.size,
            rect.topleft,
            resizable=True,
            allow_high_dpi=True,
            maximized=settings.maximised and not hidden,  # Maximizing would show the window.
            hidden=hidden,
        )
        self.window.minimum_size = compute_min_size(bounds)
        self.is_full_screen, self.is_maximized = False, settings.maximised
        self.preload_surface_pages()

    @property
    def pixel_size(self) -> tuple[int, int]:
        return self.window.get_surface().size

    @property
    def density(self) -> float:
        """Pixels per point, which is the display's scale factor."""
        return round(self.pixel_size[0] / self.window.size[0], 2)

    def preload_surface_pages(self) -> None:
        surface = self.window.get_surface()
        native.preload_pages(surface._pixels_address, surface.get_pitch() * surface.height)

    def update_title(self) -> None:
        if self.window.title != (title := _get_title()):
            self.window.title = title

    def show_window(self) -> None:
        self.window.show()
        if self.is_maximized:
            self.window.maximize()

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen
        if self.is_full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def get_geometry_settings(self) -> dict[str, Any]:
        """Return the `Settings` fields that restore the current size, or {} in full screen."""
        if self.is_full_screen:
            return {}
        width, height = self.window.size
        size = {} if self.is_maximized else {"width": width, "height": height}
        return {"maximised": self.is_maximized, **size}
