"""Installs a Windows Python from conda-forge and the Windows wheels, at pinned versions."""

import shutil
import subprocess
import sys
from pathlib import Path

from tools import conda

_PINS_DIRECTORY = Path(__file__).parent
_CONDA_PINS, _WHEEL_PINS = _PINS_DIRECTORY / "conda-pins.txt", _PINS_DIRECTORY / "wheel-pins.txt"
_INSTALL_DIRECTORY = conda.BUILD_DIRECTORY / "wine"
WHEELS_DIRECTORY = _INSTALL_DIRECTORY / "wheels"
_WINDOWS_PIP_OPTIONS = (
    "--platform=win_amd64",
    f"--python-version={conda.PYTHON_VERSION}",
    "--only-binary=:all:",
)
# Wine 8 lacks CopyFile2, and aborts a process that calls it. `shutil` can copy without it.
_SITECUSTOMIZE = "import _winapi\ndel _winapi.CopyFile2\n"


def ensure_windows_python() -> Path:
    """Return the path of `python.exe`, installing it if it is missing or the pins have changed."""
    python_directory = _INSTALL_DIRECTORY / "python"
    stamp_file = _INSTALL_DIRECTORY / "installed.txt"
    pins = _CONDA_PINS.read_text("utf-8") + _WHEEL_PINS.read_text("utf-8")
    if not (stamp_file.exists() and stamp_file.read_text("utf-8") == pins):
        print(f"Installing a Python for Windows in {_INSTALL_DIRECTORY}", file=sys.stderr)
        shutil.rmtree(_INSTALL_DIRECTORY, ignore_errors=True)
        _fetch_python(python_directory)
        (python_directory / "Lib" / "sitecustomize.py").write_text(_SITECUSTOMIZE, "utf-8")
        _fetch_packages(python_directory / "Lib" / "site-packages")
        stamp_file.write_text(pins, "utf-8")
    return python_directory / "python.exe"


def _fetch_python(python_directory: Path) -> None:
    conda.create_environment(
        python_directory, "--platform=win-64", "--no-deps", f"--file={_CONDA_PINS}"
    )
    # micromamba always adds pip in the Linux layout, and Wine could mistake its `lib` for `Lib`.
    for subdirectory in ("lib", "bin"):
        shutil.rmtree(python_directory / subdirectory, ignore_errors=True)


def _fetch_packages(site_packages: Path) -> None:
    options = (
        "--no-deps",
        f"--requirement={_WHEEL_PINS}",
        f"--find-links={WHEELS_DIRECTORY}",
        *_WINDOWS_PIP_OPTIONS,
    )
    # pysol_cards has no published wheel.
    _run_pip(
        "wheel", "--no-deps", f"--constraint={_WHEEL_PINS}", "pysol_cards", f"-w{WHEELS_DIRECTORY}"
    )
    _run_pip("download", *options, f"--dest={WHEELS_DIRECTORY}")
    _run_pip("install", *options, "--no-index", "--no-compile", f"--target={site_packages}")


def _run_pip(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)
