"""The buttons around the table: the primary three, and the others in a bar or in a panel."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import batched, groupby, zip_longest
from math import ceil

from montecarlo.ui.toolkit import widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Command
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, GAP

_QUIET_ROW_COUNT, _QUIET_ROW_HEIGHT = 3, 36  # Borderless buttons at the bottom of the panel.
_QUIET_SHARES = 56, 44
_MIN_ROW_WIDTH = 200  # A narrower panel has a grid of buttons with short labels.
_STACKED_GAP, _MAX_STACKED_WIDTH, _MAX_STACKED_HEIGHT = 3, 100, 60
_SIDE_BAR_BUTTON_COUNT = 11  # With fewer, the buttons still have the same positions.


def draw_stacked_buttons(
    canvas: Canvas, section: str, commands: Sequence[Command], boxes: Iterable[Box]
) -> None:
    """Draw each of `commands` in its box, with the short label under the icon."""
    boxes = tuple(boxes)

    def draw_buttons() -> None:
        for command, box in zip(commands, boxes, strict=False):
            widgets.draw_button(canvas, box, command.button, stacked_label=command.short_label)

    _draw_cached(canvas, section, boxes, commands, draw_buttons)


def draw_primary_buttons(canvas: Canvas, commands: Sequence[Command], boxes: Sequence[Box]) -> None:
    """Draw `commands` in `boxes`, a row in which a long label takes width from the others."""
    ordered = sorted(zip(boxes, commands, strict=True), key=lambda pair: pair[0].x)
    first, second, last = (box for box, _ in ordered)
    fitted_boxes = widgets.split_for_stacked_labels(
        canvas,
        first._replace(w=last.right - first.x),
        [command.short_label for _, command in ordered],
        second.x - first.right,
        [box.w for box, _ in ordered],
    )
    box_by_key = {
        command.button.key: box for (_, command), box in zip(ordered, fitted_boxes, strict=True)
    }
    draw_stacked_buttons(
        canvas, "primary", commands, (box_by_key[item.button.key] for item in commands)
    )


def draw_bar(canvas: Canvas, bar: Box, commands: Sequence[Command]) -> None:
    """Draw `commands` along the bottom of the window, or down its side."""
    if bar.h > bar.w:
        count = max(len(commands), _SIDE_BAR_BUTTON_COUNT)
        bar = bar._replace(h=min(bar.h, (_MAX_STACKED_HEIGHT + _STACKED_GAP) * count))
        boxes = bar.split_rows(count, _STACKED_GAP)
    else:
        bar = Box.from_center(bar.center, min(bar.w, _MAX_STACKED_WIDTH * len(commands)), bar.h)
        labels = [command.short_label for command in commands]
        boxes = widgets.split_for_stacked_labels(canvas, bar, labels, _STACKED_GAP)
    draw_stacked_buttons(canvas, "toolbar", commands, boxes)


def draw_panel(
    canvas: Canvas, bounds: Box, commands: Sequence[Command], reserved_height: float
) -> Box:
    """Draw `commands` in `bounds`, and return the area left, of at least `reserved_height`."""
    rows = [list(row) for _, row in groupby(commands, lambda command: command.grid_position[0])]
    top_rows = [row for row in rows if row[0].grid_position[0] > 0]
    bottom_rows = rows[len(top_rows) :]
    top_height, bottom_height = (
        sum(map(_get_row_height, part)) for part in (top_rows, bottom_rows)
    )
    if bounds.w < _MIN_ROW_WIDTH or top_height + bottom_height + reserved_height > bounds.h:
        return _draw_grid(canvas, bounds, commands, reserved_height)
    top_box, remaining = bounds.split_top(top_height)
    bottom_box, remaining = remaining.split_bottom(bottom_height)
    _draw_rows(canvas, "toolbar", top_box, top_rows)
    _draw_rows(canvas, "menu", bottom_box, bottom_rows)
    return remaining


def _draw_grid(
    canvas: Canvas, bounds: Box, commands: Sequence[Command], reserved_height: float
) -> Box:
    column_count = 3 if bounds.w >= _MIN_ROW_WIDTH else 2
    row_count = ceil(len(commands) / column_count)
    height = min(bounds.h - reserved_height, row_count * (_MAX_STACKED_HEIGHT - GAP))
    grid_box, remaining = bounds.split_top(height)
    boxes = [
        box
        for row_box, row in zip(
            grid_box.split_rows(row_count, _STACKED_GAP),
            batched(commands, column_count, strict=False),
            strict=True,
        )
        for box in widgets.split_for_stacked_labels(
            canvas, row_box, [item.short_label for item in row], _STACKED_GAP, [1] * len(row)
        )
    ]
    draw_stacked_buttons(canvas, "toolbar", commands, boxes)
    return remaining


def _is_quiet(row: Sequence[Command]) -> bool:
    return -_QUIET_ROW_COUNT <= row[0].grid_position[0] < 0


def _get_row_height(row: Sequence[Command]) -> float:
    return _QUIET_ROW_HEIGHT if _is_quiet(row) else BUTTON_HEIGHT + GAP


def _draw_rows(canvas: Canvas, section: str, bounds: Box, rows: list[list[Command]]) -> None:
    def draw_buttons() -> None:
        remaining = bounds
        for is_quiet, group in groupby(rows, _is_quiet):
            button_rows = [[command.button for command in row] for row in group]
            if is_quiet:
                box, remaining = remaining.split_top(_QUIET_ROW_HEIGHT * len(button_rows))
                _draw_quiet_rows(canvas, box, button_rows)
                continue
            for row in button_rows:
                box, remaining = remaining.split_top(BUTTON_HEIGHT, GAP)
                buttons = [button._replace(style=ButtonStyle.PLAIN) for button in row]
                boxes = widgets.split_for_buttons(canvas, box, buttons, GAP, [1] * len(row))
                widgets.draw_button_group(canvas, boxes, buttons)

    _draw_cached(canvas, section, bounds, [item for row in rows for item in row], draw_buttons)


def _draw_quiet_rows(canvas: Canvas, bounds: Box, rows: list[list[Button]]) -> None:
    """Draw `rows` of borderless buttons in common columns, sized for their widest buttons."""
    measure_width = partial(widgets.measure_button_width, canvas)
    widest_buttons = [max(filter(None, column), key=measure_width) for column in zip_longest(*rows)]
    columns = widgets.split_for_buttons(
        canvas, bounds._replace(h=_QUIET_ROW_HEIGHT), widest_buttons, 0, _QUIET_SHARES
    )
    boxes = [
        (column if len(row) > 1 else column._replace(w=bounds.w))
        .move_by(0, index * _QUIET_ROW_HEIGHT)
        .inset(0, 1)
        for index, row in enumerate(rows)
        for column in columns[: len(row)]
    ]
    buttons = [button._replace(style=ButtonStyle.QUIET) for row in rows for button in row]
    widgets.draw_button_group(canvas, boxes, buttons)


def _draw_cached(
    canvas: Canvas, section: str, key: object, commands: Sequence[Command], draw: Callable[[], None]
) -> None:
    """Call `draw` only if `key` or the buttons changed, which is rare after a move."""
    focus_state = canvas.focus_state.get_visible_state([item.button.key for item in commands])
    canvas.draw_cached(section, (key, focus_state, *commands), draw)
