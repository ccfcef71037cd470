"""The Python environment that PyInstaller runs in, and whose contents it bundles."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import main as launcher
from tools import conda

_PREFIX = conda.BUILD_DIRECTORY / "linux"


def prepare_python() -> str:
    """Return the path of a Python that has PyInstaller and the game's dependencies."""
    if sys.platform == "linux":
        return _prepare_conda_python()
    if launcher.has_dependencies() and find_spec("PyInstaller") and find_spec("PIL"):
        return sys.executable
    launcher.prepare_venv("bundle")
    return launcher.VENV_PYTHON


def _prepare_conda_python() -> str:
    """Create the environment in `_PREFIX`, unless its stamp file lists the current requirements."""
    python, stamp_file = _PREFIX / "bin" / "python", _PREFIX / "installed.txt"
    python_spec = f"python={conda.PYTHON_VERSION}"
    requirements = launcher.read_requirements("bundle")
    expected = "\n".join([python_spec, *requirements])
    if not (stamp_file.exists() and stamp_file.read_text("utf-8") == expected):
        print(f"Installing Python {conda.PYTHON_VERSION} in {_PREFIX}", file=sys.stderr)
        shutil.rmtree(_PREFIX, ignore_errors=True)
        conda.create_environment(_PREFIX, python_spec, "pip")
        subprocess.run([python, "-I", "-m", "pip", "install", "--quiet", *requirements], check=True)
        stamp_file.write_text(expected, "utf-8")
    return str(python)
