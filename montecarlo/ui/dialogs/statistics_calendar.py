"""The statistics dialog's calendar of daily deals."""

import calendar
from datetime import date, timedelta
from functools import partial

from montecarlo.engine.game import Game
from montecarlo.i18n import (
    format_month,
    format_spoken_day,
    get_weekday_names,
    gettext,
    join_items,
    ngettext,
    pgettext,
)
from montecarlo.storage import statistics
from montecarlo.storage.store import Store
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, GAP, IVORY, MUTED

_MIN_TWO_LINE_HEIGHT = 46


class CalendarPage:
    def __init__(self, game: Game, store: Store, game_manager: GameManager, streak: int) -> None:
        self._game = game
        self._store = store
        self._game_manager = game_manager
        self._streak = streak
        self._show_month(date.today())

    def _show_month(self, day: date) -> None:
        self._month = day.replace(day=1)
        query = partial(statistics.read_daily_outcomes, game_id=self._game.id, month=self._month)
        started_days = dict.fromkeys(self._game_manager.get_started_days(self._game), False)
        self._won_by_day = started_days | (self._store.read(query) or {})

    def draw_page(self, canvas: Canvas, bounds: Box) -> None:
        month, today = self._month, date.today()
        header, bounds = bounds.split_top(38, 6)
        previous_box, month_box, next_box = header.split_columns(3, GAP)
        # Translators: They show the previous and the next month.
        earlier_label, later_label = pgettext("button", "Earlier"), pgettext("button", "Later")
        next_month = month + timedelta(days=31)
        show_next_month = (
            partial(self._show_month, next_month) if next_month.replace(day=1) <= today else None
        )
        widgets.draw_button(
            canvas,
            previous_box,
            Button("earlier", earlier_label, partial(self._show_month, month - timedelta(days=1))),
        )
        canvas.draw_text(format_month(month), month_box, theme.HEADING, align=CENTER)
        widgets.draw_button(canvas, next_box, Button("later", later_label, show_next_month))
        weekdays_box, bounds = bounds.split_top(30)
        for weekday, cell in zip(
            get_weekday_names(), weekdays_box.split_columns(7, 6), strict=True
        ):
            widgets.draw_caption(canvas, weekday, cell, CENTER)
        note = gettext("Each day has one deal, the same for everyone. Choose a day to play it.")
        if self._streak > 1:
            note = ngettext(
                "You have won {count} day in a row. Choose a day to play its deal.",
                "You have won {count} days in a row. Choose a day to play its deal.",
                self._streak,
            )
        note_height = canvas.measure_text_height(note, bounds.w, theme.SMALL)
        note_box, bounds = bounds.split_bottom(note_height, 10)
        canvas.draw_paragraph(note, note_box, theme.SMALL, MUTED, CENTER)
        for week, row in zip(
            calendar.monthcalendar(month.year, month.month), bounds.split_rows(6, 6), strict=False
        ):
            for day_number, cell in zip(week, row.split_columns(7, 6), strict=True):
                if day_number:
                    self._draw_day(canvas, cell, month.replace(day=day_number), today)

    def _draw_day(self, canvas: Canvas, cell: Box, day: date, today: date) -> None:
        won = self._won_by_day.get(day)
        status_text = {
            # Translators: That day's deal was won. In a calendar's cell: about 10 letters.
            True: pgettext("calendar day", "Won"),
            # Translators: That day's deal was begun, but not won. About 10 letters.
            False: pgettext("calendar day", "Tried"),
            None: pgettext("calendar day", "Today") * (day == today),
        }[won]
        action = (
            partial(self._game_manager.open_daily_game, self._game, day) if day <= today else None
        )
        label = join_items([format_spoken_day(day), status_text])
        control = Control(
            f"day {day}", ControlRole.BUTTON, cell, label, action, "", "days", day == today
        )
        text_color = widgets.draw_control(
            canvas, control, ButtonStyle.PRIMARY if won else ButtonStyle.PLAIN
        )
        number_box, status_box = cell.inset(10, 6).split_rows(2)
        if cell.h < _MIN_TWO_LINE_HEIGHT:
            number_box, status_box = cell.inset(10, 0).split_left(24)
        canvas.draw_text(str(day.day), number_box, theme.LABEL, text_color, accessible=False)
        color = BRASS if text_color == IVORY else text_color
        if canvas.fit_text(status_text, status_box.w, theme.SMALL)[0] != status_text:
            icon = {True: "check", False: "restart", None: "calendar"}[won]
            canvas.draw_icon(icon, (status_box.right - 8, status_box.center[1]), 16, color)
            return
        canvas.draw_text(status_text, status_box, theme.SMALL, color, RIGHT, accessible=False)
