"""The graph of win probability over a game. Turns are solid lines, and luck is dashed."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil

from montecarlo.analysis import GameReview, ReviewUnit, format_percent
from montecarlo.i18n import format_labeled_value, format_percentage, gettext, pgettext
from montecarlo.ui.modes.review_words import get_review_words
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.canvas import RIGHT, Canvas
from montecarlo.ui.toolkit.controls import Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, CORAL, IVORY, MUTED, SKY, with_opacity

_PLOT_MARGIN = 6  # Leaves space for markers at the ends of the axes.
_MAX_COLUMN_COUNT = 60  # More would be too narrow to click.
_LABEL_STYLE = theme.TextStyle(12.5)
_STROKES = {
    "kept": f'stroke-width="2" {rendering.format_svg_color("stroke", BRASS)}',
    "lost": f'stroke-width="3.2" {rendering.format_svg_color("stroke", CORAL)}',
    "luck": (
        f'stroke-width="1.8" stroke-dasharray="1.5 4" {rendering.format_svg_color("stroke", IVORY)}'
    ),
}


def draw_graph(
    canvas: Canvas,
    box: Box,
    game_review: GameReview,
    selected_index: int,
    on_select: Callable[[int], object],
) -> None:
    legend_height = 18 if _measure_legend_width(canvas) <= box.w else 32
    legend_box, box = box.split_bottom(legend_height, 2)
    axis_width = canvas.measure_text_width(format_percentage(1), _LABEL_STYLE) + 2
    axis_box, plot_box = box.split_left(max(axis_width, 34), 2)
    canvas.draw_box(plot_box, with_opacity(BLACK, 0.3), radius=5)
    data_box, turn_count = plot_box.inset(_PLOT_MARGIN), max(len(game_review.turns), 1)
    axis_maximum = _get_axis_maximum(game_review)
    for fraction in (0, 0.5, 1):
        y = data_box.bottom - fraction * data_box.h
        canvas.fill_box(Box(data_box.x, y, data_box.w, 1), with_opacity(IVORY, 0.12))
        label_box = Box(axis_box.x, y - 8, axis_box.w - 2, 16)
        label = format_percentage(fraction * axis_maximum)
        canvas.draw_text(label, label_box, _LABEL_STYLE, MUTED, RIGHT, accessible=False)
    column_width = data_box.w / turn_count
    for turn_indices in _group_turns(len(game_review.turns)):
        # A column starts at the position before its turns. The final position gets the margin.
        column = Box(
            data_box.x + turn_indices.start * column_width,
            plot_box.y,
            column_width * len(turn_indices) if turn_indices.start < turn_count else _PLOT_MARGIN,
            plot_box.h,
        )
        index = max(turn_indices, key=partial(_get_importance, game_review))
        probability = game_review.win_probabilities[index]
        is_selected = selected_index in turn_indices
        name = get_review_words(game_review.unit).numbered.format(number=index + 1)
        # Translators: The final position of a game.
        name = name if index < len(game_review.turns) else gettext("The end")
        text = (
            name if probability is None else format_labeled_value(name, format_percent(probability))
        )
        key, action = f"graph {index}", partial(on_select, index)
        canvas.add_control(
            Control(
                key,
                ControlRole.BUTTON,
                column,
                text,
                action,
                text,
                "graph",
                is_selected,
            )
        )
        if is_selected or key == canvas.focus_state.hovered:
            canvas.fill_box(column, with_opacity(SKY, 0.3 if is_selected else 0.14))
        if is_selected and canvas.felt.is_light:
            canvas.draw_box(column, border=SKY, radius=0)
        if canvas.focus_state.is_focus_visible and canvas.focus_state.focused == key:
            canvas.draw_box(column.inset(-2), border=IVORY, radius=3, line_width=2)
    canvas.draw_svg(
        plot_box,
        _build_svg(
            game_review,
            game_review.version,
            data_box.move_by(-plot_box.x, -plot_box.y),
            column_width,
        ),
    )
    _draw_legend(canvas, legend_box)


def _get_axis_maximum(game_review: GameReview) -> float:
    """Return the probability at the top of the graph. A game of low chances gets a larger scale."""
    if game_review.unit is ReviewUnit.TURN or not game_review.is_complete:
        return 1
    peak = max(filter(None, game_review.win_probabilities), default=1)
    return next(maximum for maximum in (0.1, 0.2, 0.5, 1) if peak <= maximum)


def _group_turns(turn_count: int) -> list[range]:
    """Return the turn indices of each column, and lastly the index of the final position."""
    group_size, indices = ceil(turn_count / _MAX_COLUMN_COUNT) or 1, range(turn_count)
    groups = [indices[start : start + group_size] for start in indices[::group_size]]
    return [*groups, range(turn_count, turn_count + 1)]


def _get_importance(game_review: GameReview, index: int) -> tuple[float, float]:
    """Return the sort key by which a column of several turns chooses the one that it selects."""
    turn = game_review.turns[index] if index < len(game_review.turns) else None
    return (turn.cost, abs(game_review.get_luck(index))) if turn else (0, 0)


@lru_cache(maxsize=1)
def _build_svg(game_review: GameReview, _version: int, data_box: Box, column_width: float) -> str:
    axis_maximum = _get_axis_maximum(game_review)

    def format_point(turn_index: float, probability: float) -> str:
        return (
            f"{data_box.x + turn_index * column_width:.1f} "
            f"{data_box.bottom - probability / axis_maximum * data_box.h:.1f}"
        )

    areas, lines, markers = [], [], []
    start_index = 0
    for index, evaluation in enumerate(game_review.turns):
        if not evaluation:
            start_index = index + 1
            continue
        # A turn shares its column with the luck of the cards dealt after it.
        luck = game_review.get_luck(index)
        next_turn = game_review.turns[index + 1 : index + 2]
        if not (evaluation.cost or luck) and any(turn and not turn.cost for turn in next_turn):
            continue  # The next line covers this turn too, which keeps the SVG small.
        start, after_turn = (
            format_point(start_index, evaluation.probability_before),
            format_point(index + 0.5, evaluation.probability_after),
        )
        end = format_point(index + 1, evaluation.probability_after + luck)
        baseline = f"L{format_point(index + 1, 0)}L{format_point(start_index, 0)}z"
        start_index = index + 1
        areas.append(f"M{start}L{after_turn}L{end}{baseline}")
        lines.append(
            _format_line(f"M{start}L{after_turn}", "lost" if evaluation.reason else "kept")
        )
        lines.append(_format_line(f"M{after_turn}L{end}", "luck" if abs(luck) > 0.01 else "kept"))
        if evaluation.quality.is_mistake or (evaluation.reason and axis_maximum < 1):
            markers.append(_format_marker(after_turn))
    area = (
        f'<path d="{"".join(areas)}" '
        f"{rendering.format_svg_color('fill', with_opacity(BRASS, 0.13))}/>"
    )
    return "".join([area, *lines, *markers])


def _format_line(path: str, stroke_name: str) -> str:
    return f'<path d="{path}" fill="none" stroke-linecap="round" {_STROKES[stroke_name]}/>'


def _format_marker(point: str) -> str:
    return f'<path d="M{point}m0 -5l5 5l-5 5l-5 -5z" {rendering.format_svg_color("fill", CORAL)}/>'


def _list_legend_entries() -> list[tuple[str, str]]:
    """Return (label, SVG elements of its sample) for each kind of line."""
    return [
        (
            # Translators: The chance of winning that the player's mistakes lost. About 13 letters.
            pgettext("legend", "Given away"),
            _format_line("M2 7H14", "lost") + _format_marker("16 7"),
        ),
        # Translators: The change in the chance that new cards made. About 18 letters.
        (pgettext("legend", "Luck of the deal"), _format_line("M2 7H21", "luck")),
    ]


def _measure_legend_width(canvas: Canvas) -> float:
    entries = _list_legend_entries()
    return sum(canvas.measure_text_width(text, _LABEL_STYLE) + 42 for text, _ in entries) - 14


def _draw_legend(canvas: Canvas, box: Box) -> None:
    """Draw the entries side by side or, if they are too wide for `box`, one above the other."""
    entries, width = _list_legend_entries(), _measure_legend_width(canvas)
    rows = box.split_rows(len(entries) if width > box.w else 1)
    row = box.split_left(36 * (box.w >= width + 36))[1]  # Under the plot, if there is room.
    for index, (text, elements) in enumerate(entries):
        sample_box, row = (rows[index] if len(rows) > 1 else row).split_left(22, 5)
        canvas.draw_svg(Box.from_center(sample_box.center, 22, 14), elements)
        text_width = min(canvas.measure_text_width(text, _LABEL_STYLE) + 1, row.w)
        label_box, row = row.split_left(text_width, 14)
        canvas.draw_text(text, label_box, _LABEL_STYLE, MUTED, accessible=False)
