"""The exercise panel: the rule and goal, feedback on the last turn, diagrams and the buttons."""

from functools import partial

from montecarlo.i18n import gettext
from montecarlo.ui.modes.exercise import ExerciseMode, PanelButtons
from montecarlo.ui.modes.training import TrainingMode
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, BUTTON_HEIGHT, GAP, IVORY, MUTED, TRANSPARENT
from montecarlo.ui.views import message_panel, training_diagrams

_TOOL_HEIGHT = 52
# (text style, whether the rule is shown), from the tallest layout to the shortest.
_GOAL_LAYOUTS = ((theme.BODY, True), (theme.SMALL, True), (theme.SMALL, False))


def draw_training_panel(canvas: Canvas, bounds: Box, mode: ExerciseMode) -> None:
    is_wide = bounds.w > bounds.h
    feedback, what_if_diagram = mode.get_message(), mode.features.get_diagram()
    goal_box, bounds = bounds.split_columns(2, 24) if is_wide else (bounds, bounds)
    # The rule and the goal give way to the feedback.
    free_height = goal_box.h
    if not is_wide:
        free_height -= _measure_buttons_height(mode.make_buttons()) + 2 * GAP
        free_height -= canvas.measure_text_height(mode.footnote, bounds.w, theme.SMALL)
        if feedback and feedback.body:
            free_height -= message_panel.measure_column_height(
                canvas, bounds.w, feedback, theme.SMALL
            )
    layouts = [partial(_draw_goal, mode, style, shows_rule) for style, shows_rule in _GOAL_LAYOUTS]
    if not (feedback and feedback.body):
        layouts.pop()
    draw_goal = next(
        (draw for draw in layouts if canvas.measure_flow_height(draw, goal_box.w) <= free_height),
        layouts[-1],
    )
    goal_remainder = draw_goal(canvas, goal_box)
    bounds = _draw_buttons(canvas, bounds if is_wide else goal_remainder, mode)
    canvas.has_overflow |= bounds.h < -GAP
    footnote_height = canvas.measure_text_height(mode.footnote, bounds.w, theme.SMALL)
    footnote_box, bounds = bounds.split_bottom(footnote_height, GAP)
    canvas.draw_paragraph(mode.footnote, footnote_box, theme.SMALL, MUTED)
    if feedback and feedback.body:
        message_panel.draw_in_column(canvas, bounds, feedback, what_if_diagram)
        height = message_panel.measure_column_height(canvas, bounds.w, feedback, theme.BODY)
        _, bounds = bounds.split_top(bounds.h if what_if_diagram else height, 12)
    if isinstance(mode, TrainingMode):
        diagram_box = goal_remainder if is_wide and goal_remainder.h > bounds.h else bounds
        if comparison := mode.get_comparison():
            training_diagrams.draw_comparison(canvas, diagram_box, comparison)
        else:
            game, diagrams = mode.table.game, mode.step.diagrams
            training_diagrams.draw_lesson_diagrams(canvas, diagram_box, game, diagrams)


def _measure_buttons_height(buttons: PanelButtons) -> float:
    row_count = len(buttons.final_rows) + 1
    return row_count * (BUTTON_HEIGHT + GAP) + bool(buttons.tools) * (_TOOL_HEIGHT + GAP) - GAP


def _draw_buttons(canvas: Canvas, bounds: Box, mode: ExerciseMode) -> Box:
    """Draw the buttons at the bottom of `bounds`, and return the area above them."""
    final_rows, tools, next_button = panel_buttons = mode.make_buttons()
    footer, bounds = bounds.split_bottom(_measure_buttons_height(panel_buttons), GAP)
    for buttons in final_rows:
        row, footer = footer.split_top(BUTTON_HEIGHT, GAP)
        widgets.draw_button_row(canvas, row, buttons)
    if tools:
        row, footer = footer.split_top(_TOOL_HEIGHT, GAP)
        labels = [tool.label for tool in tools]
        boxes = widgets.split_for_stacked_labels(canvas, row, labels, 5, [1] * len(tools))
        for tool, box in zip(tools, boxes, strict=True):
            widgets.draw_button(canvas, box, tool, stacked_label=tool.label)
    widgets.draw_button(canvas, footer, next_button)
    return bounds


def _draw_goal(
    mode: ExerciseMode, style: theme.TextStyle, shows_rule: bool, canvas: Canvas, bounds: Box
) -> Box:
    """Draw the progress dots, heading, rule and goal, and return the area below them."""
    step = mode.step
    header, bounds = bounds.split_top(30, 2)
    close_box, header = header.split_right(34, 8)
    solved_flags = step.get_solved_flags(mode.training_progress)
    widgets.draw_caption(canvas, step.caption, header.split_right(16 * len(solved_flags), 4)[1])
    widgets.draw_button(canvas, close_box.inset(0, -2), mode.make_close_button(), stacked_label="")
    for index, is_solved in enumerate(solved_flags):
        dot_box = Box.from_center(
            (header.right - 16 * (len(solved_flags) - index) + 8, header.center[1]), 10, 10
        )
        if index == step.index:
            text = gettext(
                "Exercise {number} of {total}", number=index + 1, total=len(solved_flags)
            )
            canvas.add_accessible_text(text, dot_box)
            canvas.draw_box(dot_box.inset(-3), border=IVORY, radius=8)
        canvas.draw_box(dot_box, BRASS if is_solved else TRANSPARENT, BRASS, 5)
    heading_style = theme.HEADING._replace(size=22) if style == theme.BODY else theme.HEADING
    bounds = canvas.draw_paragraph(step.heading, bounds, heading_style, gap=6)
    if step.rule and shows_rule:
        bounds = canvas.draw_paragraph(step.rule, bounds, style, BRASS, gap=4)
    divider_box, bounds = bounds.split_top(14, 6)
    widgets.draw_divider(canvas, divider_box)
    return (
        bounds
        if mode.is_over
        else canvas.draw_paragraph(str(step.exercise.goal), bounds, style, gap=14)
    )
