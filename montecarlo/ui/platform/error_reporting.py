"""Logs unexpected exceptions, and shows messages when there is no console."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from montecarlo import TITLE, __version__
from montecarlo.i18n import (
    ENGLISH,
    LazyText,
    get_language,
    lazy_gettext,
    lazy_join_sentences,
    use_language,
)
from montecarlo.storage.files import get_data_directory

_MAX_LINES, _MAX_LINE_LENGTH = 24, 300
# On X11, SDL draws its message box in an X core font, which can garble these.
_NON_LATIN_LANGUAGES = ("ru", "uk", "ja", "zh_CN")


def report_error(error: BaseException, data_directory: Path) -> LazyText:
    """Log `error` in `data_directory`, and return a message about it for the player."""
    log_location = _write_log("", data_directory, error)
    # Translators: {error} is a technical name, such as KeyError.
    cause = lazy_gettext(
        "The program met an error of its own ({error}).", error=type(error).__name__
    )
    return lazy_join_sentences(cause, log_location)


def show_message_box(text: LazyText | str, *, is_error: bool = True) -> None:
    """Show `text` in a native message box, which needs no window."""
    import pygame

    message = str(text)
    is_x11 = pygame.display.get_init() and pygame.display.get_driver() == "x11"
    if is_x11 and get_language() in _NON_LATIN_LANGUAGES:
        with use_language(ENGLISH):
            message = str(text)
    pygame.display.message_box(TITLE, message, "error" if is_error else "info")


def run_without_console(command: Callable[[], int]) -> int:
    """Run `command`, show its output in a message box, and return its exit status.

    If the command fails, the output is also logged.
    """
    output = StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            status: object = command()
    except SystemExit as exit_request:
        status = exit_request.code
    except Exception as error:
        show_message_box(report_error(error, get_data_directory()))
        return 1
    if isinstance(status, str):
        output.write(status)
    if text := output.getvalue().strip():
        if status:
            _write_log(text, get_data_directory())
        lines = [line[:_MAX_LINE_LENGTH] for line in text.splitlines()]
        if len(lines) > _MAX_LINES:
            lines[_MAX_LINES // 2 : -_MAX_LINES // 2] = ["…"]
        show_message_box("\n".join(lines), is_error=bool(status))
    return status if isinstance(status, int) else int(bool(status))


def _write_log(text: str, data_directory: Path, error: BaseException | None = None) -> LazyText:
    """Log to errors.log, and to stderr if there is one. Return a sentence that says where."""
    import logging  # Imported on demand, to keep startup fast.
    from logging.handlers import RotatingFileHandler

    logger, path = logging.Logger("montecarlo"), data_directory / "errors.log"
    if sys.__stderr__:
        logger.addHandler(logging.StreamHandler())
    try:
        data_directory.mkdir(parents=True, exist_ok=True)
        logger.addHandler(RotatingFileHandler(path, "a", 200_000, 1, "utf-8", errors="replace"))
        # Translators: No full stop directly after {path}, which the player may copy.
        log_location = lazy_gettext("The details are in {path}", path=path)
    except OSError:
        log_location = lazy_gettext("The details could not be written to a file.")
    for handler in logger.handlers:
        handler.setFormatter(
            logging.Formatter(f"%(asctime)s Monte Carlo {__version__} %(message)s")
        )
    logger.error(text, exc_info=error)
    for handler in logger.handlers:
        handler.close()
    return log_location
