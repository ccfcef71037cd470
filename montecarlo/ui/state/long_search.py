"""Runs a search with the long node limit, and describes its progress."""

from collections.abc import Callable

from montecarlo import analysis
from montecarlo.analysis import Task
from montecarlo.engine.game import Game
from montecarlo.i18n import format_percentage, gettext, lazy_gettext, pgettext
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Action, Button, Message
from montecarlo.ui.toolkit.keys import format_shortcut

_BUTTON_KEY = "long search"  # Shared by both buttons, so that the keyboard focus stays.
_TITLE = lazy_gettext("Searching longer")
_UPDATE_SECONDS = 0.25


def make_search_longer_button(action: Action) -> Button:
    tooltip = gettext(
        "Search further, knowing every card, in at most {megabytes} MB of memory",
        megabytes=analysis.LONG_SEARCH_MEGABYTES,
    )
    return Button(_BUTTON_KEY, pgettext("button", "Search longer"), action, "search", tooltip)


class LongSearch:
    def __init__(self, game: Game, services: Services) -> None:
        self._game, self._messages = game, services.messages
        self._jobs = JobGroup(services.scheduler)
        self._progress = 0.0  # The fraction of the node limit that is used.

    @property
    def is_running(self) -> bool:
        return "search" in self._jobs

    def start[T](self, make_task: Callable[[int], Task[T]], on_result: Callable[[T], None]) -> None:
        """Run the task that `make_task` returns for the long node limit."""
        node_limit = analysis.get_long_node_limit(self._game)
        self._progress = 0
        task = self._track_progress(make_task(node_limit), node_limit)
        self._jobs.submit_task("search", task, on_result)
        self._schedule_update()
        self._messages.announce_text(str(_TITLE), self._format_progress())

    def cancel(self) -> None:
        if self.is_running:
            self._messages.announce_text(gettext("Search cancelled."))
        self._jobs.cancel_all()

    def get_message(self) -> Message | None:
        if not self.is_running:
            return None
        cancel_button = Button(
            _BUTTON_KEY, pgettext("button", "Cancel"), self.cancel, "close", format_shortcut("Esc")
        )
        return Message(
            str(_TITLE), self._format_progress(), (cancel_button,), theme.SKY, self._progress
        )

    def _format_progress(self) -> str:
        # Translators: "It" is the search for a win.
        return gettext(
            "{percentage} of the way to its limit. It uses at most {megabytes} MB of memory.",
            percentage=format_percentage(int(100 * self._progress) / 100),
            megabytes=analysis.LONG_SEARCH_MEGABYTES,
        )

    def _schedule_update(self) -> None:
        """Keep a timer pending while the search runs, since each one causes a redraw."""
        if self.is_running:
            self._jobs.call_later("update", _UPDATE_SECONDS, self._schedule_update)

    def _track_progress[T](self, task: Task[T], node_limit: int) -> Task[T]:
        while True:
            try:
                node_count = next(task) or 0
            except StopIteration as stop:
                self._jobs.cancel_job("update")
                result: T = stop.value
                return result
            self._progress = min(self._progress + node_count / node_limit, 0.99)
            yield
