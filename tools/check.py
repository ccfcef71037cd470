"""Run every check, creating `.venv` first. This needs only Python, and no display."""

from __future__ import annotations  # Lets an old Python reach the version check.

import subprocess
import sys
from argparse import ArgumentParser
from time import monotonic

import main as launcher

_LINT_IMPORTS = "from importlinter.cli import lint_imports_command as lint; lint()"


def list_checks(*, includes_packaging: bool) -> dict[str, list[str]]:
    """Return the Python arguments of each check, by name."""
    # This overrides the choice of markers in pyproject.toml.
    markers = ["-m", "not (exhaustive or wine or release)"] if includes_packaging else []
    return {
        "lint": ["-m", "ruff", "check", "."],
        "format": ["-m", "ruff", "format", "--check", "."],
        "types": ["-m", "mypy"],
        "imports": ["-c", _LINT_IMPORTS],
        # Where Python is told to write no bytecode, each test's subprocess would compile it again.
        "compile": ["-m", "compileall", "-q", "montecarlo", "tools"],
        "tests": ["-m", "pytest", "--numprocesses=logical", "--dist=loadgroup", *markers],
    }


def run_check(name: str, arguments: list[str]) -> bool:
    """Run one check, print its duration, and return whether it passed."""
    print(f"== {name}", flush=True)
    start_time = monotonic()
    status = subprocess.call([launcher.VENV_PYTHON, *arguments], cwd=launcher.PROJECT_ROOT)
    print(
        f"== {name}: {'FAILED' if status else 'ok'} in {monotonic() - start_time:.0f} s", flush=True
    )
    return not status


def main() -> None:
    parser = ArgumentParser("python3 -m tools.check", description=__doc__)
    parser.add_argument(
        "--packaging",
        action="store_true",
        help="also run the slow tests, and those of the installs, which download packages",
    )
    checks = list_checks(includes_packaging=parser.parse_args().packaging)
    launcher.prepare_venv("dev")
    if failed_names := [
        name for name, arguments in checks.items() if not run_check(name, arguments)
    ]:
        sys.exit(f"Failed: {', '.join(failed_names)}")


if __name__ == "__main__":
    main()
