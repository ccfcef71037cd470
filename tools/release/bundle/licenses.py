"""Collects the license texts of a bundle's contents, from installed packages and Debian's files.

Under Wine, Debian's files are those of the Linux host.
"""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[3]
_LICENSE_FILE_PATTERN = re.compile(
    r"(licen[cs]e|copying|notice|authors|lgpl)(?!.*\.(py|pyc|html)$)", re.I
)
# Matches libFLAC-e7027ec5.so.14, SDL2_ttf.dll and libSDL2-2.0.0.dylib, but no Python extension.
_LIBRARY_FILE_PATTERN = re.compile(
    r"(lib.+?)(-[\d.]+)?(-[\da-f]{8}[\d.]*)?\.(so[\d.]*|dylib)|(.+)\.dll", re.I
)
_PARENT_LIBRARIES = {"libsharpyuv": "libwebp"}
# Maps pygame-ce's DLLs to the Debian packages with their licenses. SDL2_ttf embeds two libraries.
_DLL_PACKAGES = {
    "SDL2": ["libsdl2-2.0-0"],
    "SDL2_image": ["libsdl2-image-2.0-0"],
    "SDL2_mixer": ["libsdl2-mixer-2.0-0"],
    "SDL2_ttf": ["libsdl2-ttf-2.0-0", "libfreetype6", "libharfbuzz0b"],
}
_IGNORED_SUFFIXES = (".DOCX", ".RTF")  # Duplicates of a plain text file.
MISSING_MARKER = ": no text was found"
_COMMON_LICENSE_PATTERN = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")
_INDEX_HEADER = """\
Monte Carlo Solitaire includes the following. Each folder here holds one part's licence.
A library that came with pygame-ce has Debian's text for that library, which may be of another
version. Libraries are separate files, and can be replaced with other builds. The Rust crates inside
AccessKit are offered under the Apache licence, whose text is in its folder.

"""


def collect_licenses(sources: list[Path], output_directory: Path) -> None:
    """Copy the licenses of `sources` to `output_directory`. An index marks missing ones."""
    texts_by_component = {"montecarlo": [_ROOT / "LICENSE"], "Python": _find_python_licenses()}
    # For its bootloader.
    for package in [*_find_bundled_packages(sources), distribution("pyinstaller")]:
        texts = (
            path for path in _iter_package_files(package) if _LICENSE_FILE_PATTERN.match(path.name)
        )
        texts_by_component[f"{package.name}-{package.version}"] = list(texts)
    for source in sources:
        if library := _LIBRARY_FILE_PATTERN.fullmatch(source.name):
            texts_by_component |= _find_library_licenses(source, library[1] or library[5])

    for name, paths in texts_by_component.items():
        for path in paths:
            (output_directory / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, output_directory / name / path.name)
    lines = (name + ("" if paths else MISSING_MARKER) for name, paths in texts_by_component.items())
    (output_directory / "README.txt").write_text(
        _INDEX_HEADER + "\n".join(sorted(lines)) + "\n", "utf-8"
    )
    if missing := [name for name, paths in texts_by_component.items() if not paths]:
        print(f"No licence text was found for: {', '.join(missing)}", file=sys.stderr)


def require_all_licenses(bundle_directory: Path) -> None:
    """Exit if the index in `bundle_directory` marks a license text as missing."""
    if MISSING_MARKER in (bundle_directory / "licences/README.txt").read_text("utf-8"):
        sys.exit("A licence text is missing from the bundle. See docs/development/packaging.md.")


def _find_python_licenses() -> list[Path]:
    directories = sysconfig.get_path("stdlib"), sys.base_prefix
    return [path for directory in directories for path in Path(directory).glob("LICENSE*")]


def _iter_package_files(package: Distribution) -> Iterator[Path]:
    return (Path(str(path.locate())) for path in package.files or ())


def _find_bundled_packages(sources: list[Path]) -> list[Distribution]:
    bundled = set(sources)
    return [
        package
        for package in distributions()
        if not bundled.isdisjoint(_iter_package_files(package))
    ]


def _find_library_licenses(source: Path, name: str) -> dict[str, list[Path]]:
    """Return the license files of each component in the shared library `source`, by name."""
    if "python" in source.name.lower():
        return {}
    if name in _DLL_PACKAGES:
        return {package: _find_debian_licenses(package) for package in _DLL_PACKAGES[name]}
    if source.is_relative_to(sys.base_prefix):
        if package := _load_conda_packages().get(source):
            texts = Path(package["extracted_package_dir"], "info", "licenses").glob("*")
            # SQLite is in the public domain, and its package has no text.
            if package["license"] == "blessing":
                return {}
            return {
                package["name"]: [text for text in texts if text.suffix not in _IGNORED_SUFFIXES]
            }
        if sys.platform == "win32":  # On Windows, Python's license covers its libraries.
            return {}
    return {name: _find_debian_licenses(_find_debian_package(_PARENT_LIBRARIES.get(name, name)))}


@cache
def _load_conda_packages() -> dict[Path, dict[str, Any]]:
    """Map each file that conda installed to its package's metadata. Empty outside conda."""
    records = Path(sys.base_prefix, "conda-meta").glob("*.json")
    packages = (json.loads(record.read_bytes()) for record in records)
    return {
        Path(sys.base_prefix, file): package for package in packages for file in package["files"]
    }


def _find_debian_package(library: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    patterns = f"*/{library}.so.*", f"*/{library}-[0-9]*.so.*"
    process = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    return next(filter(_find_debian_licenses, re.findall(r"^[^:]+", process.stdout, re.M)), "")


def _find_debian_licenses(package: str) -> list[Path]:
    """Return the copyright file of `package`, and the common licenses that it cites."""
    copyright_path = Path("/usr/share/doc", package, "copyright")
    if not copyright_path.exists():
        return []
    cited_paths = map(
        Path, _COMMON_LICENSE_PATTERN.findall(copyright_path.read_text("utf-8", "replace"))
    )
    return [copyright_path, *filter(Path.exists, set(cited_paths))]
