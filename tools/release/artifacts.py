"""Builds every release artifact. `python3 -m tools.release` runs this in its own environment."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.release.bundle.licenses import require_all_licenses
from tools.release.debian.package import build_package
from tools.release.installer.build import build_installer
from tools.release.wine.prefix import to_windows_path

CHECKSUM_FILE_NAME = "SHA256SUMS"


def build_artifacts(work_directory: Path) -> list[Path]:
    """Build the artifacts under `work_directory`, and return their paths."""
    linux_directory, windows_directory = work_directory / "linux", work_directory / "windows"
    print("== Wheel", flush=True)
    _run_module("pip", "wheel", "--quiet", "--no-deps", f"--wheel-dir={work_directory}", ".")
    print("== Debian package", flush=True)
    _run_module("tools.release.bundle", str(linux_directory))
    require_all_licenses(linux_directory / "montecarlo")
    package_path = build_package(linux_directory / "montecarlo", work_directory)
    print("== Windows zip", flush=True)
    _run_module("tools.release.wine", "zip", to_windows_path(windows_directory))
    print("== Windows installer", flush=True)
    installer_path = build_installer(windows_directory / "montecarlo", work_directory)
    (wheel_path,), (zip_path,) = work_directory.glob("*.whl"), windows_directory.glob("*.zip")
    return [wheel_path, package_path, zip_path, installer_path]


def format_checksums(paths: list[Path]) -> str:
    """Return the SHA-256 digests of `paths`, in the format that `sha256sum --check` reads."""
    return "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in paths
    )


def _run_module(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def main(output_directory: Path) -> None:
    """Build the artifacts, and copy them to `output_directory` only if all of them succeed."""
    output_directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work_directory:
        paths = build_artifacts(Path(work_directory))
        print(f"== In {output_directory}")
        for path in paths:
            shutil.copyfile(path, output_directory / path.name)
            print(f"{path.stat().st_size / 1e6:6.1f} MB  {path.name}")
        (output_directory / CHECKSUM_FILE_NAME).write_text(format_checksums(paths), "utf-8")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The release was not built: {error}")
