"""Output to the player apart from the table: notices, alerts, announcements and sounds."""

from collections.abc import Callable
from functools import cache

from montecarlo.i18n import LazyText, get_language, join_sentences, pgettext
from montecarlo.ui.state.scheduler import JobGroup, Scheduler
from montecarlo.ui.table.formatting import format_sentence
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Button, Message


class Messages:
    def __init__(self, scheduler: Scheduler) -> None:
        self.notice: Message | None = None  # Cleared by a timeout or by the next move.
        self._get_alert: Callable[[str], Message] | None = None  # Takes the language.
        self.alert_body: LazyText | str = ""  # Of the latest alert, as it was passed.
        self._announcements: list[str] = []
        self._pending_sound = ""
        self._jobs = JobGroup(scheduler)

    @property
    def alert(self) -> Message | None:
        """The message that stays until it is dismissed."""
        return self._get_alert(get_language()) if self._get_alert else None

    def show_notice(self, message: Message, timeout: float | None = theme.NOTICE_DURATION) -> None:
        """Show and announce `message` for `timeout` seconds; None keeps it until it is cleared."""
        self.clear_notice()
        self.notice = message
        self.announce_text(message.title, message.body)
        if timeout:
            self._jobs.call_later("notice", timeout, self.clear_notice)

    def clear_notice(self) -> None:
        self.notice = None
        self._jobs.cancel_all()

    def show_alert(
        self, title: LazyText | str, body: LazyText | str, accent: theme.Color = theme.CORAL
    ) -> None:
        """Show and announce an alert. A `LazyText` follows a change of language."""

        def make_alert(_language: str) -> Message:
            button = Button("ok", pgettext("button", "OK"), self.dismiss_alert)
            return Message(str(title), str(body), (button,), accent)

        self.clear_notice()
        self._get_alert, self.alert_body = cache(make_alert), body
        self.announce_text(str(title), str(body))

    def dismiss_alert(self) -> None:
        self._get_alert = None

    def announce_text(self, *sentences: str) -> None:
        """Queue the non-empty `sentences` for the screen reader."""
        self._announcements += map(format_sentence, filter(None, sentences))

    def queue_sound(self, name: str) -> None:
        """Set the sound to play next, replacing any pending one."""
        self._pending_sound = name

    def take_announcements(self) -> str:
        """Return the queued announcements as one string, and clear the queue."""
        text, self._announcements = join_sentences(*self._announcements), []
        return text

    def take_sound(self) -> str:
        """Return and clear the name of the pending sound; "" if there is none."""
        name, self._pending_sound = self._pending_sound, ""
        return name
