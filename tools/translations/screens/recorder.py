"""Records the geometry of what the window draws, by patching the toolkit's drawing functions."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from functools import partial
from typing import Any
from unittest.mock import patch

from pygame import FRect, Surface

from montecarlo.ui.dialogs import thumbnail
from montecarlo.ui.dialogs.chooser import ChooserDialog
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import canvas as canvas_module
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import LEFT, Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.compositor import Sprite
from montecarlo.ui.toolkit.controls import Control
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.toolkit.line_breaks import split_at_line_breaks
from montecarlo.ui.toolkit.theme import Color, TextStyle
from montecarlo.ui.views import diagram, felt, table_view
from montecarlo.ui.views.card_renderer import CardRenderer

# The extent of letters above and below the middle of the capitals, as fractions of the font size.
_ASCENT, _DESCENT = 0.43, 0.5
_TOLERANCE = 1  # In design units, for rounding.


class Kind(Enum):
    TEXT = auto()
    BOX = auto()  # The background or the outline of a button, a tile or a row.
    PANEL = auto()
    IMAGE = auto()  # An icon, a diagram or the viewport of a scroll area.
    CARD = auto()


class Item(Surface):
    """One drawn element, in pixels. As an empty surface, it can be stored among the sprites.

    Only items with the same `layer` can overlap. `bounds` is the region that must contain it.
    """

    kind: Kind
    rect: FRect
    bounds: FRect
    layer: str
    is_opaque = False
    text = source = defect = ""  # `source` is the file and line that drew `text`.


class Recorder(ExitStack):
    """While entered, adds an `Item` for each element. It renders nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._is_paused = False
        self._layer, self._paragraph_defect = "table", ""
        self._scroll_bounds: FRect | None = None
        self._panel_sprites: object = None  # Identifies the canvas that has `_panels`.
        self._panels: list[FRect] = []

    def __enter__(self) -> Recorder:
        owner: object
        blank_surface = Surface((1, 1))
        for owner, name, record in (
            (Canvas, "draw_text", self._record_text),
            (Canvas, "draw_box", self._record_box),
            (Canvas, "draw_icon", self._record_icon),
            (Canvas, "draw_svg", lambda *_: None),
            (Canvas, "fill_box", lambda *_: None),
            (table_view, "draw_table", self._record_cards),
            (diagram, "draw_diagram", self._record_image),
            (thumbnail, "draw_thumbnail", self._record_image),
            (ChooserDialog, "_draw_thumbnail", lambda *_: None),
            (CardArt, "get_surface", lambda *_, **__: blank_surface),
            (felt, "draw_border", lambda *_: None),
            (felt, "render_felt", lambda *_: blank_surface),
        ):
            self._patch_function(owner, name, partial(_skip_original, record))
        for owner, name, wrapper in (
            (Canvas, "draw_paragraph", self._wrap_paragraph),
            (widgets, "draw_panel", self._wrap_panel),
            (widgets, "draw_control", self._wrap_control),
            (widgets, "draw_tooltip", partial(self._draw_on_layer, "tooltip")),
            (widgets, "draw_badge", partial(self._draw_on_layer, "badge")),
            (Dialog, "draw_dialog", partial(self._draw_on_layer, "dialog")),
            (Dialog, "open_scroll_area", self._wrap_scroll_area),
        ):
            self._patch_function(owner, name, wrapper)
        self.enter_context(patch.dict(canvas_module._SECTION_CACHE, clear=True))
        return self

    def _patch_function(self, owner: object, name: str, wrapper: Callable[..., Any]) -> None:
        """Replace a function with `wrapper`, which takes the original as its first argument."""
        original = getattr(owner, name)

        def call_wrapper(*arguments: Any, **options: Any) -> Any:
            return (original if self._is_paused else partial(wrapper, original))(
                *arguments, **options
            )

        self.enter_context(patch.object(owner, name, call_wrapper))

    @contextmanager
    def pause_recording(self) -> Iterator[None]:
        """Render as usual inside the `with` block."""
        with patch.object(self, "_is_paused", True):
            yield

    def _add_item(self, canvas: Canvas, kind: Kind, box: Box) -> Item:
        item = Item((0, 0))
        item.kind, item.rect, item.layer = kind, _to_rect(canvas, box), self._layer
        item.bounds = _to_rect(canvas, canvas._viewport or canvas.window)
        if self._scroll_bounds:
            item.bounds = self._scroll_bounds
        elif canvas.sprites is self._panel_sprites and self._layer in ("table", "dialog"):
            panels = (
                rect for rect in reversed(self._panels) if rect.collidepoint(item.rect.center)
            )
            item.bounds = item.bounds.clip(next(panels, self._panels[-1]))
        canvas.add_sprite(item, 0, 0)
        return item

    def _record_text(
        self,
        canvas: Canvas,
        text: str,
        box: Box,
        style: TextStyle = theme.BODY,
        _color: Color = theme.IVORY,
        align: float = LEFT,
        *,
        accessible: bool = True,
        **_: object,
    ) -> None:
        if not text:
            return
        if accessible:
            canvas.add_accessible_text(text, box)
        drawn_text, style = canvas.fit_text(text, box.w, style)
        width, height = canvas.measure_text_width(drawn_text, style), style.size
        x, y = box.x + (box.w - width) * align, box.center[1] - _ASCENT * height
        item = self._add_item(canvas, Kind.TEXT, Box(x, y, width, (_ASCENT + _DESCENT) * height))
        item.text, item.source, item.defect = text, _find_caller(), self._paragraph_defect
        if drawn_text != text:
            item.defect = "is truncated"
        elif box.h + _TOLERANCE < style.size:
            item.defect = "is outside its box"

    def _record_box(
        self, canvas: Canvas, box: Box, fill: Color = theme.TRANSPARENT, *_: object, **__: object
    ) -> None:
        self._add_item(canvas, Kind.BOX, box).is_opaque = fill[3] == 255

    def _record_icon(
        self, canvas: Canvas, _name: str, center: Point, size: float, _: Color
    ) -> None:
        # An icon's strokes leave a margin of an eighth of its size on each side.
        self._add_item(canvas, Kind.IMAGE, Box.from_center(center, size * 0.75, size * 0.75))

    def _record_image(self, canvas: Canvas, box: Box, *_: object, **__: object) -> None:
        self._add_item(canvas, Kind.IMAGE, box)

    def _record_cards(self, renderer: CardRenderer, table: Table, *_: object) -> None:
        transforms = table.animator.final_transforms.values()
        for box in set(map(table.card_layout.get_card_box, transforms)):
            self._add_item(renderer.canvas, Kind.CARD, box)

    def _wrap_paragraph(
        self,
        draw: Callable[..., Box],
        canvas: Canvas,
        text: str,
        box: Box,
        style: TextStyle = theme.BODY,
        *arguments: object,
        **options: object,
    ) -> Box:
        lines = canvas.wrap_text(text, box.w, canvas.fit_paragraph_style(text, box.w, style))
        if lines and canvas.measure_text_height(text, box.w, style) > box.h + _TOLERANCE:
            self._paragraph_defect = "is outside its box"
        elif len(lines) > 1 and any(
            not any(word in line for line in lines) and not _is_path(word)
            for word in map(str.strip, split_at_line_breaks(text))
        ):
            self._paragraph_defect = "is broken inside a word"
        remaining = draw(canvas, text, box, style, *arguments, **options)
        self._paragraph_defect = ""
        return remaining

    def _wrap_panel(
        self, draw: Callable[..., None], canvas: Canvas, box: Box, *args: object, **options: object
    ) -> None:
        items = list_items(canvas.sprites)
        self._panel_sprites = canvas.sprites
        self._panels = [item.rect for item in items if item.kind is Kind.PANEL]
        self._panels.append(_to_rect(canvas, box))
        self._add_item(canvas, Kind.PANEL, box)
        draw(canvas, box, *args, **options)

    def _wrap_control(
        self, draw: Callable[..., Color], canvas: Canvas, control: Control, *arguments: object
    ) -> Color:
        self._add_item(canvas, Kind.BOX, control.box)  # A quiet button draws no box.
        return draw(canvas, control, *arguments)

    def _draw_on_layer(self, layer: str, draw: Callable[..., None], *arguments: object) -> None:
        self._layer = layer
        draw(*arguments)
        self._layer = "table"

    @contextmanager
    def _wrap_scroll_area(
        self,
        open_area: Callable[..., Any],
        dialog: Dialog,
        canvas: Canvas,
        viewport: Box,
        *args: float,
    ) -> Iterator[Box]:
        """Record the content unclipped, on its own layer, since scrolling can show all of it."""
        self._add_item(canvas, Kind.IMAGE, viewport)
        with open_area(dialog, canvas, viewport, *args) as content_box:
            self._layer, self._scroll_bounds = "scroll", _to_rect(canvas, content_box.inset(-6, 0))
            yield content_box
            self._layer, self._scroll_bounds = "dialog", None


def list_items(sprites: list[Sprite]) -> list[Item]:
    return [sprite[0] for sprite in sprites if isinstance(sprite[0], Item)]


def _skip_original(
    record: Callable[..., Any], _original: object, *args: Any, **options: Any
) -> Any:
    return record(*args, **options)


def _to_rect(canvas: Canvas, box: Box) -> FRect:
    scale = canvas.scale
    return FRect(box.x * scale, box.y * scale, box.w * scale, box.h * scale)


def _is_path(word: str) -> bool:
    return word.count("/") + word.count("\\") > 1


def _find_caller() -> str:
    """Return the file and line of the innermost call from a view or a dialog."""
    frame = sys._getframe(1)
    while frame.f_back and not frame.f_globals["__name__"].startswith(
        ("montecarlo.ui.views", "montecarlo.ui.dialogs", "montecarlo.ui.app")
    ):
        frame = frame.f_back
    return f"{frame.f_globals['__name__'].removeprefix('montecarlo.ui.')}:{frame.f_lineno}"
