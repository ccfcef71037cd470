"""The panel beside the table in a review or an exercise."""

from functools import partial

from montecarlo.ui.modes.comparison import ComparisonMode
from montecarlo.ui.modes.exercise import ExerciseMode
from montecarlo.ui.modes.review import ReviewMode
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.toolkit import widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.views import comparison_panel, review_panel, training_panel

_MIN_WIDTH, _MIN_WIDTH_FRACTION = 238, 0.75  # In design units, and of the preferred width.


def draw_side_panel(canvas: Canvas, box: Box, mode: Mode) -> None:
    """Draw the panel of `mode`, scaled down only if `box` is too small for its content."""
    min_width = max(mode.side_panel_width * _MIN_WIDTH_FRACTION, _MIN_WIDTH)
    zoom = min(box.w / min_width / (2 if box.w > box.h else 1), 1)
    canvas.draw_scaled_to_fit(box, partial(_draw_panel, mode), zoom)


def _draw_panel(mode: Mode, canvas: Canvas, box: Box) -> None:
    widgets.draw_panel(canvas, box)
    bounds = box.inset(14 if box.w > mode.side_panel_width else 10, 12)
    if isinstance(mode, ReviewMode):
        review_panel.draw_review_panel(canvas, bounds, mode)
    elif isinstance(mode, ComparisonMode):
        comparison_panel.draw_comparison_panel(canvas, bounds, mode)
    elif isinstance(mode, ExerciseMode):
        training_panel.draw_training_panel(canvas, bounds, mode)
