"""The operating system's Open and Save dialogs, as blocking calls."""

import os
import shutil
import sys
from collections.abc import Callable

from montecarlo.ui.platform.file_chooser.request import FileRequest

__all__ = ["FileChooser", "FileRequest", "find_file_chooser"]

# Returns the chosen path, or None if the user cancels. Raises `OSError` if the dialog fails.
type FileChooser = Callable[[FileRequest], str | None]


def find_file_chooser() -> FileChooser | None:
    """Return this desktop's chooser, or None on Linux without zenity or kdialog."""
    if sys.platform == "win32":
        from montecarlo.ui.platform.file_chooser.windows import run_common_dialog

        return run_common_dialog
    from montecarlo.ui.platform.file_chooser import posix

    if sys.platform == "darwin":
        return posix.run_osascript
    choosers = [("zenity", posix.run_zenity), ("kdialog", posix.run_kdialog)]
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        choosers.reverse()
    return next((chooser for program, chooser in choosers if shutil.which(program)), None)
