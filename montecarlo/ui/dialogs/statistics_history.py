"""The statistics dialog's list of finished games."""

from collections.abc import Callable
from functools import partial

from montecarlo.analysis import Difficulty, has_grades
from montecarlo.engine.game import Game
from montecarlo.i18n import (
    format_date,
    format_number,
    gettext,
    join_items,
    lazy_pgettext,
    pgettext,
    to_uppercase,
)
from montecarlo.storage import statistics
from montecarlo.storage.attempts import Ending
from montecarlo.storage.statistics import Result
from montecarlo.storage.store import Store
from montecarlo.ui.dialogs import statistics_summary
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, LEFT, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import Button
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, GAP, IVORY, MUTED, with_opacity

_MAX_ROW_COUNT, _MIN_ROW_HEIGHT, _ROW_GAP = 10, 36, 4
_BUTTONS_WIDTH, _ICON_BUTTONS_WIDTH = 178, 80
# (key, relative width, alignment)
_COLUMNS = [
    ("date", 92, LEFT),
    ("deal", 126, LEFT),
    ("grade", 62, LEFT),
    ("moves", 64, LEFT),
    ("result", 96, LEFT),
    ("score", 60, RIGHT),
    ("time", 52, RIGHT),
]
_ENDING_LABELS = {
    # Translators: How a game ended, in a narrow column: about 13 letters.
    Ending.WON: lazy_pgettext("game result", "Won"),
    Ending.LOST: lazy_pgettext("game result", "Lost"),
    Ending.ABANDONED: lazy_pgettext("game result", "Given up"),
}
# Translators: Won without hints or undo. About 13 letters.
_UNAIDED_WIN_LABEL = lazy_pgettext("game result", "Won unaided")
_COACHED_ENDING_LABELS = {
    # Translators: The coach played the game in the player's place. About 13 letters.
    Ending.WON: lazy_pgettext("game result", "Coach won"),
    Ending.LOST: lazy_pgettext("game result", "Coach lost"),
    Ending.ABANDONED: lazy_pgettext("game result", "Coach played"),
}


class HistoryPage:
    def __init__(
        self,
        game: Game,
        store: Store,
        progress: Progress,
        open_result: Callable[[Result, bool], None],
    ) -> None:
        """`open_result` reviews a result if its second argument is true, else restarts it."""
        self._game, self._store, self._open_result = game, store, open_result
        self._progress = progress
        self._headings = {
            "date": pgettext("column heading", "Date"),
            # Translators: A noun: which deal was played.
            "deal": pgettext("column heading", "Deal"),
            "result": pgettext("column heading", "Result"),
            # Translators: The duration of a game. About 6 letters.
            "time": pgettext("column heading", "Time"),
            # Translators: The deal's difficulty. About 7 letters.
            "grade": pgettext("column heading", "Grade"),
            # Translators: The number of moves. About 7 letters.
            "moves": pgettext("column heading", "Moves"),
            # Translators: About 7 letters.
            "score": pgettext("column heading", "Points")
            if game.has_points
            # Translators: How far the game got, such as the cards cleared. About 7 letters.
            else pgettext("column heading", "Score"),
        }
        is_shown = {"grade": has_grades(game), "moves": game.shows_move_count}
        self._columns = [column for column in _COLUMNS if is_shown.get(column[0], True)]
        self._result_count = store.read(partial(statistics.count_results, game_id=game.id)) or 0
        self._row_count = _MAX_ROW_COUNT
        self._load_page(0)

    def _load_page(self, offset: int) -> None:
        self._offset = offset = max(min(offset, self._result_count - self._row_count), 0)
        query = partial(
            statistics.read_history, game_id=self._game.id, offset=offset, count=self._row_count
        )
        self._results, self._version = self._store.read(query) or [], self._progress.version
        if has_grades(self._game):
            self._progress.request_grades(self._results)

    def scroll_by(self, notches: float) -> None:
        self._load_page(self._offset + round(2 * notches))

    def draw_page(self, canvas: Canvas, bounds: Box) -> None:
        footer, rows_box = bounds.split_bottom(38, 10)
        header, rows_box = rows_box.split_top(30)
        row_count = min(int(rows_box.h / (_MIN_ROW_HEIGHT + _ROW_GAP)), _MAX_ROW_COUNT)
        if (self._version, self._row_count) != (self._progress.version, row_count):
            self._row_count = row_count
            self._load_page(self._offset)
        if not self._results:
            canvas.draw_text(
                gettext("Games that you finish or leave will be listed here."),
                bounds,
                color=MUTED,
                align=CENTER,
            )
            return
        self._draw_table(canvas, header, rows_box.split_rows(row_count, _ROW_GAP))
        # Translators: They page through the list of games.
        newer_label, older_label = pgettext("button", "Newer"), pgettext("button", "Older")
        newer_box, range_box, older_box = footer.split_columns(3, GAP)
        offset, result_count = self._offset, self._result_count
        end_offset = offset + len(self._results)
        widgets.draw_button(
            canvas,
            newer_box,
            Button(
                "newer",
                newer_label,
                partial(self._load_page, offset - row_count) if offset else None,
            ),
        )
        canvas.draw_text(
            # Translators: The rows that are shown, such as "11–20 of 57".
            gettext(
                "{first}–{last} of {total}",
                first=format_number(offset + 1),
                last=format_number(end_offset),
                total=format_number(result_count),
            ),
            range_box,
            theme.SMALL,
            MUTED,
            CENTER,
        )
        widgets.draw_button(
            canvas,
            older_box,
            Button(
                "older",
                older_label,
                partial(self._load_page, end_offset) if end_offset < result_count else None,
            ),
        )

    def _draw_table(self, canvas: Canvas, header: Box, rows: list[Box]) -> None:
        """Draw the results. The buttons become icons if the columns need their width."""
        table = [self._list_cells(result) for result in self._results]
        headings = [self._headings[key] for key, *_ in self._columns]
        columns = [
            [(to_uppercase(heading), theme.CAPTION), *((text, theme.SMALL) for text, _ in cells)]
            for heading, *cells in zip(headings, *table, strict=True)
        ]
        bounds = header.inset(9, 0).move_by(3, 0)
        text_width = sum(
            max(canvas.measure_text_width(*cell) for cell in cells) for cells in columns
        )
        label_width = sum(
            widgets.measure_button_width(canvas, item) for item in self._make_buttons(0)
        )
        has_labels = max(label_width, _BUTTONS_WIDTH) + text_width + 2 * len(columns) <= bounds.w
        buttons_box, bounds = bounds.split_right(
            max(label_width, _BUTTONS_WIDTH) if has_labels else _ICON_BUTTONS_WIDTH, GAP
        )
        shares = [share for _, share, _ in self._columns]
        boxes = text_layout.split_table_row(canvas, bounds, columns, shares, 6)
        for heading, box, (*_, align) in zip(headings, boxes, self._columns, strict=True):
            widgets.draw_caption(canvas, heading, box, align)
        for index, (cells, row) in enumerate(zip(table, rows, strict=False)):
            canvas.draw_box(row, with_opacity(BLACK, 0.22))
            canvas.add_accessible_text(join_items(text for text, _ in cells), row)
            for (text, color), box, (*_, align) in zip(cells, boxes, self._columns, strict=True):
                text_layout.draw_label(
                    canvas, box._replace(y=row.y, h=row.h), text, theme.SMALL, color, align
                )
            box, buttons = (
                buttons_box._replace(y=row.center[1] - 16, h=32),
                self._make_buttons(index),
            )
            if has_labels:
                widgets.draw_button_row(canvas, box, buttons)
                continue
            for button, icon, half in zip(
                buttons, ("solve", "restart"), box.split_columns(2, 4), strict=True
            ):
                button = button._replace(icon=icon, tooltip=button.label)
                widgets.draw_button(canvas, half, button, stacked_label="")

    def _list_cells(self, result: Result) -> list[tuple[str, theme.Color]]:
        is_won = result.ending is Ending.WON
        ending_label = (
            _UNAIDED_WIN_LABEL if is_won and result.unaided else _ENDING_LABELS[result.ending]
        )
        if result.coached:
            ending_label = _COACHED_ENDING_LABELS[result.ending]
        score = result.points if self._game.has_points else result.score
        grade = str(formatting.DIFFICULTY_LABELS[Difficulty(result.grade)]) if result.grade else ""
        cells_by_key = {
            "date": (format_date(result.finished), MUTED),
            "deal": (_format_deal(result), IVORY),
            "grade": (grade, MUTED),
            "moves": (statistics_summary.format_optional_number(result.moves), MUTED),
            "result": (
                str(ending_label),
                (BRASS if is_won else IVORY) if result.counted else MUTED,
            ),
            "score": (statistics_summary.format_optional_number(score), IVORY),
            "time": (statistics_summary.format_time(result.seconds), MUTED),
        }
        return [cells_by_key[key] for key, *_ in self._columns]

    def _make_buttons(self, index: int) -> list[Button]:
        open_result = partial(self._open_result, self._results[index])
        # Translators: Opens the analysis of a finished game. Space is tight.
        review_label = pgettext("button", "Review")
        # Translators: Plays the same deal again. Space is tight.
        again_label = pgettext("button", "Play again")
        return [
            Button(f"review {index}", review_label, partial(open_result, True)),
            Button(f"again {index}", again_label, partial(open_result, False)),
        ]


def _format_deal(result: Result) -> str:
    if result.daily:
        # Translators: Short for the daily deal of that date, in a narrow column.
        return gettext("Daily, {date}", date=format_date(result.daily))
    return formatting.format_deal_name(result.deal, None)
