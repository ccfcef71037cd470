"""First stage of startup: connects to the display while another thread imports the application."""

import os
import signal
import sys
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from montecarlo.ui.app.launch_request import LaunchTarget

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_IME_SHOW_UI": "1",  # Otherwise Windows shows no candidate list.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_VIDEO_X11_WMCLASS": "montecarlo",
    "SDL_VIDEO_WAYLAND_WMCLASS": "montecarlo",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}


def launch_application(launch_target: LaunchTarget, language: str) -> int:
    """Open the window on `launch_target`, run it until it closes, and return the exit status.

    `language` is the value of `--language`, or "".
    """
    # Without Python's handler, SDL turns SIGINT, like SIGTERM, into a quit event.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.update(_SDL_HINTS)
    if sys.version_info >= (3, 15):  # The libraries import much of the standard library in vain.
        sys.set_lazy_imports_filter(
            lambda _importer, name, _names: name.partition(".")[0] in sys.stdlib_module_names
        )
        sys.set_lazy_imports("all")
    from montecarlo.ui.platform import sdl  # Imports pygame, which reads the environment.

    # macOS requires that the main thread be the one that connects.
    import_thread = Thread(target=import_module, args=["montecarlo.ui.app.startup"])
    import_thread.start()
    sdl.connect_to_display()
    import_thread.join()

    from montecarlo.ui.app.startup import run_application

    return run_application(launch_target, language)
