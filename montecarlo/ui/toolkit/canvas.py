"""The display list of one frame: its sprites, back to front, and its controls.

Screens rebuild the list whenever anything changes. They use design units, which the canvas rounds
to pixels.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import ceil

from pygame import Surface

from montecarlo.engine.card_text import split_at_cards
from montecarlo.engine.cards import Card
from montecarlo.i18n import get_language
from montecarlo.storage.settings import ENGLISH_COURT_LETTERS
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.compositor import Clip, Sprite
from montecarlo.ui.toolkit.controls import Control, ControlRole, FocusState
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.toolkit.inline_cards import render_inline_card
from montecarlo.ui.toolkit.line_breaks import split_at_line_breaks
from montecarlo.ui.toolkit.theme import IVORY, TRANSPARENT, Color, Felt, TextStyle

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
_LINE_SPACING = 1.34
_MIN_FONT_SCALE = 0.84
_OVERFLOW_ZOOMS = (1, 0.92, 0.85, 0.78)
_UNLIMITED_HEIGHT = 10_000
_SECTION_CACHE: dict[str, tuple[Hashable, list[Sprite], list[Control]]] = {}


def clear_caches() -> None:
    """Discard the cached sections, surfaces and text metrics."""
    _SECTION_CACHE.clear()
    rendering.clear_caches()


class Canvas:
    """Collects a frame's sprites and controls. `scale` is in pixels per design unit.

    Callers pass the colors for a dark table, and the drawing methods adapt them to `felt`.
    """

    def __init__(
        self,
        window: Box,
        scale: float,
        felt: Felt,
        focus_state: FocusState,
        suit_scheme: str = "two colours",
        court_letters: str = ENGLISH_COURT_LETTERS,
    ) -> None:
        self.window, self.scale, self.felt, self.focus_state = window, scale, felt, focus_state
        self.suit_scheme, self.court_letters = suit_scheme, court_letters
        self.sprites: list[Sprite] = []
        self.controls: list[Control] = []
        self.card_colors: dict[Card, Color] = {}  # Fills for the cards that text mentions.
        self._viewport: Box | None = None
        self._clip: Clip | None = None
        self._zoom = 1.0
        self.has_overflow = False  # Whether text was drawn that is taller than its box.

    def with_zoom(self, zoom: float) -> Canvas:
        """Return a canvas for the same frame, with units `zoom` times as large.

        Controls added to it are converted to the window's units.
        """
        zoomed_canvas = Canvas(
            self.window.scale_by(1 / zoom),
            self.scale * zoom,
            self.felt,
            self.focus_state,
            self.suit_scheme,
            self.court_letters,
        )
        zoomed_canvas.sprites, zoomed_canvas.controls, zoomed_canvas._zoom = (
            self.sprites,
            self.controls,
            self._zoom * zoom,
        )
        zoomed_canvas.card_colors = self.card_colors
        return zoomed_canvas

    def measure_flow_height(self, draw: Callable[[Canvas, Box], Box], width: float) -> float:
        """Return the height that `draw` uses. It fills a box from the top, and returns the rest."""
        scratch_canvas = Canvas(
            self.window, self.scale, self.felt, self.focus_state, self.suit_scheme
        )
        return draw(scratch_canvas, Box(0, 0, width, _UNLIMITED_HEIGHT)).y

    def draw_scaled_to_fit(
        self, box: Box, draw: Callable[[Canvas, Box], None], zoom: float = 1
    ) -> None:
        """Call `draw` at `zoom` and, while its text overflows, again at a slightly smaller one."""
        sprite_count, control_count = len(self.sprites), len(self.controls)
        for factor in _OVERFLOW_ZOOMS:
            del self.sprites[sprite_count:], self.controls[control_count:]
            canvas = self.with_zoom(zoom * factor)
            draw(canvas, box.scale_by(1 / (zoom * factor)))
            if not canvas.has_overflow:
                break

    def to_pixel_rect(self, box: Box) -> Clip:
        x, y = round(box.x * self.scale), round(box.y * self.scale)
        return x, y, max(round(box.w * self.scale), 1), max(round(box.h * self.scale), 1)

    def to_pixel_length(self, units: float) -> int:
        """Convert `units` to a whole number of pixels, at least 1."""
        return max(round(units * self.scale), 1)

    @contextmanager
    def clip_to(self, box: Box) -> Iterator[None]:
        """Clip the sprites and controls added inside the `with` block to `box`."""
        previous_state = self._viewport, self._clip
        box = box.get_intersection(self._viewport) if self._viewport else box
        self._viewport, self._clip = box, self.to_pixel_rect(box)
        yield
        self._viewport, self._clip = previous_state

    @contextmanager
    def use_exact_colors(self) -> Iterator[None]:
        """Do not adapt colors inside the `with` block, which draws cards, marks or shadows."""
        felt, self.felt = self.felt, self.felt._replace(is_light=False)
        yield
        self.felt = felt

    def draw_cached(self, section: str, key: Hashable, draw: Callable[[], None]) -> None:
        """Call `draw`, or reuse its output for `section` if `key` and the style are unchanged."""
        key = (key, self.felt, self.suit_scheme, self.court_letters, get_language())
        cached_key, sprites, controls = _SECTION_CACHE.get(section, (None, [], []))
        if cached_key == (key, self.scale):
            self.sprites += sprites
            self.controls += controls
        else:
            sprite_start, control_start = len(self.sprites), len(self.controls)
            draw()
            _SECTION_CACHE[section] = (
                (key, self.scale),
                self.sprites[sprite_start:],
                self.controls[control_start:],
            )

    def add_control(self, control: Control) -> None:
        if self._viewport or self._zoom != 1:
            viewport = self._viewport and self._viewport.scale_by(self._zoom)
            control = control._replace(box=control.box.scale_by(self._zoom), viewport=viewport)
        self.controls.append(control)

    def add_accessible_text(self, text: str, box: Box) -> None:
        """Expose `text` to the screen reader, without drawing it."""
        self.add_control(Control(f"text {box.x:.0f} {box.y:.0f}", ControlRole.TEXT, box, text))

    def add_sprite(self, surface: Surface, x: int, y: int) -> None:
        """Add `surface` with its top left corner at pixel (`x`, `y`)."""
        self.sprites.append((surface, x, y, self._clip))

    def add_centered_sprite(self, surface: Surface, center: Point) -> None:
        """Add `surface` centered on `center`, which is in design units."""
        x, y = (
            center[0] * self.scale - surface.width / 2,
            center[1] * self.scale - surface.height / 2,
        )
        self.add_sprite(surface, round(x), round(y))

    def draw_box(
        self,
        box: Box,
        fill: Color = TRANSPARENT,
        border: Color = TRANSPARENT,
        radius: float = theme.CORNER_RADIUS,
        line_width: float = 1,
    ) -> None:
        x, y, width, height = self.to_pixel_rect(box)
        pixel_radius = min(round(radius * self.scale), width / 2, height / 2)
        fill, border = self.felt.adapt_color(fill), self.felt.adapt_border_color(border)
        self.add_sprite(
            rendering.render_box(
                (width, height), pixel_radius, fill, border, self.to_pixel_length(line_width)
            ),
            x,
            y,
        )

    def fill_box(self, box: Box, color: Color) -> None:
        """Fill a plain rectangle. A tall one repeats a 64-pixel strip, to save memory."""
        x, y, width, height = self.to_pixel_rect(box)
        color = self.felt.adapt_color(color)
        for top in range(0, height, 64):
            self.add_sprite(
                rendering.render_solid_rect((width, min(height - top, 64)), color), x, y + top
            )

    def draw_icon(self, name: str, center: Point, size: float, color: Color) -> None:
        self.add_centered_sprite(
            rendering.render_icon(name, round(size * self.scale), self.felt.adapt_color(color)),
            center,
        )

    def draw_svg(self, box: Box, elements: str) -> None:
        """Draw SVG `elements`, whose coordinates are relative to the top left corner of `box`."""
        x, y, width, height = self.to_pixel_rect(box)
        if self.felt.is_light:
            for rgb, light_rgb in theme.LIGHT_TABLE_COLORS.items():
                elements = elements.replace(f"#{bytes(rgb).hex()}", f"#{bytes(light_rgb).hex()}")
        self.add_sprite(
            rendering.render_svg_cached((width, height), elements, (box.w, box.h)), x, y
        )

    def measure_text_width(self, text: str, style: TextStyle) -> float:
        return (
            rendering.measure_text_width(
                text, self._get_font_size(style), style.weight, style.tracking
            )
            / self.scale
        )

    def fit_text(self, text: str, width: float, style: TextStyle) -> tuple[str, TextStyle]:
        """Return (text, style) that fit `width`: slightly smaller, and then with an ellipsis."""
        min_size = style.size * _MIN_FONT_SCALE
        while self.measure_text_width(text, style) > width + 0.5 and len(text) > 1:
            if style.size - 1 >= min_size:
                style = style._replace(size=style.size - 1)
            else:
                text = text[:-2] + "…"
        return text, style

    def draw_text(
        self,
        text: str,
        box: Box,
        style: TextStyle = theme.BODY,
        color: Color = IVORY,
        align: float = LEFT,
        *,
        accessible: bool = True,
    ) -> None:
        """Draw one line, vertically centered in `box`. Text such as "Q♠" becomes a small card.

        `fit_text` adapts text that is too wide. `accessible` also exposes it to the screen reader.
        """
        if not text:
            return
        if accessible:
            self.add_accessible_text(text, box)
        text, style = self.fit_text(text, box.w, style)
        size, color = self._get_font_size(style), self.felt.adapt_color(color)
        # Center the cap height, not the line box with its accents and descenders.
        middle = box.center[1] * self.scale
        parts: list[tuple[Surface, int, float]] = []  # (surface, advance, top edge)
        for part in split_at_cards(text):
            if isinstance(part, Card):
                fill = self.card_colors.get(part, theme.PAPER)
                surface = render_inline_card(
                    part, size, fill, self.felt, self.suit_scheme, self.court_letters
                )
                advance = rendering.get_inline_card_advance(part, size)
                parts.append((surface, advance, middle - surface.height / 2))
            else:
                surface = rendering.render_text(part, size, style.weight, style.tracking, color)
                top = middle + rendering.get_top_offset(part, size, style.weight)
                parts.append((surface, surface.width, top))
        x = (box.x + box.w * align) * self.scale - sum(advance for _, advance, _ in parts) * align
        for surface, advance, top in parts:
            self.add_sprite(surface, round(x), round(top))
            x += advance

    def wrap_text(self, text: str, width: float, style: TextStyle = theme.BODY) -> tuple[str, ...]:
        if not text:
            return ()
        return rendering.wrap_text(
            text, width * self.scale, self._get_font_size(style), style.weight
        )

    def fits_words(self, text: str, width: float, style: TextStyle) -> bool:
        """Return whether `text` can be wrapped to `width` without breaking a word."""
        # No character is much wider than the font size, so short words need no measuring.
        if max(map(len, text.split(" "))) * style.size <= width:
            return True
        words = (word.rstrip(" ") for word in split_at_line_breaks(text))
        long_words = (word for word in words if len(word) * style.size > width)
        return all(self.measure_text_width(word, style) <= width for word in long_words)

    def fit_paragraph_style(self, text: str, width: float, style: TextStyle) -> TextStyle:
        """Return `style`, slightly smaller if that keeps the longest word of `text` whole."""
        if len(self.wrap_text(text, width, style)) < 2:
            return style
        step_count = int(style.size * (1 - _MIN_FONT_SCALE))
        styles = (style._replace(size=style.size - step) for step in range(step_count + 1))
        return next((item for item in styles if self.fits_words(text, width, item)), style)

    def measure_text_height(self, text: str, width: float, style: TextStyle = theme.BODY) -> float:
        """Return the height of `text` when wrapped to `width`."""
        style = self.fit_paragraph_style(text, width, style)
        return ceil(len(self.wrap_text(text, width, style)) * style.size * _LINE_SPACING)

    def draw_paragraph(
        self,
        text: str,
        box: Box,
        style: TextStyle = theme.BODY,
        color: Color = IVORY,
        align: float = LEFT,
        gap: float = 0,
    ) -> Box:
        """Draw wrapped text at the top of `box`, and return the area below it and `gap`."""
        text_box, remaining = box.split_top(self.measure_text_height(text, box.w, style), gap)
        style = self.fit_paragraph_style(text, box.w, style)
        if lines := self.wrap_text(text, box.w, style):
            self.has_overflow |= text_box.h > box.h + 1
            self.add_accessible_text(text, text_box)
            for line, row in zip(lines, text_box.split_rows(len(lines)), strict=True):
                self.draw_text(line, row, style, color, align, accessible=False)
        return remaining

    def _get_font_size(self, style: TextStyle) -> int:
        return round(style.size * self.scale)
