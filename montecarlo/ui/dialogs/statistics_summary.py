"""The statistics dialog's summary page: labeled totals, and a chart of recent days."""

from collections.abc import Callable
from functools import partial
from math import ceil

from montecarlo.engine.game import Game
from montecarlo.i18n import (
    format_day,
    format_number,
    format_percentage,
    format_spoken_day,
    gettext,
    lazy_gettext,
    pgettext,
)
from montecarlo.storage import statistics
from montecarlo.storage.statistics import DayTotals, Summary
from montecarlo.storage.store import Store, Write
from montecarlo.ui.dialogs.statistic_tiles import draw_tiles
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import Action, Button
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, GAP, IVORY, MUTED, TRANSPARENT, with_opacity

_CHART_DAY_COUNT = 12
_MIN_CHART_HEIGHT, _FOOTER_HEIGHT, _FOOTER_GAP = 134, 38, 12
_RESET_QUESTION = lazy_gettext("Start these figures again from nothing? The history is kept.")


class SummaryPage:
    def __init__(self, game: Game, store: Store, messages: Messages, on_reset: Action) -> None:
        self._game, self._store, self._messages = game, store, messages
        self._on_reset = on_reset
        self._load_statistics()

    def _load_statistics(self) -> None:
        read, game_id = self._store.read, self._game.id
        self._is_confirming_reset = False
        self._excluded_count = read(partial(statistics.count_reset_results, game_id=game_id)) or 0
        self._summary = read(partial(statistics.read_summary, game_id=game_id)) or Summary()
        self._days = (
            read(partial(statistics.read_recent_days, game_id=game_id, count=_CHART_DAY_COUNT))
            or []
        )

    def measure_min_height(self, canvas: Canvas, width: float) -> float:
        tiles_height = canvas.measure_flow_height(self._draw_tiles, width)
        return tiles_height + _MIN_CHART_HEIGHT + _FOOTER_GAP + _FOOTER_HEIGHT

    def _draw_tiles(self, canvas: Canvas, bounds: Box) -> Box:
        tiles = _list_tiles(self._game, self._summary)
        column_count = max(ceil(len(tiles) / 2), 4)
        return draw_tiles(canvas, bounds, tiles, column_count, min_height=118).split_top(6)[1]

    def draw_page(self, canvas: Canvas, bounds: Box) -> None:
        footer, bounds = bounds.split_bottom(_FOOTER_HEIGHT, _FOOTER_GAP)
        _draw_chart(canvas, self._draw_tiles(canvas, bounds), self._days)
        text, buttons = self._get_reset_controls()
        width = sum(widgets.measure_button_width(canvas, button) + 2 * GAP for button in buttons)
        row, footer = footer.split_right(min(width, footer.w * 0.56), GAP)
        widgets.draw_button_row(canvas, row, buttons)
        color = IVORY if self._is_confirming_reset else MUTED
        text_layout.draw_label(canvas, footer, text, theme.SMALL, color, accessible=True)

    def _get_reset_controls(self) -> tuple[str, list[Button]]:
        """Return the footer's (text, buttons).

        The button that declines a reset has the key and position of the one that requested it.
        """
        if self._is_confirming_reset:
            return str(_RESET_QUESTION), [
                Button(
                    "confirm",
                    pgettext("button", "Reset"),
                    partial(self._apply_change, statistics.make_reset_write),
                ),
                Button(
                    "reset",
                    # Translators: "Them" are the figures of the statistics.
                    pgettext("button", "Keep them"),
                    partial(self._set_confirming_reset, False),
                ),
            ]
        request_reset = partial(self._set_confirming_reset, True) if self._summary.played else None
        buttons = [Button("reset", pgettext("button", "Reset the figures"), request_reset)]
        if not self._excluded_count:
            return "", buttons
        restore_button = Button(
            "restore",
            # Translators: "Them" are the games that a reset left out of the statistics.
            pgettext("button", "Count them again"),
            partial(self._apply_change, statistics.make_undo_reset_write),
        )
        text = gettext(
            "Earlier games left out by a reset: {number}",
            number=format_number(self._excluded_count),
        )
        return text, [restore_button, *buttons]

    def _set_confirming_reset(self, is_confirming: bool) -> None:
        self._is_confirming_reset = is_confirming
        self._messages.announce_text(str(_RESET_QUESTION) * is_confirming)

    def _apply_change(self, make_write: Callable[[str], Write]) -> None:
        self._store.write(make_write(self._game.id))
        self._on_reset()
        self._load_statistics()


def format_time(seconds: float | None) -> str:
    return "–" if seconds is None else formatting.format_duration(seconds)


def format_optional_number(number: int | None) -> str:
    return "–" if number is None else format_number(number)


def _list_tiles(game: Game, summary: Summary) -> list[tuple[str, str, str]]:
    """Return (name, value, description) for each statistic of `game`."""
    # Translators: No game has been won yet.
    win_rate_text = gettext("none yet")
    if summary.played:
        percentage = format_percentage(summary.won / summary.played)
        # Translators: Under the number of games won. "Those" are games.
        win_rate_text = gettext("{percentage} of those played", percentage=percentage)
    best_score_label = pgettext("statistic", "Best score")
    if game.has_points:  # "Score" could be confused with points.
        # Translators: The most cards cleared in one game.
        best_score_label = pgettext("statistic", "Furthest")
    # Translators: Under the best time, and under the fewest moves.
    win_text = gettext("to win a deal")
    tiles = [
        (
            # Translators: The number of games. Each statistic's name has about 13 letters.
            pgettext("statistic", "Played"),
            format_number(summary.played),
            # Translators: Says which games count as played.
            gettext("won, lost or given up after a move"),
        ),
        # Translators: The number of games.
        (pgettext("statistic", "Won"), format_number(summary.won), win_rate_text),
        (
            pgettext("statistic", "Unaided wins"),
            format_number(summary.unaided),
            gettext("at the first try, with no help or undo"),
        ),
        (
            best_score_label,
            format_optional_number(summary.best_score),
            # Translators: Under the best score. {maximum} is the highest possible score.
            gettext("in one deal, out of {maximum}", maximum=game.max_score),
        ),
        (
            pgettext("statistic", "Streak"),
            format_number(summary.streak),
            gettext("wins in a row, up to now"),
        ),
        (
            pgettext("statistic", "Best streak"),
            format_number(summary.best_streak),
            gettext("most wins in a row"),
        ),
        (pgettext("statistic", "Best time"), format_time(summary.best_seconds), win_text),
        (
            pgettext("statistic", "Median time"),
            format_time(summary.median_seconds),
            # Translators: Under the median time: only wins count, timed from the first move.
            gettext("of the wins, from the first move"),
        ),
    ]
    if game.shows_move_count and not game.is_self_playing:
        fewest_moves = format_optional_number(summary.fewest_moves)
        tiles.append((pgettext("statistic", "Fewest moves"), fewest_moves, win_text))
    if game.has_points:
        best_points, all_points = map(
            format_optional_number, (summary.best_points, summary.all_points)
        )
        tiles += [
            (pgettext("statistic", "Best points"), best_points, gettext("in one deal")),
            (pgettext("statistic", "All points"), all_points, gettext("of all games together")),
        ]
    return tiles


def _draw_chart(canvas: Canvas, bounds: Box, days: list[DayTotals]) -> None:
    header, bounds = bounds.split_top(30, 2)
    # Translators: Games, in a chart's legend.
    legend = (pgettext("legend", "Not won"), False), (pgettext("legend", "Won"), True)
    for text, is_won in legend:
        label_box, header = header.split_right(canvas.measure_text_width(text, theme.SMALL), 6)
        swatch, header = header.split_right(14, 16)
        canvas.draw_text(text, label_box, theme.SMALL, MUTED, RIGHT, accessible=False)
        _draw_bar(canvas, swatch.inset(0, 8), is_won=is_won)
    widgets.draw_caption(canvas, gettext("The last days that you played"), header)
    canvas.draw_box(bounds, with_opacity(BLACK, 0.22))
    if not days:
        canvas.draw_text(
            gettext("Finish a game, and it will show here."), bounds, color=MUTED, align=CENTER
        )
        return
    bounds = bounds.inset(12, 8)
    dates_height = 5 + max(
        text_layout.measure_label_height(
            canvas, format_day(day), bounds.w / _CHART_DAY_COUNT - 2, theme.SMALL
        )
        for day, _, _ in days
    )
    dates_box, plot_box = bounds.split_bottom(dates_height, 2)
    height_per_game = (plot_box.h - 24) / max(4, *(day.played for day in days))
    canvas.fill_box(plot_box.split_bottom(1)[0].move_by(0, 1), with_opacity(IVORY, 0.3))
    for (day, game_count, win_count), column, label_box in zip(
        days,
        plot_box.split_columns(_CHART_DAY_COUNT),
        dates_box.split_columns(_CHART_DAY_COUNT),
        strict=False,
    ):
        wins_bar, remaining = column.inset(column.w * 0.2, 0).split_bottom(
            win_count * height_per_game
        )
        losses_bar, remaining = remaining.split_bottom((game_count - win_count) * height_per_game)
        for bar, is_won in ((wins_bar, True), (losses_bar, False)):
            if bar.h:
                _draw_bar(canvas, bar, is_won=is_won)
        count_box = remaining.split_bottom(22)[0].inset(-column.w * 0.2, 0)
        # Translators: Spoken for a bar of the chart: the games won, of those played that day.
        description = gettext(
            "{day}: won {won} of {played}",
            day=format_spoken_day(day),
            won=win_count,
            played=game_count,
        )
        canvas.add_accessible_text(description, column)
        canvas.draw_text(
            f"{win_count}/{game_count}", count_box, theme.SMALL, align=CENTER, accessible=False
        )
        text_layout.draw_label(
            canvas, label_box.inset(1, 0), format_day(day), theme.SMALL, MUTED, CENTER
        )


def _draw_bar(canvas: Canvas, box: Box, *, is_won: bool) -> None:
    """Draw a filled bar for wins or a hollow one otherwise, so color is not the only cue."""
    canvas.draw_box(box, BRASS if is_won else TRANSPARENT, BRASS if is_won else MUTED, radius=1.5)
