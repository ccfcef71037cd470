"""The statistics dialog's progress page: the diagnosis, and win rates against two baselines."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from montecarlo import analysis, training
from montecarlo.analysis import Difficulty
from montecarlo.engine.game import Game
from montecarlo.i18n import format_date, format_percentage, gettext, ngettext, pgettext
from montecarlo.storage import statistics, training_progress
from montecarlo.storage.attempts import Ending
from montecarlo.storage.statistics import Result
from montecarlo.storage.store import Store
from montecarlo.training import BaselineWinRates, Theme, Weakness
from montecarlo.ui.dialogs import statistics_diagnosis
from montecarlo.ui.dialogs.statistic_tiles import draw_tiles
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.toolkit import rendering, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, RIGHT, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, IVORY, MUTED, SKY, with_opacity

_WINDOW_SIZE, _MAX_CHART_GAMES = 20, 200
_MIN_CHART_HEIGHT = 240
_WIN_RATE_STROKE = f'stroke-width="2.6" {rendering.format_svg_color("stroke", BRASS)}'
_ACCURACY_STROKE = (
    f'stroke-width="2" stroke-dasharray="1.5 4.5" {rendering.format_svg_color("stroke", SKY)}'
)


class TrendPage:
    def __init__(
        self, game: Game, store: Store, progress: Progress, open_theme: Callable[[Theme], None]
    ) -> None:
        self._game, self._store, self._progress = game, store, progress
        self._open_theme, self._version = open_theme, -1

    def measure_min_height(self, canvas: Canvas, width: float) -> float:
        """Reload any changed results, and return the height that `draw_page` needs."""
        if self._version != self._progress.version:
            self._version = self._progress.version
            query = partial(
                statistics.read_latest_counted, game_id=self._game.id, count=_MAX_CHART_GAMES
            )
            self._results = self._store.read(query) or []
            self._weaknesses = self._find_weaknesses()
        if not self._results:
            return 0
        return canvas.measure_flow_height(self._draw_figures, width) + _MIN_CHART_HEIGHT

    def draw_page(self, canvas: Canvas, bounds: Box) -> None:
        if not self._results:
            canvas.draw_text(
                gettext("Finish a game, and it will show here."), bounds, color=MUTED, align=CENTER
            )
            return
        baseline = self._compute_baseline(self._results[-_WINDOW_SIZE:])
        self._draw_chart(canvas, self._draw_figures(canvas, bounds), baseline)

    def _draw_figures(self, canvas: Canvas, bounds: Box) -> Box:
        """Draw the diagnosis and the tiles, and return the area below them."""
        if training.has_diagnosis(self._game):
            bounds = statistics_diagnosis.draw_diagnosis(
                canvas, bounds, self._weaknesses, self._open_theme
            )
        results = self._results[-_WINDOW_SIZE:]
        tiles = [
            (name, "–" if fraction is None else format_percentage(fraction), description)
            for name, fraction, description in self._list_tiles(
                results, self._compute_baseline(results)
            )
        ]
        return draw_tiles(canvas, bounds, tiles, len(tiles), min_height=0)

    def _list_tiles(
        self, results: Sequence[Result], baseline: BaselineWinRates | None
    ) -> list[tuple[str, float | None, str]]:
        """Return (name, fraction, description) for each statistic of `results`."""
        # Translators: The last of three lines: "You won", a percentage, and this.
        games_text = gettext("of your one game")
        if len(results) > 1:
            # Translators: The last of three lines: "You won", a percentage, and this.
            games_text = ngettext(
                "of your last {count} game", "of your last {count} games", len(results)
            )
        tiles = [(pgettext("statistic", "You won"), _compute_win_rate(results), games_text)]
        if baseline:
            # Translators: Under a win rate to compare with the player's.
            description = gettext("on deals like yours")
            tiles += [
                # Translators: Above the win rate of a player who takes every pair.
                (pgettext("statistic", "Taking all pairs"), baseline.greedy, description),
                # Translators: Above the win rate of a player who follows every hint.
                (pgettext("statistic", "Following hints"), baseline.hinted, description),
            ]
        if analysis.has_turn_evaluation(self._game):
            name, accuracy = pgettext("statistic", "Accuracy"), _compute_mean_accuracy(results)
            # Translators: Under the player's accuracy.
            tiles.append((name, accuracy, gettext("in finished games")))
        return tiles

    def _find_weaknesses(self) -> list[Weakness] | None:
        """Return the diagnosis of the recent results, or None if none has been reviewed."""
        query = partial(training_progress.read_theme_costs, results=self._results)
        games = self._store.read(query)
        return training.find_weaknesses(games) if games else None

    def _compute_baseline(self, results: Sequence[Result]) -> BaselineWinRates | None:
        """Return the mean baseline win rates for the grades of `results`, or None if unmeasured.

        The grade "" marks an unwinnable deal, and None one that is not graded yet.
        """
        winnable_baseline = training.get_baseline_win_rates(self._game, Difficulty.WINNABLE)
        if not winnable_baseline:
            return None
        baselines_by_grade = {
            str(grade): training.get_baseline_win_rates(self._game, grade) for grade in Difficulty
        }
        baselines_by_grade[""] = BaselineWinRates(0, 0)
        baselines = [
            winnable_baseline
            if result.grade is None
            else baselines_by_grade[result.grade] or winnable_baseline
            for result in results
        ]
        return BaselineWinRates(*map(fmean, zip(*baselines, strict=True)))

    def _draw_chart(self, canvas: Canvas, bounds: Box, baseline: BaselineWinRates | None) -> None:
        results = self._results
        windows = [results[max(end - _WINDOW_SIZE, 0) : end] for end in range(1, len(results) + 1)]
        series = [(pgettext("legend", "Won"), _WIN_RATE_STROKE, [*map(_compute_win_rate, windows)])]
        if analysis.has_turn_evaluation(self._game):
            name = pgettext("statistic", "Accuracy")
            series.append((name, _ACCURACY_STROKE, [*map(_compute_mean_accuracy, windows)]))
        header, bounds = bounds.split_top(30, 2)
        caption = ngettext(
            "Running average of up to {count} game",
            "Running average of up to {count} games",
            _WINDOW_SIZE,
        )
        for name, stroke, _ in reversed(series):
            label_box, header = header.split_right(
                canvas.measure_text_width(name, theme.SMALL) + 1, 6
            )
            sample_box, header = header.split_right(24, 16)
            canvas.draw_text(name, label_box, theme.SMALL, MUTED, RIGHT, accessible=False)
            canvas.draw_svg(sample_box, _format_line(f"M2 {sample_box.h / 2}H22", stroke))
        widgets.draw_caption(canvas, caption, header)
        canvas.draw_box(bounds, with_opacity(BLACK, 0.22))
        dates_box, plot_box = bounds.inset(14, 12).split_bottom(20, 6)
        # Translators: Short for "Taking all pairs" and "Following hints": about 9 letters.
        baseline_names = pgettext("legend", "All pairs"), pgettext("legend", "Hints")
        names_width = max(canvas.measure_text_width(name, theme.SMALL) for name in baseline_names)
        names_box, plot_box = plot_box.split_right(names_width * bool(baseline), 6)
        axis_box, plot_box = plot_box.split_left(44, 8)
        for fraction in (0, 0.25, 0.5, 0.75, 1):
            y = plot_box.bottom - fraction * plot_box.h
            canvas.fill_box(Box(plot_box.x, y, plot_box.w, 1), with_opacity(IVORY, 0.1))
            label_box = axis_box._replace(y=y - 9, h=18)
            canvas.draw_text(
                format_percentage(fraction), label_box, theme.SMALL, MUTED, RIGHT, accessible=False
            )
        for name, fraction in zip(baseline_names, baseline or (), strict=False):
            y = plot_box.bottom - fraction * plot_box.h
            canvas.fill_box(Box(plot_box.x, y, plot_box.w, 1.5), with_opacity(IVORY, 0.55))
            canvas.draw_text(name, names_box._replace(y=y - 9, h=18), theme.SMALL, accessible=False)
        for index, (name, stroke, fractions) in enumerate(series):
            _draw_series(canvas, plot_box, index, name, stroke, fractions)
        dates_box = dates_box._replace(x=plot_box.x, w=plot_box.w)
        for result, align in ((results[0], 0), (results[-1], RIGHT)):
            date_text = format_date(result.finished)
            canvas.draw_text(date_text, dates_box, theme.SMALL, MUTED, align, accessible=False)


def _compute_win_rate(results: Sequence[Result]) -> float | None:
    return fmean(result.ending is Ending.WON for result in results)


def _compute_mean_accuracy(results: Sequence[Result]) -> float | None:
    finished_results = (result for result in results if result.ending is not Ending.ABANDONED)
    accuracies = [result.accuracy for result in finished_results if result.accuracy is not None]
    return fmean(accuracies) if accuracies else None


def _draw_series(
    canvas: Canvas,
    plot_box: Box,
    series_index: int,
    name: str,
    stroke: str,
    fractions: list[float | None],
) -> None:
    fractions_by_index = {
        index: fraction for index, fraction in enumerate(fractions) if fraction is not None
    }
    if not fractions_by_index:
        return
    first = fractions_by_index[min(fractions_by_index)]
    last = fractions_by_index[max(fractions_by_index)]
    # Translators: Spoken for a line of the chart: its name, and its first and last percentages.
    description = gettext(
        "{name}: from {first} to {last}",
        name=name,
        first=format_percentage(first),
        last=format_percentage(last),
    )
    # The position of accessible text is its key, so each series needs its own.
    canvas.add_accessible_text(description, plot_box.move_by(0, 2 * series_index))
    step = plot_box.w / max(len(fractions) - 1, 1)
    points = [
        f"{4 + i * step:.1f} {4 + (1 - fraction) * plot_box.h:.1f}"
        for i, fraction in fractions_by_index.items()
    ]
    canvas.draw_svg(plot_box.inset(-4), _format_line(f"M{'L'.join(points)}h0.5", stroke))


def _format_line(path: str, stroke: str) -> str:
    return f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round" {stroke}/>'
