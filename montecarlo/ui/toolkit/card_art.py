"""Card images, rendered on demand from SVG files at the exact size."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, inf
from time import perf_counter
from typing import NamedTuple
from zlib import crc32

import pygame
from pygame import Surface

from montecarlo import __version__
from montecarlo.engine.cards import DECK, Card
from montecarlo.resources import ASSETS
from montecarlo.storage.settings import Settings
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.card_cache import CardCache
from montecarlo.ui.toolkit.court_letters import get_court_letters, replace_svg_letter
from montecarlo.ui.toolkit.suit_colors import recolor_svg
from montecarlo.ui.toolkit.theme import get_card_size

_MIN_PRELOAD_HEIGHT = 200  # In pixels. Reading several cached cards this tall would delay a frame.
_BACK_ASSET_NAMES = {"burgundy": "back", "azure": "back-azure", "onyx": "back-onyx"}
_CARD_CODES = frozenset(map(str, DECK))
_DARK_EDGE_ELEMENT = (
    '<rect x="2" y="2" width="246" height="346" rx="14" fill="none" stroke-width="4" '
    f"{rendering.format_svg_color('stroke', theme.INK)}/>"
)


def get_shadow_margin(height: int) -> int:
    """Return the padding, in pixels, for the shadow of a card that is `height` pixels tall."""
    return ceil(height * 0.03)


class _DeckStyle(NamedTuple):
    is_large_print: bool
    suit_scheme: str
    back: str
    has_dark_edge: bool
    court_letters: str


def _get_deck_style(settings: Settings) -> _DeckStyle:
    is_light_table = theme.FELTS[settings.felt].is_light
    return _DeckStyle(
        settings.faces == "large print",
        settings.suits,
        settings.back,
        is_light_table,
        get_court_letters(settings),
    )


@lru_cache(maxsize=300)
def _get_asset_name(card: Card, face_up: bool, style: _DeckStyle) -> str:
    if not face_up:
        return "tiles/back" if card.is_tile else _BACK_ASSET_NAMES[style.back]
    return f"{'large/' * style.is_large_print}{'tiles/' * card.is_tile}{card}"


def _load_svg(name: str, style: _DeckStyle) -> str:
    source = (ASSETS / "cards" / f"{name}.svg").read_text("utf-8")
    if (card_code := name.removeprefix("large/")) in _CARD_CODES:
        source = replace_svg_letter(source, card_code, style.court_letters)
    if style.has_dark_edge and "tiles/" not in name:
        source = source.replace("</svg>", f"{_DARK_EDGE_ELEMENT}</svg>")
    return recolor_svg(source, name[-1], style.suit_scheme)


@cache
def _compute_cache_key(name: str, style: _DeckStyle) -> int:
    file_stat = (ASSETS / f"cards/{name}.svg").stat()
    inputs = __version__, name, style.suit_scheme, style.has_dark_edge, style.court_letters
    return crc32(f"{inputs} {file_stat.st_size} {file_stat.st_mtime_ns}".encode())


@lru_cache(maxsize=4)
def _get_padded_size(size: rendering.Size) -> rendering.Size:
    return size[0] + 2 * get_shadow_margin(size[1]), size[1] + 2 * get_shadow_margin(size[1])


@lru_cache(maxsize=4)
def render_shadow(size: rendering.Size, spread: int, opacity: float) -> Surface:
    """Render a card's shadow, `spread` pixels larger on each side than `size`.

    It is blurred at a reduced size, because blurring is slow.
    """
    downscale_factor = max(spread / 3, 1)
    width, height = (round((side + 2 * spread) / downscale_factor) for side in size)
    margin = round(spread / downscale_factor)
    small_surface = Surface((width, height), pygame.SRCALPHA)
    shape = small_surface.get_rect().inflate(-2 * margin, -2 * margin).move(0, margin // 3)
    radius = round(height * theme.CARD_RADIUS_RATIO)
    pygame.draw.rect(
        small_surface, theme.with_opacity(theme.BLACK, opacity), shape, border_radius=radius
    )
    blurred = pygame.transform.gaussian_blur(small_surface, max(margin - 1, 1))
    return pygame.transform.smoothscale(blurred, (size[0] + 2 * spread, size[1] + 2 * spread))


class CardArt:
    """Card surfaces of one size, including their shadows.

    After `deadline` (a `perf_counter` time), a surface of an earlier size is stretched instead of
    rendered again, and `has_stretched_cards` is set.
    """

    def __init__(self, cache: CardCache | None = None, min_render_height: int = 0) -> None:
        """Downscale smaller cards from `min_render_height`, which is faster for many sizes."""
        self._cache, self._min_render_height = cache, min_render_height
        self.size: rendering.Size = (0, 0)
        self.deadline = inf
        self.has_stretched_cards = False
        self._render_size = self.size
        self._style = _get_deck_style(Settings())
        self._surfaces: dict[str, Surface] = {}

    def set_style_and_size(self, settings: Settings, size: rendering.Size) -> None:
        style = _get_deck_style(settings)
        if style != self._style:
            self._surfaces.clear()
        self._style, self.size, self.has_stretched_cards = style, size, False
        self.margin = get_shadow_margin(size[1])
        self._render_size = (
            size if size[1] >= self._min_render_height else get_card_size(self._min_render_height)
        )

    def preload_card(self, card: Card) -> bool:
        """Load or render `card` early if that would be slow on demand. Return whether it did."""
        name = _get_asset_name(card, True, self._style)
        is_on_disk = self._is_on_disk(name)
        if self._is_loaded_at_size(name) or (
            is_on_disk and self._render_size[1] < _MIN_PRELOAD_HEIGHT
        ):
            return False
        self._surfaces[name] = (is_on_disk and self._read_from_disk(name)) or self._render_card(
            name
        )
        return True

    def get_surface(self, card: Card, *, face_up: bool) -> Surface:
        name = _get_asset_name(card, face_up, self._style)
        surface = self._find_surface(name)
        if not surface or surface.size != _get_padded_size(self._render_size):
            if surface and perf_counter() > self.deadline:
                self.has_stretched_cards = True
                return _stretch_surface(surface, _get_padded_size(self.size))
            surface = self._surfaces[name] = self._render_card(name)
        return (
            surface
            if self._render_size == self.size
            else rendering.scale_surface(surface, _get_padded_size(self.size))
        )

    def get_rotated_surface(self, card: Card, height: int, angle: float) -> Surface:
        return _render_rotated_card(
            _get_asset_name(card, True, self._style), self._style, height, angle
        )

    def save_to_cache(self, cards: Iterable[Card]) -> None:
        """Write the surfaces of `cards` to the disk cache, if any are new."""
        names = {
            _get_asset_name(card, face_up, self._style)
            for card in cards
            for face_up in (True, False)
        }
        rendered_names = {name for name in names if self._is_loaded_at_size(name)}
        cached_names = {name for name in names if self._is_on_disk(name)}
        if self._cache and rendered_names - cached_names:
            surfaces = {
                name: self._find_surface(name) or self._render_card(name)
                for name in cached_names | rendered_names
            }
            self._cache.write_surfaces(
                {self._get_cache_key(name): surface for name, surface in surfaces.items()}
            )

    def _find_surface(self, name: str) -> Surface | None:
        """Return the surface for `name` from memory or disk, at whatever size it has, or None."""
        if name not in self._surfaces and (surface := self._read_from_disk(name)):
            self._surfaces[name] = surface
        return self._surfaces.get(name)

    def _read_from_disk(self, name: str) -> Surface | None:
        return self._cache.read_surface(self._get_cache_key(name)) if self._cache else None

    def _is_on_disk(self, name: str) -> bool:
        return bool(
            self._cache
            and self._cache.has_entry(
                self._get_cache_key(name), _get_padded_size(self._render_size)
            )
        )

    def _get_cache_key(self, name: str) -> int:
        return _compute_cache_key(name, self._style)

    def _is_loaded_at_size(self, name: str) -> bool:
        return name in self._surfaces and self._surfaces[name].size == _get_padded_size(
            self._render_size
        )

    def _load_sized_svg(self, name: str) -> str:
        size_attributes = (
            f'width="{self._render_size[0]}" height="{self._render_size[1]}" '
            'preserveAspectRatio="none"'
        )
        return _load_svg(name, self._style).replace('width="250" height="350"', size_attributes, 1)

    def _render_card(self, name: str) -> Surface:
        margin = get_shadow_margin(self._render_size[1])
        surface = render_shadow(self._render_size, margin, 0.5).copy()
        surface.blit(rendering.rasterize_svg(self._load_sized_svg(name)), (margin, margin))
        return surface


@rendering.cache_surface
def _render_rotated_card(name: str, style: _DeckStyle, height: int, angle: float) -> Surface:
    """Render a card rotated by `angle` degrees as SVG, because rotating a bitmap blurs it."""
    source = _load_svg(name, style)
    elements = source[source.index(">") + 1 : source.rindex("</svg>")]
    shadow_fill = rendering.format_svg_color("fill", theme.with_opacity(theme.BLACK, 0.3))
    shadow_element = f'<rect x="-4" y="-2" width="258" height="358" rx="20" {shadow_fill}/>'
    transform = f"translate(225 225) rotate({angle}) translate(-125 -175)"
    side = round(height * 450 / 350)
    body = f'<g fill-rule="evenodd" transform="{transform}">{shadow_element}{elements}</g>'
    surface = rendering.render_svg((side, side), body, (450, 450))
    return surface.subsurface(surface.get_bounding_rect()).copy()


@rendering.cache_surface
def _stretch_surface(surface: Surface, size: rendering.Size) -> Surface:
    return pygame.transform.scale(surface, size)
