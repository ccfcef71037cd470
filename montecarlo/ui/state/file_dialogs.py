"""Native Open and Save dialogs. Each runs on a thread, so that the window stays responsive."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import pygame

from montecarlo.i18n import LazyText, lazy_gettext, pgettext
from montecarlo.ui.platform.file_chooser import FileChooser, FileRequest, find_file_chooser
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services

_POLL_SECONDS = 0.1
_FAILURE_TEXT = lazy_gettext(
    "The system's file dialog could not be shown. Try again, and type the file's name."
)


class FileType(NamedTuple):
    label: LazyText
    suffix: str


class FileDialogs:
    def __init__(self, mode_stack: ModeStack, services: Services) -> None:
        self._mode_stack, self._messages = mode_stack, services.messages
        self._jobs = JobGroup(services.scheduler)
        self._last_directory: Path | None = None

    @cached_property
    def chooser(self) -> FileChooser | None:
        """The native file chooser; None with no display, or on Linux without zenity or kdialog."""
        return None if pygame.display.get_driver() == "dummy" else find_file_chooser()

    @property
    def is_available(self) -> bool:
        return self.chooser is not None

    @property
    def is_open(self) -> bool:
        return "poll" in self._jobs

    def show_open_dialog(
        self, title: str, file_type: FileType, on_chosen: Callable[[str], None]
    ) -> None:
        directory = self._get_start_directory(get_documents_directory())
        self._show_dialog(FileRequest(title, directory, _get_filters(file_type)), on_chosen)

    def show_save_dialog(
        self, title: str, file_type: FileType, default_path: Path, on_chosen: Callable[[str], None]
    ) -> None:
        """Pass the chosen path to `on_chosen`. The dialog itself confirms overwriting a file."""
        directory = self._get_start_directory(default_path.parent)
        self._show_dialog(
            FileRequest(title, directory, _get_filters(file_type), default_path.name), on_chosen
        )

    def _get_start_directory(self, default: Path) -> Path:
        """Return the last chosen file's directory, or `default` if a dialog cannot start there."""
        # zenity rejects a name that is not UTF-8, which Python decodes to unprintable surrogates.
        last = self._last_directory
        return last if last and last.is_dir() and str(last).isprintable() else default

    def _show_dialog(self, request: FileRequest, on_chosen: Callable[[str], None]) -> None:
        """Start the dialog unless one is open. If it raises, disable dialogs and show an alert."""
        results: list[str | Exception | None] = []

        def run_chooser(chooser: FileChooser) -> None:
            try:
                results.append(chooser(request))
            except Exception as error:
                results.append(error)

        def poll_result() -> None:
            if not results:
                self._jobs.call_later("poll", _POLL_SECONDS, poll_result)
            elif isinstance(name := results[0], Exception):
                self.chooser = None
                self._mode_stack.close_dialog()
                self._messages.show_alert(lazy_gettext("No file dialog"), _FAILURE_TEXT)
            elif name:
                self._last_directory = Path(name).parent
                on_chosen(name)

        if self.chooser and not self.is_open:
            Thread(target=run_chooser, args=[self.chooser], name="file dialog", daemon=True).start()
            poll_result()


def get_documents_directory() -> Path:
    from platformdirs import user_documents_path

    return user_documents_path() if user_documents_path().is_dir() else Path.home()


def _get_filters(file_type: FileType) -> dict[str, str]:
    return {str(file_type.label): f"*{file_type.suffix}", pgettext("file type", "All files"): "*"}
