"""The review panel: statistics and a graph, above one turn, all turns, or the solver's review."""

from functools import partial

from montecarlo.analysis import TurnEvaluation, format_percent
from montecarlo.i18n import format_labeled_value, gettext, lazy_gettext, pgettext, to_uppercase
from montecarlo.ui.modes import review_text
from montecarlo.ui.modes.comparison import describe_line
from montecarlo.ui.modes.review import ReviewMode, ReviewPage
from montecarlo.ui.modes.solver_review import RETRY_KEY
from montecarlo.ui.table import diagrams
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, BUTTON_HEIGHT, CORAL, GAP, IVORY, MUTED, SKY
from montecarlo.ui.views import diagram, message_panel, review_graph, review_turn_list, step_list

_ALTERNATIVE_LABEL_HEIGHT = 33
_MIN_FULL_WIDTH, _MIN_FULL_HEIGHT = 305, 640  # Large text leaves a panel smaller than this.
_STATISTIC_TOOLTIPS = {
    # Translators: "It" is the accuracy. Points of chance are percentage points of winning.
    "accuracy": lazy_gettext(
        "It starts at 100%, and halves for every 100 points of chance given away."
    ),
    "luck": lazy_gettext("The points of chance that the new cards gave you or took from you."),
}


def draw_review_panel(canvas: Canvas, bounds: Box, mode: ReviewMode) -> None:
    is_wide = bounds.w > bounds.h
    is_short = not is_wide and bounds.h < _MIN_FULL_HEIGHT
    if is_wide:
        summary_box, detail_box = bounds.split_columns(2, 20)
        _draw_graph(canvas, _draw_statistics(canvas, summary_box, mode), mode, graph_height=220)
    else:
        detail_box = _draw_statistics(canvas, bounds, mode)
        if not is_short:
            detail_box = _draw_graph(canvas, detail_box, mode, 112 + max(bounds.h - 716, 0) * 0.3)
    tabs_box, detail_box = detail_box.split_top(34, GAP - 2)
    pages = {
        ReviewPage.TURN: mode.words.current_page,
        ReviewPage.TURNS: mode.words.list_page,
        # Translators: The review with the hidden cards known. About 11 letters.
        ReviewPage.HINDSIGHT: pgettext("tab", "Hindsight"),
    }
    widgets.draw_option_group(
        canvas,
        tabs_box,
        "review page",
        pgettext("option group", "Page"),
        pages,
        mode.page,
        mode.show_page,
        ControlRole.TAB,
    )
    buttons_box, page_box = detail_box.split_bottom(BUTTON_HEIGHT, GAP)
    if transient_message := mode.get_transient_message():
        message_panel.draw_in_column(
            canvas, page_box, transient_message, mode.features.get_diagram()
        )
    else:
        is_explaining = mode.page is ReviewPage.HINDSIGHT or (
            mode.page is ReviewPage.TURN and mode.evaluation and mode.evaluation.reason
        )
        if is_short and not is_explaining:  # An explanation needs the graph's height.
            page_box = _draw_graph(canvas, page_box, mode, graph_height=100)
        {
            ReviewPage.TURN: _draw_turn_page,
            ReviewPage.TURNS: review_turn_list.draw_turn_list,
            ReviewPage.HINDSIGHT: _draw_hindsight_page,
        }[mode.page](canvas, page_box, mode)
    _draw_buttons(canvas, buttons_box, mode)


def _draw_statistics(canvas: Canvas, bounds: Box, mode: ReviewMode) -> Box:
    """Draw the game's statistics and the close button, and return the area below them."""
    game_review, summary = mode.review, mode.review.get_summary()
    header, bounds = bounds.split_top(50, 6)
    close_box, header = header.split_right(38, 4)
    close_button = mode.make_close_button()._replace(style=ButtonStyle.QUIET)
    statistics = [
        # Translators: How well the game was played, as a percentage. About 10 letters.
        ("accuracy", pgettext("statistic", "Accuracy"), format_percent(summary.accuracy)),
        ("mistakes", pgettext("statistic", "Mistakes"), str(summary.mistake_count)),
        ("luck", pgettext("statistic", "Luck"), review_text.format_percentage_points(summary.luck)),
    ]
    style = theme.CAPTION._replace(tracking=0) if bounds.w < _MIN_FULL_WIDTH else theme.CAPTION
    columns = [
        [(to_uppercase(name), style), ("100%", theme.STATISTIC)] for _, name, _ in statistics
    ]
    item_boxes = text_layout.split_table_row(canvas, header, columns, [1] * 3, gap=4)
    for (key, name, value), item_box in zip(statistics, item_boxes, strict=True):
        value = value if game_review.is_complete else "–"
        canvas.add_control(
            Control(
                key,
                ControlRole.TEXT,
                item_box,
                format_labeled_value(name, value),
                tooltip=str(_STATISTIC_TOOLTIPS.get(key, mode.words.mistakes_tooltip)),
            )
        )
        label_box, value_box = item_box.split_top(18)
        text_layout.draw_label(canvas, label_box, to_uppercase(name), style, BRASS, CENTER)
        canvas.draw_text(value, value_box, theme.STATISTIC, align=CENTER, accessible=False)
    widgets.draw_button(canvas, close_box.split_top(38)[0], close_button, stacked_label="")
    return bounds


def _draw_graph(canvas: Canvas, bounds: Box, mode: ReviewMode, graph_height: float) -> Box:
    """Draw the graph and the summary text, and return the area below them."""
    game_review, summary = mode.review, mode.review.get_summary()
    item_box, bounds = bounds.split_top(graph_height, 4)
    review_graph.draw_graph(canvas, item_box, game_review, mode.turn_index, mode.seek_to_turn)
    summary_text = summary.narrative or mode.words.pending
    # Reserve a typical summary's height, so the layout does not shift when it arrives.
    text_box, bounds = bounds.split_top(
        max(canvas.measure_text_height(summary_text, bounds.w, theme.SMALL), 59), 4
    )
    canvas.draw_paragraph(
        summary_text, text_box, theme.SMALL, IVORY if summary.narrative else MUTED
    )
    return bounds


def _draw_turn_page(canvas: Canvas, bounds: Box, mode: ReviewMode) -> None:
    (heading, text), evaluation = mode.get_position_text(), mode.evaluation
    is_error = evaluation and evaluation.reason
    bounds = canvas.draw_paragraph(
        heading, bounds, theme.HEADING, CORAL if is_error else BRASS, gap=2
    )
    style = theme.SMALL if is_error and bounds.h < 400 else theme.BODY
    bounds = canvas.draw_paragraph(text, bounds, style, gap=GAP)
    if not (evaluation and evaluation.reason):
        return
    buttons = []
    if mode.can_compare:
        # Translators: The ways are the played line and the better one. {key} is the shortcut.
        tooltip = gettext("Step through both ways: {key}", key="Y")
        buttons.append(
            Button("why", pgettext("button", "Show why"), mode.show_comparison, tooltip=tooltip)
        )
    if lesson_theme := mode.lesson_theme:
        buttons.append(
            Button(
                "lesson",
                gettext("Lesson: {title}", title=lesson_theme.heading),
                partial(mode.open_lesson, lesson_theme),
            )
        )
    rows = widgets.wrap_buttons(canvas, buttons, bounds.w + 2 * GAP)
    rows_box, bounds = bounds.split_bottom(len(rows) * (34 + GAP))
    canvas.has_overflow |= bounds.h < -GAP
    for row in rows:
        row_box, rows_box = rows_box.split_top(GAP)[1].split_top(34)
        widgets.draw_button_row(canvas, row_box, row)
    if bounds.h >= _ALTERNATIVE_LABEL_HEIGHT:
        # Each update of a running review redraws the panel, and this is its slowest part.
        key = (evaluation, mode.table.position, bounds, tuple(canvas.card_colors.items()))
        canvas.draw_cached(
            "alternatives", key, partial(_draw_alternatives, canvas, bounds, mode, evaluation)
        )


def _draw_alternatives(
    canvas: Canvas, bounds: Box, mode: ReviewMode, evaluation: TurnEvaluation
) -> None:
    """Draw the played turn beside the better one: as the grids that they leave, or as lines."""
    assert evaluation.reason
    table = mode.table
    step_count = max(len(evaluation.played_line), len(evaluation.better_line)) + 0.1
    alternatives = [
        (
            # Translators: The chance of winning after the player's move. Space is tight.
            gettext("Yours: {chance}", chance=format_percent(evaluation.probability_after)),
            CORAL,
            "close",
            evaluation.played_line,
        ),
        (
            # Translators: The chance of winning after the better move. Space is tight.
            gettext("Better: {chance}", chance=format_percent(evaluation.better_probability)),
            SKY,
            "check",
            evaluation.better_line if mode.is_by_move else (evaluation.better,),
        ),
    ]
    for (name, color, icon, line), column in zip(
        alternatives, bounds.split_columns(2, GAP), strict=True
    ):
        labels = describe_line(table.session, mode.cursor, line) if mode.is_by_move else []
        row_height = step_list.measure_row_height(canvas, labels, column.w - 10)
        content_height = step_count * row_height if mode.is_by_move else column.w * 1.16
        column = column._replace(h=min(column.h, _ALTERNATIVE_LABEL_HEIGHT + content_height))
        has_content = column.h >= _ALTERNATIVE_LABEL_HEIGHT + min(content_height, 80)
        if not has_content:  # "Show why" has it.
            column = column._replace(h=_ALTERNATIVE_LABEL_HEIGHT)
        canvas.draw_box(column, theme.with_opacity(theme.BLACK, 0.28))
        column = column.inset(5)
        label_box, column = column.split_top(22, 2)
        label_box = Box.from_center(
            label_box.center,
            min(canvas.measure_text_width(name, theme.LABEL) + 22, label_box.w),
            30,
        )
        canvas.draw_icon(icon, (label_box.x + 8, label_box.center[1]), 16, color)
        text_layout.draw_label(
            canvas, label_box.split_left(22)[1], name, theme.LABEL, color, accessible=True
        )
        if has_content and mode.is_by_move:
            step_list.draw_step_list(canvas, column, labels)
        elif has_content:
            round_diagram = diagrams.make_next_round_diagram(
                table.game, table.position, line[0], evaluation.reason.cards
            )
            diagram.draw_diagram(canvas, column, round_diagram)


def _draw_hindsight_page(canvas: Canvas, bounds: Box, mode: ReviewMode) -> None:
    bounds = canvas.draw_paragraph(mode.words.hindsight_note, bounds, theme.SMALL, MUTED, gap=10)
    bounds = canvas.draw_paragraph(
        gettext("You won, so hindsight has nothing to add.")
        if mode.is_won
        else mode.format_conclusion(),
        bounds,
        gap=14,
    )
    if buttons := mode.make_show_win_buttons():
        canvas.has_overflow |= bounds.h < BUTTON_HEIGHT
        widgets.draw_button_row(canvas, bounds.split_top(BUTTON_HEIGHT)[0], buttons)


def _draw_buttons(canvas: Canvas, row: Box, mode: ReviewMode) -> None:
    next_mistake_action = None if mode.find_next_mistake() is None else mode.show_next_mistake
    mistake_button = Button(
        "next mistake",
        pgettext("button", "Next mistake"),
        next_mistake_action,
        "mistake",
        gettext("Next mistake: {key}", key="N"),
    )
    for button in (*mode.make_step_buttons(), mistake_button):
        item_box, row = row.split_left(BUTTON_HEIGHT + 4, 6)
        widgets.draw_button(canvas, item_box, button, stacked_label="")
    retry_action = mode.retry_from_cursor if mode.can_retry else None
    style = ButtonStyle.PRIMARY if mode.evaluation and mode.evaluation.reason else ButtonStyle.PLAIN
    widgets.draw_button(
        canvas,
        row,
        Button(
            RETRY_KEY, pgettext("button", "Try again from here"), retry_action, "undo", style=style
        ),
    )
