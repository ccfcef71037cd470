"""Lays out the package's files around a Linux bundle, and archives them with dpkg-deb."""

import gzip
import hashlib
import re
import shutil
import subprocess
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from montecarlo import TITLE, __version__
from montecarlo.cli.menu.linux import write_entry_files
from montecarlo.resources import ASSETS
from tools.release.debian.dependencies import RECOMMENDED_PACKAGES, list_dependencies
from tools.release.debian.metainfo import COMPONENT_ID, format_metainfo
from tools.release.text import DESCRIPTION_PARAGRAPHS, LICENSE_PATH

PACKAGE_NAME = "montecarlo-solitaire"
_SOURCE_DIRECTORY = Path(__file__).parent
_ICON_SIZES = 48, 64, 128, 256
_COPYRIGHT_FOOTER = f"""
The package also contains Python, pygame-ce, SDL and other libraries, and a font. Their copyright
notices and licences are in /usr/share/doc/{PACKAGE_NAME}/licences, with an index in README.txt.
"""


def build_package(bundle_directory: Path, output_directory: Path) -> Path:
    """Build the package of `bundle_directory` in `output_directory`, and return its path."""
    architecture = _run_command("dpkg", "--print-architecture").strip()
    output_path = output_directory / f"{PACKAGE_NAME}_{__version__}_{architecture}.deb"
    with TemporaryDirectory() as work_directory:
        root = Path(work_directory)
        _install_bundle(bundle_directory, root / "usr")
        _install_desktop_files(root / "usr/share")
        _install_documentation(root / "usr")
        _write_control_files(root, architecture)
        _normalize_permissions(root)
        _run_command("dpkg-deb", "--root-owner-group", "--build", root, output_path)
    return output_path


def _install_bundle(bundle_directory: Path, usr_directory: Path) -> None:
    shutil.copytree(bundle_directory, usr_directory / "lib/montecarlo", symlinks=True)
    (usr_directory / "games").mkdir()
    (usr_directory / "games/montecarlo").symlink_to("../lib/montecarlo/montecarlo")


def _install_desktop_files(share_directory: Path) -> None:
    write_entry_files(share_directory, ["/usr/games/montecarlo"], ASSETS)
    for size in _ICON_SIZES:
        path = share_directory / f"icons/hicolor/{size}x{size}/apps/montecarlo.png"
        path.parent.mkdir(parents=True)
        pygame.image.save(pygame.image.load_sized_svg(ASSETS / "icon.svg", (size, size)), path)
    _write_file(share_directory / f"metainfo/{COMPONENT_ID}.metainfo.xml", format_metainfo())


def _install_documentation(usr_directory: Path) -> None:
    manual_page = _format_manual_page(usr_directory / "games/montecarlo")
    doc_directory = usr_directory / "share/doc" / PACKAGE_NAME
    overrides = (_SOURCE_DIRECTORY / "lintian-overrides").read_text("utf-8")
    _write_file(usr_directory / "share/man/man6/montecarlo.6.gz", manual_page)
    _write_file(usr_directory / "share/lintian/overrides" / PACKAGE_NAME, overrides)
    _write_file(doc_directory / "copyright", LICENSE_PATH.read_text("utf-8") + _COPYRIGHT_FOOTER)
    _write_file(
        doc_directory / "NEWS.gz", LICENSE_PATH.with_name("CHANGELOG.md").read_text("utf-8")
    )
    (usr_directory / "lib/montecarlo/licences").rename(doc_directory / "licences")


def _format_manual_page(program: Path) -> str:
    """Return the roff source of the manual page, generated from `program --help`."""
    page = _run_command(
        *("env", "COLUMNS=1000"),  # Keeps argparse from wrapping.
        *("help2man", "--no-info", "--section=6", f"--source={TITLE} {__version__}"),
        f"--include={_SOURCE_DIRECTORY / 'manual.h2m'}",
        program,
    )
    # help2man does not recognize argparse's lower-case "usage:".
    synopsis = r".SH SYNOPSIS\n\1\n.br\nmontecarlo COMMAND [ARGUMENTS]\n.SH DESCRIPTION"
    return re.sub(r"\.SH DESCRIPTION\nusage: (.*)\n\.PP", synopsis, page)


def _write_control_files(root: Path, architecture: str) -> None:
    paths = sorted(path for path in root.rglob("*") if path.is_file(follow_symlinks=False))
    checksums = (
        f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n"
        for path in paths
    )
    _write_file(root / "DEBIAN/md5sums", "".join(checksums))
    paragraphs = (
        textwrap.fill(str(paragraph), 79, initial_indent=" ", subsequent_indent=" ")
        for paragraph in DESCRIPTION_PARAGRAPHS
    )
    fields = {
        "Package": PACKAGE_NAME,
        "Version": __version__,
        "Architecture": architecture,
        # The copyright holder in LICENSE. dpkg warns on every run if the field is absent.
        "Maintainer": f"The {TITLE} developers",
        "Installed-Size": sum(-(-path.stat().st_size // 1024) for path in paths),
        "Depends": ", ".join(list_dependencies(root / "usr/lib/montecarlo")),
        "Recommends": ", ".join(RECOMMENDED_PACKAGES),
        "Section": "games",
        "Priority": "optional",
        "Description": "solitaire games with hints and reviews\n" + "\n .\n".join(paragraphs),
    }
    control = "".join(f"{name}: {value}\n" for name, value in fields.items())
    _write_file(root / "DEBIAN/control", control)


def _normalize_permissions(root: Path) -> None:
    """Make the modes independent of the umask. Only the program itself is executable."""
    program = (root / "usr/games/montecarlo").resolve()
    for path in [root, *root.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.samefile(program) else 0o644)


def _write_file(path: Path, text: str) -> None:
    """Write `text` to `path`, creating its parents, and compressing it if the suffix is .gz."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = text.encode()
    path.write_bytes(gzip.compress(data, 9, mtime=0) if path.suffix == ".gz" else data)


def _run_command(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8")
