"""Creates conda-forge environments, for the Python builds that the bundles need."""

import shutil
import subprocess
import sys
from pathlib import Path

# conda-forge has no 3.15 for Windows, and for Linux none with the shared libpython that
# PyInstaller needs. This is why `requires-python` in pyproject.toml is not higher.
PYTHON_VERSION = "3.14"
BUILD_DIRECTORY = Path(__file__).parents[1] / "build"


def create_environment(prefix: Path, *arguments: str) -> None:
    """Run `micromamba create` for `prefix`, with `arguments` as its options and package specs."""
    if not shutil.which("micromamba"):
        sys.exit("Not installed: micromamba. See docs/development/packaging.md.")
    options = "--yes", "--quiet", "--override-channels", "--channel=conda-forge"
    subprocess.run(["micromamba", "create", f"--prefix={prefix}", *options, *arguments], check=True)
