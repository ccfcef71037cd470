"""Selects and arranges the counters, the score, the clock and the indicators."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from montecarlo.i18n import format_number, pgettext, to_uppercase
from montecarlo.storage.settings import Settings
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.toolkit import text_layout, theme
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import GAP
from montecarlo.ui.views import score_panel

_ROW_HEIGHT, _INDICATOR_HEIGHT = 56, 44
_COUNTER_WIDTH, _CLOCK_WIDTH, _SCORE_WIDTH, _INDICATOR_WIDTH = 76, 88, 100, 156


class Gauge(NamedTuple):
    width: float  # In the header bar.
    height: float
    draw: Callable[[Box], None]
    is_optional: bool = False  # Left out of a header bar that is too narrow.


class Gauges:
    """The gauges of `mode`. After drawing, `clock_box` is where the time goes, if it is shown."""

    def __init__(self, canvas: Canvas, mode: Mode, settings: Settings) -> None:
        self._canvas, self._table = canvas, mode.table
        self.clock_box: Box | None = None
        self._indicators = self._list_indicators(mode)
        self._counters = self._list_counters(mode, settings)
        game, score = self._table.game, self._table.session.score
        draw_score = partial(score_panel.draw_score, canvas, game, score)
        self._progress = [
            self._make_gauge(
                "score", str(game.score_label), _SCORE_WIDTH, (game, score), draw_score
            )
        ]
        if settings.clock and mode.elapsed_seconds is not None:
            width = max(self._measure_caption(score_panel.get_clock_caption()), _CLOCK_WIDTH)
            self._progress.append(Gauge(width, _ROW_HEIGHT, self._draw_clock_caption))
        # It is the same in every mode, so that the buttons do not move.
        indicator_count = settings.odds + settings.indicator
        self.reserved_height = (
            GAP + _ROW_HEIGHT * (1 + bool(self._counters)) + _INDICATOR_HEIGHT * indicator_count
        )

    def draw_in_column(self, bounds: Box) -> None:
        rows = [self._progress, self._counters, *([gauge] for gauge in self._indicators)]
        spare_height = max(bounds.h - self.reserved_height, 0)
        gap = min(spare_height / len(rows), 2 * GAP)
        bounds = bounds.split_top(GAP + gap)[1]
        for row in filter(None, rows):
            row_box, bounds = bounds.split_top(row[0].height, gap)
            widths = [gauge.width - 2 * GAP for gauge in row]
            boxes = text_layout.split_columns(row_box, widths, widths, 0, [1] * len(row))
            for gauge, box in zip(row, boxes, strict=True):
                gauge.draw(box)

    def select_for_bar(
        self, is_acceptable: Callable[[Sequence[Gauge]], bool], width: float, *, has_message: bool
    ) -> Sequence[Gauge]:
        """Return the fullest row that `is_acceptable`, or else what a bar of `width` must show."""
        row = [*self._indicators, *self._counters, *self._progress]
        if has_message:
            required = [gauge for gauge in row if not gauge.is_optional]
            return next(filter(is_acceptable, [row, required, self._indicators]), [])
        for gauge in reversed(row.copy()):
            if gauge.is_optional and not is_acceptable(row):
                row.remove(gauge)
        while sum(gauge.width for gauge in row) > width:
            row.pop()
        return row

    def draw_in_bar(self, bounds: Box, row: Sequence[Gauge]) -> Box:
        """Draw `row` at the right end of `bounds`, and return the area left of it."""
        row_box, bounds = bounds.split_right(sum(gauge.width for gauge in row), GAP * bool(row))
        for gauge in row:
            box, row_box = row_box.split_left(gauge.width)
            gauge.draw(Box.from_center(box.center, box.w, gauge.height))
        return bounds

    def _list_counters(self, mode: Mode, settings: Settings) -> list[Gauge]:
        table = self._table
        if not table.game.shows_move_count or table.game.is_self_playing:
            return []
        points = [
            # Translators: Above a number beside the table: about 8 letters.
            ("points", pgettext("counter", "Points"), table.points),
            # Translators: The points of all games together. About 8 letters.
            ("total", pgettext("counter", "Total"), mode.running_total),
        ]
        return [
            *(
                self._make_counter(key, name, value)._replace(is_optional=False)
                for key, name, value in points
                if settings.points and value is not None
            ),
            # Translators: Above the number of moves made: about 8 letters.
            self._make_counter("moves", pgettext("counter", "Moves"), table.session.cursor),
        ]

    def _list_indicators(self, mode: Mode) -> list[Gauge]:
        canvas, table, hint_controller = self._canvas, self._table, mode.hint_controller
        drawers: list[tuple[float, Callable[[Box], None]]] = []
        if hint_controller.shows_win_probability:
            width = score_panel.measure_probability_width(canvas)
            drawers.append(
                (width, lambda box: score_panel.draw_win_probability(canvas, box, table))
            )
        if hint_controller.shows_solvability_indicator:
            solvability = hint_controller.solvability_check.solvability
            width = score_panel.measure_solvability_width(canvas, table)
            drawers.append(
                (width, lambda box: score_panel.draw_solvability(canvas, box, table, solvability))
            )
        return [
            Gauge(max(width + GAP, _INDICATOR_WIDTH), _INDICATOR_HEIGHT, draw)
            for width, draw in drawers
        ]

    def _make_counter(self, key: str, name: str, value: int) -> Gauge:
        draw = partial(score_panel.draw_counter, self._canvas, name, format_number(value))
        return self._make_gauge(key, name, _COUNTER_WIDTH, value, draw)

    def _make_gauge(
        self, key: str, caption: str, min_width: float, value: Hashable, draw: Callable[[Box], None]
    ) -> Gauge:
        """Return an optional gauge that fits `caption`, and is redrawn only if `value` changes."""
        canvas = self._canvas
        return Gauge(
            max(min_width, self._measure_caption(caption)),
            _ROW_HEIGHT,
            lambda box: canvas.draw_cached(key, (box, caption, value), partial(draw, box)),
            is_optional=True,
        )

    def _measure_caption(self, caption: str) -> float:
        return self._canvas.measure_text_width(to_uppercase(caption), theme.CAPTION) + 2 * GAP

    def _draw_clock_caption(self, box: Box) -> None:
        self.clock_box = score_panel.draw_clock_caption(self._canvas, box)
