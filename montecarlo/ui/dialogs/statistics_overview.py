"""The statistics dialog's table of all the games played, with their totals."""

from collections.abc import Callable, Mapping
from functools import partial

from montecarlo.engine.game import Game
from montecarlo.games import GAMES
from montecarlo.i18n import (
    format_labeled_value,
    format_number,
    format_percentage,
    gettext,
    join_sentences,
    lazy_pgettext,
    pgettext,
)
from montecarlo.storage import statistics
from montecarlo.storage.statistics import Summary
from montecarlo.storage.store import Store
from montecarlo.ui.dialogs.statistics_summary import format_time
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, LEFT, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, IVORY, MUTED, Color

_ROW_HEIGHT, _ROW_GAP = 38, 5
# Column key: (heading, relative width).
_COLUMNS = {
    "game": (lazy_pgettext("column heading", "Game"), 232),
    # Translators: The number of games played. These columns are narrow: about 10 letters.
    "played": (lazy_pgettext("column heading", "Played"), 72),
    # Translators: The number of games won.
    "won": (lazy_pgettext("column heading", "Won"), 66),
    "rate": (lazy_pgettext("column heading", "Win rate"), 76),
    # Translators: The number of wins in a row.
    "streak": (lazy_pgettext("column heading", "Streak"), 62),
    "score": (lazy_pgettext("column heading", "Best score"), 92),
    "time": (lazy_pgettext("column heading", "Best time"), 84),
}


class OverviewPage:
    def __init__(self, store: Store, dialog: Dialog, open_game: Callable[[Game], None]) -> None:
        """`dialog` owns the scroll area. `open_game` receives the game of a chosen row."""
        self._dialog, self._open_game = dialog, open_game
        all_summaries = store.read(statistics.read_all_summaries) or {}
        summaries = {
            GAMES[game_id]: summary
            for game_id, summary in all_summaries.items()
            if game_id in GAMES  # A newer release may have stored other games.
        }
        self._rows = {game: _format_row(game, summary) for game, summary in summaries.items()}
        self._played_count = sum(summary.played for summary in summaries.values())
        self._won_count = sum(summary.won for summary in summaries.values())

    def draw_page(self, canvas: Canvas, bounds: Box) -> None:
        if not self._rows:
            canvas.draw_text(
                gettext("Finish a game, and it will show here."), bounds, color=MUTED, align=CENTER
            )
            return
        header, bounds = bounds.split_top(30)
        headings = {key: str(heading) for key, (heading, _) in _COLUMNS.items()}
        # Translators: The last row, which sums all the games.
        total_label = pgettext("row heading", "Total")
        totals = {"game": total_label, **_format_counts(self._played_count, self._won_count)}
        columns = [
            [(heading, theme.SMALL)]
            + [(cells.get(key, ""), theme.BODY) for cells in (*self._rows.values(), totals)]
            for key, heading in headings.items()
        ]
        shares = [share for _, share in _COLUMNS.values()]
        self._column_boxes = text_layout.split_table_row(
            canvas, header.inset(12, 0), columns, shares, 6
        )
        self._draw_cells(canvas, header, headings, BRASS, theme.SMALL)
        content_height = len(self._rows) * (_ROW_HEIGHT + _ROW_GAP) + _ROW_GAP
        viewport, footer = bounds.split_top(min(content_height, bounds.h - _ROW_HEIGHT))
        with self._dialog.open_scroll_area(canvas, viewport, content_height) as content_box:
            remaining = content_box.split_top(_ROW_GAP)[1]
            for game in self._rows:
                row, remaining = remaining.split_top(_ROW_HEIGHT, _ROW_GAP)
                self._draw_row(canvas, row, game, viewport)
        totals_box = footer._replace(h=_ROW_HEIGHT)
        canvas.add_accessible_text(_describe_row(totals), totals_box)
        self._draw_cells(canvas, totals_box, totals, BRASS, theme.LABEL)

    def _draw_row(self, canvas: Canvas, row: Box, game: Game, viewport: Box) -> None:
        cells, action = self._rows[game], partial(self._open_game, game)
        control = Control(
            f"game: {game.id}", ControlRole.BUTTON, row, _describe_row(cells), action, group="games"
        )
        if row.get_overlap_area(viewport):
            widgets.draw_control(canvas, control, ButtonStyle.PLAIN)
            self._draw_cells(canvas, row, cells, IVORY, theme.BODY)
        else:
            canvas.add_control(control)

    def _draw_cells(
        self,
        canvas: Canvas,
        row: Box,
        cells: Mapping[str, str],
        color: Color,
        style: theme.TextStyle,
    ) -> None:
        for key, column in zip(_COLUMNS, self._column_boxes, strict=True):
            box, align = column._replace(y=row.y, h=row.h), LEFT if key == "game" else RIGHT
            text_layout.draw_label(canvas, box, cells.get(key, ""), style, color, align)


def _format_counts(played_count: int, won_count: int) -> dict[str, str]:
    return {
        "played": format_number(played_count),
        "won": format_number(won_count),
        "rate": format_percentage(won_count / played_count),
    }


def _format_row(game: Game, summary: Summary) -> dict[str, str]:
    """Return the text of each cell that has a value, by column key."""
    cells = {
        "game": game.title,
        **_format_counts(summary.played, summary.won),
        "streak": format_number(summary.streak),
    }
    # A game that cannot be lost is played for its score. Any other's is the same in every win.
    best_score = summary.best_points if game.can_lose else summary.best_score
    if best_score is not None:
        cells["score"] = format_number(best_score)
    if summary.best_seconds is not None:
        cells["time"] = format_time(summary.best_seconds)
    return cells


def _describe_row(cells: Mapping[str, str]) -> str:
    """Return the row's name, and then each value with its heading, for a screen reader."""
    texts = (
        text if key == "game" else format_labeled_value(_COLUMNS[key][0], text)
        for key, text in cells.items()
    )
    return join_sentences(*map(formatting.format_sentence, texts))
