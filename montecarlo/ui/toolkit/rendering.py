"""Renders and caches small surfaces: boxes, text and icons. Sizes are in pixels."""

import io
import re
from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import cast

import pygame
from pygame import Rect, Surface

from montecarlo.engine.card_text import split_at_cards
from montecarlo.engine.cards import Card
from montecarlo.ui.toolkit import fonts, icons
from montecarlo.ui.toolkit.line_breaks import split_at_line_breaks
from montecarlo.ui.toolkit.startup_cache import cache_on_disk
from montecarlo.ui.toolkit.theme import Color

type Size = tuple[int, int]

# Must exceed one function's surfaces in any frame, or each frame would render them all again.
_SURFACE_CACHE_SIZE = 128
_cache_clearers: list[Callable[[], None]] = []


def cache_surface[**P](render: Callable[P, Surface]) -> Callable[P, Surface]:
    """Give `render` an LRU cache that `clear_surface_caches` empties."""
    cached_render = lru_cache(_SURFACE_CACHE_SIZE)(render)
    _cache_clearers.append(cached_render.cache_clear)
    return cast(Callable[P, Surface], cached_render)


def clear_surface_caches() -> None:
    """Discard the cached surfaces, except text, which is small and reused throughout a resize."""
    for clear_cache in _cache_clearers:
        clear_cache()


def clear_caches() -> None:
    """Discard the cached surfaces and text metrics."""
    clear_surface_caches()
    render_text.cache_clear()
    measure_text_width.cache_clear()
    wrap_text.cache_clear()
    _measure_ascent.cache_clear()


def rasterize_svg(source: str) -> Surface:
    return pygame.image.load(io.BytesIO(source.encode()), "art.svg").convert_alpha()


def render_svg(size: Size, elements: str, view_size: tuple[float, float] | None = None) -> Surface:
    """Render SVG `elements` at `size`. `view_size` is the size of the viewBox (default `size`)."""
    view_width, view_height = view_size or size
    opening_tag = (
        f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {view_width} {view_height}">'
    )
    return _rasterize_svg_cached(f"{opening_tag}{elements}</svg>")


_rasterize_svg_cached = cache_on_disk(rasterize_svg)
render_svg_cached = cache_surface(render_svg)


def format_svg_color(attribute: str, color: Color) -> str:
    """Return the SVG color and opacity attributes for `attribute`, "fill" or "stroke"."""
    red, green, blue, alpha = color
    return f'{attribute}="#{red:02x}{green:02x}{blue:02x}" {attribute}-opacity="{alpha / 255:.3f}"'


@cache_surface
def render_box(size: Size, radius: float, fill: Color, border: Color, line_width: int) -> Surface:
    """Render a rounded rectangle by nine-slice scaling, because large SVG shapes are slow."""
    width, height = size
    corner_size = ceil(max(radius, line_width)) + 1
    w, h = min(width, 2 * corner_size + 1), min(height, 2 * corner_size + 1)
    template = render_svg(
        (w, h),
        f'<rect width="{w}" height="{h}" rx="{radius}" {format_svg_color("fill", fill)}/>'
        f'<rect x="{line_width / 2}" y="{line_width / 2}" width="{w - line_width}" '
        f'height="{h - line_width}" fill="none" '
        f'rx="{max(radius - line_width / 2, 0)}" stroke-width="{line_width}" '
        f"{format_svg_color('stroke', border)}/>",
    )
    if (w, h) == size:
        return template
    surface = Surface(size, pygame.SRCALPHA)
    for x, source_width, target_x, target_width in _get_slices(w, width):
        for y, source_height, target_y, target_height in _get_slices(h, height):
            target = Rect(target_x, target_y, target_width, target_height)
            if source_width == source_height == 1:
                surface.fill(template.get_at((x, y)), target)
            elif source_width and source_height:
                patch = template.subsurface(x, y, source_width, source_height)
                pygame.transform.scale(patch, target.size, surface.subsurface(target))
    return surface


def _get_slices(source_length: int, target_length: int) -> list[tuple[int, int, int, int]]:
    """Return (source start, source length, target start, target length) for an axis's 3 slices."""
    half = source_length // 2
    tail_length = source_length - half - 1
    return [
        (0, half, 0, half),
        (half, 1, half, target_length - source_length + 1),
        (half + 1, tail_length, target_length - tail_length, tail_length),
    ]


@cache_surface
def render_solid_rect(size: Size, color: Color) -> Surface:
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill(color)
    return surface


@cache_surface
def render_icon(name: str, size: int, color: Color) -> Surface:
    if name in icons.FILLED:
        return render_svg(
            (size, size),
            f'<path d="{icons.FILLED[name]}" {format_svg_color("fill", color)}/>',
            (24, 24),
        )
    stroke_attributes = (
        'fill="none" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"'
    )
    path = (
        f'<path d="{icons.STROKED[name]}" {stroke_attributes} {format_svg_color("stroke", color)}/>'
    )
    return render_svg((size, size), path, (24, 24))


@cache_surface
def scale_surface(surface: Surface, size: Size) -> Surface:
    return pygame.transform.smoothscale(surface, size)


def replace_surrogates(text: str) -> str:
    """Return `text` with "?" for each undecodable byte of a path, which C libraries reject."""
    return text.encode(errors="replace").decode()


@cache_on_disk
def _rasterize_text(text: str, size: int, weight: str, color: Color) -> Surface:
    return fonts.render_line(replace_surrogates(text), size, weight, color)


@cache_on_disk
def _measure_untracked_width(text: str, size: int, weight: str) -> int:
    return sum(
        get_inline_card_advance(part, size)
        if isinstance(part, Card)
        else fonts.measure_width(replace_surrogates(part), size, weight)
        for part in split_at_cards(text)
    )


def get_inline_card_advance(card: Card, size: int) -> int:
    """Return the width that `card` takes in a line of text of font size `size`."""
    return round(size * (2.2 if card.rank == 10 else 1.8))


def get_top_offset(text: str, size: int, weight: str) -> float:
    """Return the y of the top edge of the image of `text`, from the middle of its capitals."""
    return size * 0.345 - _measure_ascent("" if text.isascii() else text, size, weight)


@lru_cache(maxsize=256)
@cache_on_disk
def _measure_ascent(text: str, size: int, weight: str) -> int:
    return fonts.measure_ascent(replace_surrogates(text), size, weight)


@lru_cache(_SURFACE_CACHE_SIZE)
def render_text(text: str, size: int, weight: str, tracking: float, color: Color) -> Surface:
    """Render one line. `tracking` is the letter spacing, as a fraction of `size`."""
    if not tracking:
        return _rasterize_text(text, size, weight, color)
    glyphs = [_rasterize_text(letter, size, weight, color) for letter in text]
    width = ceil(measure_text_width(text, size, weight, tracking)) + 1
    line_top = get_top_offset(text, size, weight)
    tops = [round(get_top_offset(letter, size, weight) - line_top) for letter in text]
    height = max(top + letter.height for top, letter in zip(tops, glyphs, strict=True))
    surface = Surface((width, height), pygame.SRCALPHA)
    for index, letter in enumerate(glyphs):
        x = (
            _measure_untracked_width(text[: index + 1], size, weight)
            - letter.width
            + index * tracking * size
        )
        surface.blit(letter, (round(x), tops[index]))
    return surface


@lru_cache(maxsize=1024)
def measure_text_width(text: str, size: int, weight: str, tracking: float) -> float:
    return _measure_untracked_width(text, size, weight) + max(len(text) - 1, 0) * tracking * size


@lru_cache(maxsize=64)
def wrap_text(text: str, width: float, size: int, weight: str) -> tuple[str, ...]:
    def fits_line(line: str) -> bool:
        return _measure_untracked_width(line.rstrip(" "), size, weight) <= width

    lines, estimated_width = [""], 0.0
    for segment in split_at_line_breaks(text):
        # The sum ignores kerning, but measuring the line after each ideograph would be slow.
        segment_width = measure_text_width(segment, size, weight, 0)
        estimated_width += segment_width
        if lines[-1] and estimated_width > 0.9 * width and not fits_line(lines[-1] + segment):
            lines.append("")
            estimated_width = segment_width
        if lines[-1] or fits_line(segment):
            lines[-1] = (lines[-1] + segment).lstrip(" ")
            continue
        # Break a word that is wider than the line after a path separator, or else anywhere.
        for component in re.split(r"(?<=[/\\])", segment):
            for part in [component] if fits_line(component) else component:
                if lines[-1] and not fits_line(lines[-1] + part):
                    lines.append("")
                lines[-1] += part
    return tuple(line.rstrip(" ") for line in lines)
