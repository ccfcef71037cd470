"""The review's scrolling list, with a row for each turn or move."""

from collections.abc import Sequence
from functools import partial

from montecarlo.analysis import TurnEvaluation, describe_step, format_percent
from montecarlo.i18n import join_items, pgettext
from montecarlo.ui.modes import review_text
from montecarlo.ui.modes.review import ReviewMode
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import LEFT, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, CORAL, IVORY, MUTED, Color

_ROW_HEIGHT, _COLUMN_GAP, _PADDING = 28, 6, 8
_MIN_FULL_WIDTH = 305  # A narrower row leaves out the luck.
_LUCK_COLUMN = 2
_MAX_HEADINGS_WIDTH = 230  # Wider headings get two lines.


def draw_turn_list(canvas: Canvas, bounds: Box, mode: ReviewMode) -> None:
    turns, headings = mode.review.turns, _list_headings(mode)
    text_width = sum(canvas.measure_text_width(text, theme.SMALL) for text in headings)
    header, bounds = bounds.split_top(20 if text_width < _MAX_HEADINGS_WIDTH else 34)
    row_count = int(bounds.h // _ROW_HEIGHT)
    mode.set_visible_row_count(row_count)
    middle_index = mode.turn_index if mode.scroll_row is None else mode.scroll_row
    first_index = max(min(middle_index - row_count // 2, len(turns) - row_count), 0)
    if len(turns) > row_count:
        scrollbar, bounds = bounds.split_right(5, 5)
        height_per_turn = scrollbar.h / len(turns)
        canvas.draw_box(scrollbar, theme.with_opacity(IVORY, 0.1), radius=2.5)
        canvas.draw_box(
            Box(
                scrollbar.x,
                scrollbar.y + first_index * height_per_turn,
                scrollbar.w,
                row_count * height_per_turn,
            ),
            BRASS,
            radius=2.5,
        )
    indices = range(first_index, len(turns))[:row_count]
    table = [_list_cells(mode, index, turns[index]) for index in indices]
    labels = [*map(join_items, table)]
    if mode.is_by_move:  # The move's text needs the width.
        table = [[str(index + 1), *cells[1:]] for index, cells in zip(indices, table, strict=True)]
    columns = _lay_out_columns(canvas, bounds, mode, headings, table)
    _draw_cells(canvas, header, columns, headings, [BRASS] * 4)
    for index, cells, label, row in zip(
        indices, table, labels, bounds.split_rows(row_count, 2), strict=False
    ):
        is_current, turn = index == mode.turn_index, turns[index]
        action = partial(mode.show_turn if is_current else mode.seek_to_turn, index)
        control = Control(
            f"turn {index}", ControlRole.BUTTON, row, label, action, "", "turns", is_current
        )
        widgets.draw_control(
            canvas, control, ButtonStyle.PLAIN if is_current else ButtonStyle.QUIET, 5
        )
        colors = IVORY, CORAL if turn and turn.reason else MUTED, IVORY, MUTED
        _draw_cells(canvas, row, columns, cells, colors)


def _list_headings(mode: ReviewMode) -> Sequence[str]:
    return (
        mode.words.unit,
        # Translators: How good the player's move was. About 12 letters.
        pgettext("column heading", "Your play"),
        # Translators: The luck of the cards that came next. About 10 letters.
        pgettext("column heading", "New cards"),
        # Translators: The chance of winning. About 7 letters.
        pgettext("column heading", "Chance"),
    )


def _list_cells(mode: ReviewMode, index: int, turn: TurnEvaluation | None) -> list[str]:
    cells = [mode.words.numbered.format(number=index + 1), "", "", ""]
    if turn:
        after, after_deal = turn.probability_after, mode.review.win_probabilities[index + 1]
        after_deal = after if after_deal is None else after_deal
        change = review_text.subtract_percentages(after, turn.probability_before)
        cost = f" {review_text.format_percentage_points(change)}" if turn.reason else ""
        luck = mode.review.get_luck(index) and review_text.subtract_percentages(after_deal, after)
        play_text = review_text.format_quality(turn) + cost
        if mode.is_by_move and not turn.reason:
            position = mode.table.session.positions[index]
            play_text = describe_step(mode.table.game, position, turn.played).label
        cells[1:] = [
            play_text,
            review_text.format_luck(luck),
            # Translators: The chance of winning went to this. An arrow will do. About 7 characters.
            pgettext("chance after a turn", "to {chance}", chance=format_percent(after_deal)),
        ]
    return cells


def _lay_out_columns(
    canvas: Canvas,
    bounds: Box,
    mode: ReviewMode,
    headings: Sequence[str],
    table: Sequence[Sequence[str]],
) -> dict[int, Box]:
    """Return a box for each column's index. The luck is left out if the others need its width."""
    widths, min_widths = {}, {}
    for index, (heading, *cells) in enumerate(zip(headings, *table, strict=True)):
        widths[index] = max(
            canvas.measure_text_width(text, theme.SMALL) for text in (heading, *cells)
        )
        min_widths[index] = max(
            text_layout.measure_min_width(canvas, text, theme.SMALL, can_wrap=text is heading)
            for text in (heading, *cells)
        )
    shares = dict(enumerate((42, 124, 80, 50) if mode.is_by_move else (60, 104, 82, 50)))
    row = bounds.inset(_PADDING, 0)
    if bounds.w < _MIN_FULL_WIDTH or sum(min_widths.values()) + 3 * _COLUMN_GAP > row.w:
        del widths[_LUCK_COLUMN], min_widths[_LUCK_COLUMN], shares[_LUCK_COLUMN]
    boxes = text_layout.split_columns(
        row, [*widths.values()], min_widths.values(), _COLUMN_GAP, [*shares.values()]
    )
    return dict(zip(widths, boxes, strict=True))


def _draw_cells(
    canvas: Canvas, row: Box, columns: dict[int, Box], cells: Sequence[str], colors: Sequence[Color]
) -> None:
    for index, column in columns.items():
        box, align = column._replace(y=row.y, h=row.h), RIGHT if index == len(cells) - 1 else LEFT
        text_layout.draw_label(canvas, box, cells[index], theme.SMALL, colors[index], align)
