#!/usr/bin/env python3
"""Run Monte Carlo Solitaire from a checkout, creating `.venv` first if a dependency is missing.

This file uses only syntax that Python 3.6 can parse, so that it can report the required version.
"""

import os
import sys

PROJECT_ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(PROJECT_ROOT, ".venv")
VENV_PYTHON = os.path.join(
    VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python"))
)
TITLE = "Monte Carlo Solitaire"
# One top-level module of each required dependency.
REQUIRED_MODULES = (
    "charset_normalizer",
    *(["comtypes"] if os.name == "nt" else []),
    "filelock",
    "fontpkg_fira_sans",
    "platformdirs",
    "pygame",
    "pysol_cards",
    "tqdm",
)
MIN_PYGAME_CE = [2, 5, 9]
MIN_PYTHON = (3, 14)  # As in pyproject.toml.


def has_dependencies() -> bool:
    from importlib.machinery import PathFinder

    specs = {name: PathFinder.find_spec(name) for name in REQUIRED_MODULES}
    pygame = specs["pygame"]
    if pygame is None or pygame.origin is None or None in specs.values():
        return False
    # The original pygame has the same name, and overwrites pygame-ce if both are installed.
    sibling_names = os.listdir(os.path.dirname(os.path.dirname(pygame.origin)))
    installed_versions = dict(
        name.split("-", 1) for name in sibling_names if name.endswith(".dist-info")
    )
    version = [
        int(part) for part in installed_versions.get("pygame_ce", "").split(".") if part.isdigit()
    ]
    return version >= MIN_PYGAME_CE and "pygame" not in installed_versions


def read_requirements(*extras: str) -> "list[str]":
    """Return the dependencies in pyproject.toml, followed by those of `extras`."""
    require_python_version()
    import tomllib

    with open(os.path.join(PROJECT_ROOT, "pyproject.toml"), "rb") as file:
        project = tomllib.load(file)["project"]
    groups = [project["dependencies"], *(project["optional-dependencies"][name] for name in extras)]
    return [requirement for group in groups for requirement in group]


def read_venv_version() -> "tuple[int, ...]":
    """Return the (major, minor) version of the Python that created `.venv`, or () if unknown."""
    try:
        with open(os.path.join(VENV, "pyvenv.cfg"), encoding="utf-8") as file:
            lines = [line for line in file if line.startswith("version")]
        return tuple(int(part) for part in lines[0].split("=")[1].split(".")[:2])
    except (OSError, LookupError, ValueError):
        return ()


def prepare_venv(*extras: str) -> None:
    """Install the requirements and `extras` in `.venv`. Rebuild it if an older Python made it."""
    from pathlib import Path

    requirements = read_requirements(*extras)
    # Written last, so that an interrupted installation is completed on the next run.
    stamp_file = Path(VENV, "installed.txt")
    is_reusable = (
        stamp_file.exists()
        and os.path.exists(VENV_PYTHON)
        and read_venv_version() >= sys.version_info[:2]
    )
    if is_reusable and set(requirements) <= set(stamp_file.read_text("utf-8").splitlines()):
        return
    notify_user("Monte Carlo needs a few packages. Installing them, once, in " + VENV)
    import subprocess  # Imported on demand, to keep startup fast.

    try:
        if not is_reusable:
            subprocess.run(
                [sys.executable, "-m", "venv", "--clear", VENV], check=True, stdout=sys.stderr
            )
        pip = [VENV_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run(pip + requirements, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        stamp_file.write_text("\n".join(requirements), "utf-8")
    except KeyboardInterrupt:
        notify_user("The set-up was interrupted. Start the game again to finish it.")
        raise
    except (OSError, subprocess.CalledProcessError):
        exit_with_error(
            "The packages could not be installed. In a terminal, the lines above say why.\n"
            "Check that you are online and may write to " + PROJECT_ROOT + ", then try again.\n"
            "On Debian or Ubuntu, first run:  sudo apt install python3-venv\n"
            "Or install the game yourself:  python3 -m pip install ."
        )


def require_python_version() -> None:
    if sys.version_info < MIN_PYTHON:
        version = ".".join(map(str, MIN_PYTHON))
        exit_with_error(
            f"Monte Carlo needs Python {version} or later: https://www.python.org/downloads/"
        )


def notify_user(message: str) -> None:
    """Print `message` to stderr, and also show it on the desktop if there is no terminal."""
    import shutil
    import subprocess

    print(message, file=sys.stderr)
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, TITLE, 0)
    if os.name == "nt" or (sys.stderr and sys.stderr.isatty()) or sys.argv[1:]:
        return
    script = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend"
    for notifier in (
        ["notify-send", TITLE, message],
        ["kdialog", "--title", TITLE, "--passivepopup", message, "20"],
        ["zenity", "--info", "--no-markup", "--title", TITLE, "--text", message],
        ["osascript", "-e", script, TITLE, message],
    ):
        if shutil.which(notifier[0]):
            subprocess.Popen(notifier, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return


def exit_with_error(message: str) -> None:
    notify_user(message)
    if os.name == "nt" and sys.stdin and sys.stdin.isatty():
        input("Press Enter to close.")  # After a double-click, the console closes on exit.
    sys.exit(1)


def launch_game() -> int:
    require_python_version()
    if has_dependencies():
        from montecarlo.__main__ import main

        return main()
    if os.path.realpath(sys.prefix) == os.path.realpath(VENV):
        exit_with_error("Packages are missing from " + VENV + ". Delete that folder and try again.")
    prepare_venv()
    os.environ.pop("PYTHONPATH", None)  # It could shadow the venv's pygame.
    command = [VENV_PYTHON, os.path.join(PROJECT_ROOT, "main.py"), *sys.argv[1:]]
    if os.name == "nt":  # On Windows, exec returns to the shell before the program ends.
        import subprocess

        if sys.stderr is None:  # Do not open a console if there was none.
            command[0] = os.path.join(VENV, "Scripts", "pythonw.exe")
        return subprocess.call(command)
    return os.execv(VENV_PYTHON, command)


if __name__ == "__main__":
    try:
        sys.exit(launch_game())
    except KeyboardInterrupt:
        sys.exit(130)
