"""A line of play as a list, one step to a row."""

from collections.abc import Sequence

from montecarlo.ui.toolkit import text_layout, theme
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import IVORY, MUTED, SKY


def measure_row_height(canvas: Canvas, labels: Sequence[str], width: float) -> float:
    heights = (
        text_layout.measure_label_height(canvas, label, width, theme.SMALL) for label in labels
    )
    return 6 + max(heights, default=text_layout.LINE_HEIGHT)


def draw_step_list(
    canvas: Canvas, bounds: Box, labels: Sequence[str], current_index: int | None = None
) -> None:
    """Draw the `labels` that fit, scrolled to `current_index`. An ellipsis stands for the rest."""
    row_height = measure_row_height(canvas, labels, bounds.w)
    row_count = max(int(bounds.h // row_height), 1)
    first_index = max(min((current_index or 0) - row_count // 2, len(labels) - row_count), 0)
    for index in range(first_index, len(labels))[:row_count]:
        row, bounds = bounds.split_top(row_height)
        if index == current_index:
            canvas.draw_box(row, theme.with_opacity(SKY, 0.22), radius=4)
        is_cut = first_index < index == first_index + row_count - 1 < len(labels) - 1
        color = MUTED if index < (current_index or 0) else IVORY
        label = "…" if is_cut else labels[index]
        text_layout.draw_label(canvas, row, label, theme.SMALL, color, CENTER, accessible=True)
