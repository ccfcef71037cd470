"""Build the wheel, the Windows zip and installer, the Debian package and their checksums."""

import platform
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import main as launcher
from tools.release.bundle.environment import prepare_python

_DEBIAN_PACKAGES_BY_PROGRAM = {
    "dpkg-deb": "dpkg",
    "help2man": "help2man",
    "ld": "binutils",
    "makensis": "nsis",
    "objdump": "binutils",
    "strip": "binutils",
    "wine": "wine",
    "wineserver": "wine64",
    "Xvfb": "xvfb",
}


def find_missing_programs() -> list[str]:
    """Return each required program that is not on PATH, with where to get it."""
    sources = {
        program: f"Debian package {package}"
        for program, package in _DEBIAN_PACKAGES_BY_PROGRAM.items()
    }
    sources["micromamba"] = "from conda-forge"
    return [f"{name} ({source})" for name, source in sources.items() if not shutil.which(name)]


def main() -> int:
    parser = ArgumentParser("python3 -m tools.release", description=__doc__)
    default_directory = Path(launcher.PROJECT_ROOT, "dist")
    parser.add_argument(
        "output_directory", nargs="?", type=Path, default=default_directory, help="default: dist"
    )
    output_directory = parser.parse_args().output_directory.resolve()
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("The release is built on x86-64 Debian. See docs/development/packaging.md.")
    if missing := find_missing_programs():
        sys.exit("\n  ".join(["Not installed (see docs/development/packaging.md):", *missing]))
    # The remaining steps import the game, so they run in the bundle's environment.
    command = [prepare_python(), "-m", "tools.release.artifacts", str(output_directory)]
    return subprocess.call(command, cwd=launcher.PROJECT_ROOT)


if __name__ == "__main__":
    sys.exit(main())
