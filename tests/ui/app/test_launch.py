"""Modules that must not be imported before the first frame."""

import subprocess
import sys

from tests.support import ROOT, parse_session
from tools.harness.window_driver import WindowDriver

LIST_MODULES_AT_FIRST_FRAME_SCRIPT = """
import os, sys
from montecarlo.__main__ import main

def print_modules_at_first_frame(frame, *_):
    if frame.f_code.co_name == "update_window_rects":
        print(*sys.modules, flush=True)
        os._exit(0)

sys.setprofile(print_modules_at_first_frame)
main()
"""


def test_first_frame_of_a_resumed_game_imports_no_deferred_module(data_directory, monkeypatch):
    with WindowDriver(data_directory, parse_session("deal: 1 moves: KD-KC")):
        monkeypatch.setenv("MONTECARLO_HOME", str(data_directory))
    command = [sys.executable, "-c", LIST_MODULES_AT_FIRST_FRAME_SCRIPT]
    loaded_modules = subprocess.check_output(command, cwd=ROOT, text=True, timeout=60).split()
    deferred_modules = [
        "lenient_parser",
        "dialogs.chooser",
        "dialogs.statistics",
        "montecarlo.training",
        "modes.training",
        "analysis.games.monte_carlo.",
        "games.building",
        "toolkit.font_face",
        "toolkit.system_fonts",
    ]
    deferred_modules += ["accesskit"] * (sys.platform == "linux")
    deferred_modules += ["difflib"] * (sys.version_info >= (3, 15))  # pygame imports it.
    assert "montecarlo.ui.views.felt" in loaded_modules
    assert [name for name in loaded_modules if any(part in name for part in deferred_modules)] == []
