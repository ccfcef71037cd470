"""Answers "Can I still win?" for a table's position, on request or for the indicator."""

from functools import partial

from montecarlo import analysis
from montecarlo.analysis import Solution, Solvability
from montecarlo.i18n import gettext, join_sentences, pgettext
from montecarlo.ui.state.hint_callbacks import HintCallbacks
from montecarlo.ui.state.long_search import LongSearch, make_search_longer_button
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Button, Message


class SolvabilityCheck:
    """Solves each position at most once with each node limit. Call `reset` when it changes."""

    def __init__(self, table: Table, services: Services, callbacks: HintCallbacks | None) -> None:
        self._table, self._messages, self._callbacks = table, services.messages, callbacks
        self._jobs = JobGroup(services.scheduler)
        self.long_search = LongSearch(table.game, services)
        self._solution: Solution | None = None
        self._is_requested = self._is_indicated = self._has_searched_longer = False

    @property
    def solvability(self) -> Solvability | None:
        return self._solution.solvability if self._solution else None

    @property
    def has_request(self) -> bool:
        return self._is_requested and "solve" in self._jobs

    def reset(self) -> None:
        self._jobs.cancel_all()
        self.long_search.cancel()
        self._solution = None
        self._is_requested = self._is_indicated = self._has_searched_longer = False

    def request_answer(self) -> None:
        """Solve the position, and show whether it can still be won."""
        if self.long_search.is_running:
            self._clear_notice()  # Uncovers the progress message.
        elif self._solution:
            self._show_solution(self._solution)
        else:
            self._is_requested = True
            self._update_job()
            self._jobs.prioritize_task("solve")

    def cancel_request(self) -> None:
        self._is_requested = False
        self._update_job()

    def set_indicator_shown(self, is_shown: bool) -> None:
        self._is_indicated = is_shown
        self._update_job()

    def make_search_longer_buttons(self) -> tuple[Button, ...]:
        """Return the button that starts the long search, unless that has already given up."""
        has_given_up = self._has_searched_longer and self.solvability is Solvability.UNKNOWN
        return () if has_given_up else (make_search_longer_button(self._search_longer),)

    def _update_job(self) -> None:
        """Keep the default search running if, and only if, its result is needed."""
        is_needed = self._is_requested or self._is_indicated
        if not is_needed or self._solution or self.long_search.is_running:
            self._jobs.cancel_all()
        elif "solve" not in self._jobs:
            task = analysis.solve_position(self._table.game, self._table.position)
            self._jobs.submit_task("solve", task, self._record_solution)

    def _search_longer(self) -> None:
        if self._solution and self.solvability is not Solvability.UNKNOWN:
            self._show_solution(self._solution)
        elif not self.long_search.is_running:
            make_task = partial(analysis.solve_position, self._table.game, self._table.position)
            self.long_search.start(make_task, self._on_long_search_result)
            self._update_job()  # The memory cap allows for only one search.
        if self.long_search.is_running:
            self._clear_notice()

    def _on_long_search_result(self, solution: Solution) -> None:
        self._is_requested = self._has_searched_longer = True
        self._record_solution(solution)

    def _record_solution(self, solution: Solution) -> None:
        self._solution = solution
        self._table.session.record_solve()
        if self._callbacks:
            self._callbacks.on_help_used()
        if self._is_requested:
            self._is_requested = False
            self._show_solution(solution)

    def _show_solution(self, solution: Solution) -> None:
        self._clear_notice()
        self._messages.show_notice(self._make_message(solution), None)

    def _make_message(self, solution: Solution) -> Message:
        has_tiles, callbacks = self._table.game.has_tiles, self._callbacks
        buttons: tuple[Button, ...] = ()
        if solution.solvability is Solvability.UNKNOWN:
            title, buttons = gettext("Too hard to tell"), self.make_search_longer_buttons()
            if self._has_searched_longer:
                body = gettext("Even the longer search reached its limit without a win or a proof.")
            else:
                body = gettext("The search gave up before it could decide.")
        elif solution.solvability is Solvability.UNWINNABLE:
            # Translators: Answers "Can I still win?"
            title = gettext("No, it is lost")
            if has_tiles:
                body = gettext("No play from here can win without a shuffle.")
            else:
                body = gettext("No play from here can win.")
            buttons = callbacks.make_dead_end_buttons() if callbacks else ()
        else:
            title = gettext("Yes, you can win")
            # Translators: A line is a sequence of moves.
            body = gettext("There is a winning line from here.")
            if solution.moves and callbacks:
                show_solution = partial(callbacks.show_solution, solution.moves)
                buttons = (
                    Button("show me", pgettext("button", "Show me"), show_solution, "watch"),
                )
        return Message(
            title, join_sentences(body, self._get_hidden_card_note()), buttons, theme.SKY
        )

    def _get_hidden_card_note(self) -> str:
        if not self._table.position.get_unseen_cards():
            return ""
        if self._table.game.has_tiles:
            return gettext("This answer uses the real places of the hidden tiles.")
        return gettext("This answer uses the real order of the hidden cards.")

    def _clear_notice(self) -> None:
        self._messages.clear_notice()
        self._table.set_highlights(Highlights())
