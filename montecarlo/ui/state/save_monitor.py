"""Reports the save status: a badge while writes are pending, and a message at each change."""

from functools import partial

from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_join_sentences, pgettext
from montecarlo.storage.store import Store
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.toolkit.controls import Button, Message

_TITLE = lazy_gettext("Saved games")
_OPENING_TEXT = lazy_gettext(
    "Your saved games are being checked. You can play meanwhile, and your moves will be saved "
    "afterwards."
)


class SaveMonitor:
    def __init__(self, store: Store, messages: Messages) -> None:
        self._store, self._messages = store, messages
        self._reported_error: LazyText | str = ""
        self._alert_text: LazyText | str = ""  # The status that an alert last showed.
        self.badge: Button | None = None

    @property
    def status_text(self) -> str:
        """Why saving is behind, or "" if it is not."""
        return str(self._get_status())

    def report_changes(self) -> bool:
        """Update the badge and the messages from the store. Return whether anything changed."""
        store, messages = self._store, self._messages
        notice, error = store.take_notice(), store.save_error
        label = ""
        if error:
            # Translators: A small badge, shown while games cannot be saved.
            label = pgettext("save status", "Not saving")
        elif store.is_opening:
            label = pgettext("save status", "Checking saved games")
        old_label = self.badge.label if self.badge else ""
        if not notice and (error, label) == (self._reported_error, old_label):
            return False
        show_status = partial(self._show_alert, self._get_status())
        self.badge = Button("save status", label, show_status) if label else None
        if self._reported_error and not error:
            if messages.alert_body is self._alert_text:
                messages.dismiss_alert()
            messages.show_notice(Message(body=gettext("Saving has caught up.")))
        if notice:
            messages.show_alert(_TITLE, lazy_join_sentences(notice, error))
        elif error and not self._reported_error:
            show_status()
        self._reported_error = error
        return True

    def _get_status(self) -> LazyText | str:
        return self._store.save_error or (_OPENING_TEXT if self._store.is_opening else "")

    def _show_alert(self, text: LazyText | str) -> None:
        self._messages.show_alert(_TITLE, text)
        self._alert_text = text
