"""The dialog with the daily deal and, in Monte Carlo, the day's puzzle, mistakes and run."""

from datetime import date
from functools import partial
from typing import NamedTuple

from montecarlo.engine.game import Game
from montecarlo.i18n import format_date, gettext, lazy_pgettext, ngettext, pgettext
from montecarlo.storage.store import Store
from montecarlo.ui.modes.exercise_sequence import DailyPuzzleStep, ExerciseStep, MistakeStep
from montecarlo.ui.modes.open_training import open_step
from montecarlo.ui.modes.puzzle_run import PuzzleRunStep
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import copy_to_clipboard
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle
from montecarlo.ui.toolkit.dialog import FlowDialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, BUTTON_HEIGHT, GAP, MUTED, with_opacity

_TITLE_HEIGHT, _MIN_BUTTON_WIDTH, _MAX_BUTTON_WIDTH = 28, 138, 176


class _Row(NamedTuple):
    """One activity. `key` is that of its main button, and `copy` copies its result, if any."""

    key: str
    title: str
    status: str
    label: str
    start: Action | None
    is_done: bool = False
    copy: Action | None = None


class TodayDialog(FlowDialog):
    title = lazy_pgettext("title", "Today")
    size = (700, 0)

    def __init__(
        self,
        store: Store,
        progress: Progress,
        daily_deal: DailyDeal,
        services: Services,
        mode_stack: ModeStack,
    ) -> None:
        super().__init__()
        self._progress, self._daily_deal = progress, daily_deal
        self._services, self._mode_stack = services, mode_stack
        self._training_progress = TrainingProgress(store)
        self._game: Game = mode_stack.mode.table.game
        self._build_rows()
        pending_rows = (row for row in self._rows if row.start and not (row.is_done or row.copy))
        self.default_focus_key = next(pending_rows, self._rows[0]).key

    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        if self._version != self._progress.version:  # A review may have found new mistakes.
            self._training_progress.reload_progress()
            self._build_rows()
        streak_text = _format_streak(self._progress.get_daily_status(self._game).streak)
        bounds = canvas.draw_paragraph(streak_text, bounds, color=MUTED, gap=4)
        label_width = max(canvas.measure_text_width(row.label, theme.LABEL) for row in self._rows)
        button_width = min(max(label_width + 3 * GAP, _MIN_BUTTON_WIDTH), _MAX_BUTTON_WIDTH)
        for row in self._rows:
            is_next = row.key == self.default_focus_key
            bounds = _draw_row(canvas, bounds.split_top(GAP)[1], row, button_width, is_next=is_next)
        return bounds

    def _build_rows(self) -> None:
        self._version, self._rows = self._progress.version, [self._make_deal_row()]
        if self._game.has_lessons:
            self._rows += [self._make_puzzle_row(), self._make_mistakes_row(), self._make_run_row()]

    def _make_deal_row(self) -> _Row:
        daily_deal, game = self._daily_deal, self._game
        result_text = daily_deal.format_result(game)
        if daily_deal.is_in_progress(game):
            # Translators: The daily deal is begun, but not finished.
            status, label = gettext("In progress."), pgettext("button", "Resume")
        elif result_text:
            status, label = result_text, pgettext("button", "Play again")
        else:
            status, label = gettext("The same deal for everyone."), pgettext("button", "Play")
        copy = partial(daily_deal.copy_result, game) if result_text else None
        start = partial(daily_deal.open_deal, game)
        return _Row(
            "daily deal", gettext("Daily deal"), status, label, start, daily_deal.is_won(game), copy
        )

    def _make_puzzle_row(self) -> _Row:
        step = DailyPuzzleStep(day := date.today())
        title, start = gettext("Daily puzzle"), partial(self._open_step, step)
        if not (status := step.format_result(self._training_progress)):
            # Translators: The daily puzzle gets harder through the week.
            status = gettext("Easy on Monday, hard by Sunday.")
            return _Row("daily puzzle", title, status, pgettext("button", "Solve"), start)
        # Translators: The first line of a result that the player sends to a friend.
        heading = gettext("Monte Carlo · Daily puzzle, {date}", date=format_date(day))
        copy = partial(self._copy_result, f"{heading}\n{status}")
        is_solved = step.is_solved(self._training_progress)
        label = pgettext("button", "Open") if is_solved else pgettext("button", "Try again")
        return _Row("daily puzzle", title, status, label, start, is_solved, copy)

    def _make_mistakes_row(self) -> _Row:
        mistake = self._training_progress.find_next_mistake()
        start = partial(self._open_step, MistakeStep(mistake)) if mistake else None
        status = self._training_progress.format_due_mistakes()
        return _Row(
            "due mistakes", gettext("My mistakes"), status, pgettext("button", "Practise"), start
        )

    def _make_run_row(self) -> _Row:
        best_score = self._services.settings.best_run
        status = gettext("Ever harder puzzles, until you miss three.")
        if best_score:
            status = gettext(
                "Ever harder, until you miss three. Your best: {score}.", score=best_score
            )
        return _Row(
            "puzzle run",
            gettext("Puzzle run"),
            status,
            pgettext("button", "Start"),
            self._start_run,
        )

    def _start_run(self) -> None:
        self._open_step(PuzzleRunStep(self._services))

    def _open_step(self, step: ExerciseStep) -> None:
        open_step(step, self._training_progress, self._services, self._mode_stack)

    def _copy_result(self, text: str) -> None:
        self._mode_stack.close_dialog()
        copy_to_clipboard(
            self._services.messages, text, gettext("Your result is on the clipboard.")
        )


def _format_streak(streak: int) -> str:
    if not streak:
        return gettext("Win the daily deal to start a streak.")
    return ngettext(
        "Streak of daily deals won: {count} day.",
        "Streak of daily deals won: {count} days.",
        streak,
    )


def _draw_row(canvas: Canvas, area: Box, row: _Row, button_width: float, *, is_next: bool) -> Box:
    """Draw `row` at the top of `area`, and return the area below it."""
    button_count = 1 + bool(row.copy)
    text_width = area.w - 28 - button_width * button_count - 2 * GAP
    status_height = canvas.measure_text_height(row.status, text_width, theme.SMALL)
    box, area = area.split_top(_TITLE_HEIGHT + status_height + 28)
    canvas.draw_box(box, with_opacity(BLACK, 0.22))
    start_box, bounds = box.inset(14, 12).split_right(button_width, GAP)
    copy_box, bounds = bounds.split_right(button_width * bool(row.copy), GAP)
    title_box, status_box = bounds._replace(w=text_width).split_top(_TITLE_HEIGHT, 1)
    canvas.draw_text(row.title, title_box, theme.HEADING)
    if row.is_done:
        x = title_box.x + canvas.measure_text_width(row.title, theme.HEADING) + 18
        canvas.draw_icon("check", (x, title_box.center[1]), 20, BRASS)
    canvas.draw_paragraph(row.status, status_box, theme.SMALL, MUTED)
    margin = (bounds.h - BUTTON_HEIGHT) / 2
    if row.copy:
        # Translators: Space is tight: about 12 letters.
        label = pgettext("button", "Copy result")
        copy_button = Button(f"copy {row.key}", label, row.copy, "copy", row.title)
        widgets.draw_button(canvas, copy_box.inset(0, margin), copy_button)
    style = ButtonStyle.PRIMARY if is_next else ButtonStyle.PLAIN
    start_button = Button(row.key, row.label, row.start, tooltip=row.title, style=style)
    widgets.draw_button(canvas, start_box.inset(0, margin), start_button)
    return area
