"""Rows of tiles, each with a statistic's name, value and description."""

from collections.abc import Sequence
from itertools import batched
from math import ceil

from montecarlo.i18n import to_uppercase
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, GAP, MUTED, with_opacity

type Tile = tuple[str, str, str]  # (name, value, description)
_PADDING, _VALUE_HEIGHT = 10, 38


def draw_tiles(
    canvas: Canvas, bounds: Box, tiles: Sequence[Tile], column_count: int, min_height: float
) -> Box:
    """Draw `tiles`, in fewer than `column_count` columns if need be. Return the area below."""
    while column_count > 1 and not _fits_columns(canvas, bounds, tiles, column_count):
        column_count -= 1
    column_count = ceil(len(tiles) / ceil(len(tiles) / column_count))  # Balances the rows.
    for row_tiles in batched(tiles, column_count, strict=False):
        width = _get_text_width(bounds, len(row_tiles))
        name_height = 3 + max(
            text_layout.measure_label_height(canvas, to_uppercase(name), width, theme.CAPTION)
            for name, _, _ in row_tiles
        )
        text_height = max(
            canvas.measure_text_height(tile[2], width, theme.SMALL) for tile in row_tiles
        )
        height = max(name_height + _VALUE_HEIGHT + text_height + 2 * _PADDING, min_height)
        row, bounds = bounds.split_top(height, GAP)
        for tile, box in zip(row_tiles, row.split_columns(len(row_tiles), GAP), strict=True):
            _draw_tile(canvas, box, tile, name_height)
    return bounds


def _get_text_width(bounds: Box, column_count: int) -> float:
    return bounds.split_columns(column_count, GAP)[0].w - 2 * _PADDING


def _fits_columns(canvas: Canvas, bounds: Box, tiles: Sequence[Tile], column_count: int) -> bool:
    width = _get_text_width(bounds, column_count)
    return all(
        text_layout.measure_min_width(canvas, to_uppercase(name), theme.CAPTION) <= width
        and canvas.fits_words(description, width, theme.SMALL)
        and len(canvas.wrap_text(description, width, theme.SMALL)) <= 3
        for name, _, description in tiles
    )


def _draw_tile(canvas: Canvas, box: Box, tile: Tile, name_height: float) -> None:
    name, value, description = tile
    canvas.draw_box(box, with_opacity(BLACK, 0.22))
    name_box, remaining = box.inset(_PADDING).split_top(name_height)
    widgets.draw_caption(canvas, name, name_box, CENTER)
    value_box, remaining = remaining.split_top(_VALUE_HEIGHT)
    canvas.draw_text(value, value_box, theme.STATISTIC, align=CENTER)
    canvas.draw_paragraph(description, remaining, theme.SMALL, MUTED, CENTER)
