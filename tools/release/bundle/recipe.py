"""Defines the bundle's contents. PyInstaller calls `build_bundle`."""

import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE

from montecarlo import TITLE, __version__
from montecarlo.cli.menu.text import FILE_TYPE_NAME
from montecarlo.records.format import SUFFIX
from tools.art.deck.icon_file import convert_icon
from tools.release.bundle import licenses

type _TocEntry = tuple[str, str, str]  # (name in the bundle, source path, type code)

_ROOT = Path(__file__).parents[3]
_SOURCES = sorted((_ROOT / "montecarlo").rglob("*.py"))
# Optional imports of the dependencies, which this program never triggers.
_UNUSED_MODULES = [
    *("_hashlib", "bz2", "curses", "lzma", "pydoc", "readline", "ssl", "tkinter", "unittest"),
    *("IPython", "OpenGL", "PIL", "fontpkg", "matplotlib", "numpy", "pandas", "rich", "setuptools"),
    *("pkg_resources", "comtypes.client", "comtypes.server", "comtypes.tools", "win32com"),
    *("pygame._sdl2", "pygame.freetype", "pygame.ftfont", "xml", "xmlrpc", "compression.zstd"),
]
_UNUSED_FILES = (
    # Every Linux has these, and older copies would keep its graphics driver from loading.
    *("libgcc_s.", "libstdc++."),
    *("api-ms-win-", "ucrtbase."),  # They are part of Windows 10.
    *("freesansbold.", "pygame_icon_mac."),
)
# On Windows, SDL loads these only for unused image, music and input formats.
_UNUSED_DLLS = (
    *("freetype", "libjpeg", "libogg", "libopus", "libpng", "libtiff", "libwavpack", "libwebp"),
    *("libxmp", "portmidi"),
)
MACOS_INFO = {
    "CFBundleIdentifier": "montecarlo.solitaire",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": str(FILE_TYPE_NAME),
            "CFBundleTypeExtensions": [SUFFIX.removeprefix(".")],
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Owner",
        }
    ],
}


def build_bundle(output_directory: str, work_directory: str) -> None:
    bundle_analysis = Analysis(
        [str(Path(__file__).with_name("start.py"))],
        pathex=[str(_ROOT)],
        hiddenimports=[*_list_modules(), "fontpkg_fira_sans"],
        datas=[
            (str(_ROOT / "assets"), "montecarlo/assets"),
            *_list_package_data(),
            *_list_used_fonts(),
        ],
        excludes=_UNUSED_MODULES,
    )
    contents = _filter_unused_files(bundle_analysis.binaries + bundle_analysis.datas)
    licenses_directory = Path(work_directory, "licences")
    licenses.collect_licenses(
        [Path(source) for _, source, _ in [*contents, *bundle_analysis.pure]], licenses_directory
    )

    icon = Path(work_directory, "icon.icns" if sys.platform == "darwin" else "icon.ico")
    convert_icon(_ROOT / "assets" / "icon.svg", icon)
    # Only Windows needs separate console and GUI executables.
    has_console_by_name = {"montecarlo": sys.platform != "darwin"}
    if sys.platform == "win32":
        has_console_by_name["montecarlo-gui"] = False
    modules = PYZ(bundle_analysis.pure)
    options = {"exclude_binaries": True, "icon": None if sys.platform == "linux" else str(icon)}
    executables = [
        EXE(
            modules,
            bundle_analysis.scripts,
            name=name,
            console=console,
            version=_make_version_info(name),
            **options,
        )
        for name, console in has_console_by_name.items()
    ]
    collection = COLLECT(*executables, contents, name="montecarlo")
    bundle_directory = Path(output_directory, "montecarlo")
    shutil.copytree(licenses_directory, bundle_directory / "licences")
    if sys.platform == "linux":
        # Strip only Python's own binaries: stripping can break libraries from wheels.
        python_binaries = [
            *bundle_directory.rglob("libpython*.so*"),
            *bundle_directory.rglob("lib-dynload/*.so"),
        ]
        subprocess.run(["strip", "--strip-unneeded", *python_binaries], check=True)
    elif sys.platform == "darwin":
        BUNDLE(
            collection,
            Tree(str(licenses_directory), prefix="licences"),
            name=f"{TITLE}.app",
            icon=str(icon),
            version=__version__,
            bundle_identifier=MACOS_INFO["CFBundleIdentifier"],
            info_plist=MACOS_INFO,
        )
    else:
        shutil.copy(Path(__file__).with_name("Read me.txt"), bundle_directory)


def _filter_unused_files(entries: list[_TocEntry]) -> list[_TocEntry]:
    """Drop unused files and nested duplicates of DLLs. Windows loads the top-level copy."""
    entry_names = {name.lower() for name, _, _ in entries}

    def is_needed(path: Path) -> bool:
        name = path.name.lower()
        is_duplicate = len(path.parts) > 1 and name in entry_names
        is_unused_dll = name.endswith(".dll") and (is_duplicate or name.startswith(_UNUSED_DLLS))
        return not (is_unused_dll or name.startswith(_UNUSED_FILES))

    return [entry for entry in entries if is_needed(Path(entry[0]))]


def _make_version_info(program: str) -> object:
    """Return the version resource of `program` on Windows, and None elsewhere."""
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info  # It loads only on Windows.

    numbers = (*Version(__version__).release, 0)
    fields = {
        "FileDescription": TITLE,
        "FileVersion": __version__,
        "OriginalFilename": f"{program}.exe",
        "ProductName": TITLE,
        "ProductVersion": __version__,
    }
    language_and_code_page = 0x0409, 0x04B0
    strings = [info.StringStruct(*field) for field in fields.items()]
    table = info.StringTable("{:04X}{:04X}".format(*language_and_code_page), strings)
    translation = info.VarStruct("Translation", language_and_code_page)
    parts = [info.StringFileInfo([table]), info.VarFileInfo([translation])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)


def _list_package_data() -> list[tuple[str, str]]:
    """Return (source path, bundle directory) for each data file that lies beside the modules."""
    paths = [*_ROOT.glob("montecarlo/**/*.json"), *_ROOT.glob("montecarlo/**/*.weights")]
    return [(str(path), str(path.parent.relative_to(_ROOT))) for path in paths]


def _list_modules() -> list[str]:
    """Return every module of the package, since games and subcommands are imported by name."""
    names = (".".join(path.relative_to(_ROOT).with_suffix("").parts) for path in _SOURCES)
    return [name.removesuffix(".__init__") for name in names]


def _list_used_fonts() -> list[tuple[str, str]]:
    """Return the data entries of those of the eighteen font weights that the source names."""
    source = "".join(path.read_text("utf-8") for path in _SOURCES)
    return [
        (str(font), "fontpkg_fira_sans/files")
        for font in Path(str(files("fontpkg_fira_sans")), "files").glob("*.ttf")
        if f'"{font.stem.removeprefix("FiraSans-")}"' in source
    ]
