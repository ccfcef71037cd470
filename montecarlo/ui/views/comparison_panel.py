"""The panel that shows two lines of play side by side, one turn at a time."""

from montecarlo.i18n import gettext, lazy_gettext, pgettext
from montecarlo.ui.modes.comparison import (
    ComparisonMode,
    MoveComparisonMode,
    Side,
    TurnComparisonMode,
    get_side_labels,
)
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, BUTTON_HEIGHT, GAP, MUTED
from montecarlo.ui.views import diagram, step_list

_CAPTION_HEIGHT, _MAX_LINES_HEIGHT = 62, 340
_FACE_DOWN_TEXT = lazy_gettext("New cards stay face down, since you could not have known them.")
# Translators: A way is one of the two lines of play that are compared.
_STOP_TEXT = lazy_gettext("A way stops at its first new card, which you could not have known.")


def draw_comparison_panel(canvas: Canvas, bounds: Box, mode: ComparisonMode) -> None:
    is_by_turn = isinstance(mode, TurnComparisonMode)
    if is_wide := bounds.w > bounds.h:
        bounds, lines_box = bounds.split_columns(2, 20)
    buttons_box, bounds = bounds.split_bottom(BUTTON_HEIGHT, GAP)
    heading = gettext("Before the turn") if is_by_turn else gettext("Before the move")
    if mode.step_index:
        heading = gettext("Step {number} of {total}", number=mode.step_index, total=mode.step_count)
    bounds = canvas.draw_paragraph(heading, bounds, theme.HEADING, BRASS, gap=4)
    bounds = canvas.draw_paragraph(mode.reason.text, bounds, gap=GAP + 4)
    note = str(_STOP_TEXT) * (isinstance(mode, MoveComparisonMode) and mode.stops_at_new_card)
    if isinstance(mode, TurnComparisonMode):
        note = str(_FACE_DOWN_TEXT) * any(mode.get_diagram(side).new_piles for side in Side)
    if not is_wide:
        note_height = canvas.measure_text_height(note, bounds.w, theme.SMALL) + GAP
        lines_box, bounds = bounds.split_top(min(bounds.h - note_height, _MAX_LINES_HEIGHT), GAP)
    canvas.draw_paragraph(note, bounds, theme.SMALL, MUTED)
    _draw_lines(canvas, lines_box, mode)
    widgets.draw_button_row(
        canvas, buttons_box, [*mode.make_step_buttons(), mode.make_close_button()]
    )


def _draw_lines(canvas: Canvas, bounds: Box, mode: ComparisonMode) -> None:
    options_box, bounds = bounds.split_top(34, 6)
    # Translators: Spoken before the choice of which line of play the table shows.
    name = pgettext("option group", "On the table")
    widgets.draw_option_group(
        canvas, options_box, "side", name, get_side_labels(), mode.side, mode.show_side
    )
    for side, column in zip(Side, bounds.split_columns(2, 6), strict=True):
        border = BRASS if side is mode.side else theme.TRANSPARENT
        canvas.draw_box(column, theme.with_opacity(theme.BLACK, 0.28), border)
        if isinstance(mode, TurnComparisonMode):
            _draw_grid(canvas, column.inset(6), mode, side)
        elif isinstance(mode, MoveComparisonMode):
            labels, step_index = mode.get_step_labels(side), mode.get_step_index(side)
            step_list.draw_step_list(canvas, column.inset(6), labels, step_index)


def _draw_grid(canvas: Canvas, bounds: Box, mode: TurnComparisonMode, side: Side) -> None:
    text_height = max(
        canvas.measure_text_height(mode.format_cleared_count(other), bounds.w, theme.SMALL)
        + canvas.measure_text_height(mode.get_caption(other), bounds.w, theme.SMALL)
        for other in Side
    )
    caption_box, diagram_box = bounds.split_bottom(max(text_height, _CAPTION_HEIGHT), 6)
    diagram.draw_diagram(canvas, diagram_box, mode.get_diagram(side))
    if count_text := mode.format_cleared_count(side):
        caption_box = canvas.draw_paragraph(count_text, caption_box, theme.SMALL, MUTED, CENTER)
    canvas.draw_paragraph(mode.get_caption(side), caption_box, theme.SMALL, align=CENTER)
