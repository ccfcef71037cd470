"""Build a one-directory bundle for this platform, installing its build environment first."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import main as launcher
from montecarlo import __version__
from tools.release.bundle.environment import prepare_python
from tools.release.bundle.licenses import require_all_licenses


def create_zip(output_directory: Path) -> str:
    """Zip the bundle and return the archive's path. Exit if a license text is missing."""
    require_all_licenses(output_directory / "montecarlo")
    base_path = output_directory / f"montecarlo-{__version__}-windows"
    return shutil.make_archive(str(base_path), "zip", output_directory, "montecarlo")


def main() -> int:
    parser = ArgumentParser("python3 -m tools.release.bundle", description=__doc__)
    default_directory = Path(launcher.PROJECT_ROOT, "dist")
    parser.add_argument(
        "output_directory", nargs="?", type=Path, default=default_directory, help="default: dist"
    )
    parser.add_argument("--zip", action="store_true", help="on Windows, also make a zip of it")
    arguments = parser.parse_args()
    if arguments.zip and sys.platform != "win32":
        parser.error("the zip is of the Windows bundle: run python -m tools.release.wine zip")
    output_directory = arguments.output_directory.resolve()
    with TemporaryDirectory() as work_directory:
        spec_path = Path(work_directory, "montecarlo.spec")
        spec_path.write_text(
            "from tools.release.bundle.recipe import build_bundle\nbuild_bundle(DISTPATH, "
            "workpath)\n"
        )
        options = (
            "--noconfirm",
            "--log-level=WARN",
            f"--distpath={output_directory}",
            f"--workpath={work_directory}",
        )
        status = subprocess.call(
            [prepare_python(), "-m", "PyInstaller", *options, spec_path], cwd=launcher.PROJECT_ROOT
        )
    if not status:
        print(f"The bundle is in {output_directory}")
        if arguments.zip:
            print(f"The zip is {create_zip(output_directory)}")
    return status


if __name__ == "__main__":
    sys.exit(main())
