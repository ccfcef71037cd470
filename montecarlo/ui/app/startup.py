"""Second stage of startup: opens the window, or forwards the request to a running instance."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pygame

from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.i18n import lazy_gettext, lazy_join_sentences
from montecarlo.storage.files import get_data_directory
from montecarlo.storage.instance_lock import InstanceLock, InstanceTimeoutError
from montecarlo.storage.settings import Settings
from montecarlo.storage.store import Store
from montecarlo.ui.app.launch_request import LaunchTarget, encode_request
from montecarlo.ui.app.window import GameWindow
from montecarlo.ui.platform import error_reporting, native
from montecarlo.ui.platform.system_language import get_system_language
from montecarlo.ui.state.language import LanguageSelector


def initialize_pygame() -> None:
    pygame.display.init()
    pygame.font.init()
    pygame.key.set_repeat(350, 70)
    # Avoids loading OpenGL, which only Wayland needs.
    if pygame.display.get_driver() == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def run_application(launch_target: LaunchTarget, language: str = "") -> int:
    """Run the window, or pass `launch_target` to a running instance. Return the exit status."""
    try:
        initialize_pygame()
        if (
            pygame.display.get_driver() in ("offscreen", "dummy")
            and "SDL_VIDEODRIVER" not in os.environ
        ):
            raise pygame.error("no display was found")
    except pygame.error as error:
        print(f"montecarlo: cannot open a window: {error}", file=sys.stderr)
        return 1
    data_directory = get_data_directory()
    language_selector = LanguageSelector(get_system_language(), language)
    with closing(InstanceLock(data_directory)) as instance_lock:
        try:
            if not instance_lock.try_acquire():
                native.allow_foreground_change()
                if instance_lock.forward_request(encode_request(launch_target, language)):
                    return 0
            if isinstance(launch_target, Path):
                pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(launch_target)))
                launch_target = None
            window = _create_window(data_directory, launch_target, instance_lock, language_selector)
        except InstanceTimeoutError:
            language_selector.activate_language(Settings())
            error_reporting.show_message_box(
                lazy_gettext(
                    "Monte Carlo is already open, but its window does not answer. "
                    "Close it, and try again."
                )
            )
            return 1
        except Exception as error:
            language_selector.activate_language(Settings())
            error_reporting.show_message_box(error_reporting.report_error(error, data_directory))
            return 1
        return window.run_event_loop()


def _create_window(
    data_directory: Path,
    launch_target: Session | Game | int | None,
    instance_lock: InstanceLock,
    language_selector: LanguageSelector,
) -> GameWindow:
    """Create the window. After any exception, retry with an in-memory database.

    No stored data may prevent a launch.
    """
    store = Store(data_directory, blocking=False)
    try:
        return GameWindow(store, launch_target, instance_lock, language_selector)
    except Exception as error:
        store.close()
        reason = lazy_join_sentences(
            lazy_gettext(
                "Your saved games could not be opened, and have been left as they are. "
                "Nothing will be saved."
            ),
            error_reporting.report_error(error, data_directory),
        )
        store = Store(data_directory, disabled_reason=reason)
        return GameWindow(store, launch_target, instance_lock, language_selector)
