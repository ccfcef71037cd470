"""`montecarlo menu`: adds or removes the desktop menu entry and the file association."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from montecarlo import TITLE
from montecarlo.cli.inputs import print_error

if sys.platform == "win32":
    from montecarlo.cli.menu import windows as desktop
else:
    from montecarlo.cli.menu import linux as desktop

_PACKAGE_DIRECTORY = Path(__file__).parents[2]
_IS_CHECKOUT = not (_PACKAGE_DIRECTORY / "assets").is_dir()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("change", choices=("add", "remove"))


def run_command(options: Namespace) -> int:
    if sys.platform == "darwin":
        print_error(OSError("the menu command is for Windows and Linux"))
        return 1
    is_adding = options.change == "add"
    try:
        if is_adding:
            desktop.install_entry(
                _get_launch_command(),
                (_PACKAGE_DIRECTORY.parent if _IS_CHECKOUT else _PACKAGE_DIRECTORY) / "assets",
            )
        else:
            desktop.remove_entry()
    except (OSError, UnicodeError) as error:
        print_error(error)
        return 1
    print(f"{TITLE} is {'now' if is_adding else 'no longer'} in the {desktop.MENU_NAME}.")
    return 0


def _get_launch_command() -> list[str]:
    """Return a command that starts this installation without a console, from any directory."""
    is_frozen, program = getattr(sys, "frozen", False), Path(sys.executable)
    if sys.platform == "win32":
        program = program.with_name("montecarlo-gui.exe" if is_frozen else "pythonw.exe")
    if is_frozen:
        return [str(program)]
    if _IS_CHECKOUT:
        return [str(program), str(_PACKAGE_DIRECTORY.parent / "main.py")]
    return [str(program), "-P", "-m", "montecarlo"]
