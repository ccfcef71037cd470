"""Generates the inputs of installer.nsi from a Windows bundle, and compiles it."""

import shutil
import subprocess
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import pygame

from montecarlo import TITLE, __version__
from montecarlo.cli.menu import text as menu_text
from montecarlo.records.format import SUFFIX
from montecarlo.resources import ASSETS
from tools.release.text import DESCRIPTION_PARAGRAPHS, INSTALLER_MESSAGES, read_copyright_line

# The names of NSIS's language files, which supply the text of the standard pages.
NSIS_LANGUAGES = {
    "de": "German",
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ja": "Japanese",
    "nl": "Dutch",
    "pl": "Polish",
    "pt_BR": "PortugueseBR",
    "ru": "Russian",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "zh_CN": "SimpChinese",
}
_LANGUAGE_STRINGS = INSTALLER_MESSAGES | {
    "ApplicationName": menu_text.APPLICATION_NAME,
    "Description": DESCRIPTION_PARAGRAPHS[0],
    "FileTypeName": menu_text.FILE_TYPE_NAME,
    "Summary": menu_text.SUMMARY,
}
_NSIS_ESCAPES = str.maketrans({"$": "$$", '"': '$\\"', "\n": "$\\r$\\n"})
_SIDEBAR_SIZE = 328, 628  # Twice Modern UI's size, for high-density displays.
_SIDEBAR_COLOR = "#0f3d2e"


def build_installer(
    bundle_directory: Path, output_directory: Path, version: str = __version__
) -> Path:
    """Build the installer of `bundle_directory` in `output_directory`, and return its path."""
    output_path = output_directory.resolve() / f"montecarlo-{version}-setup.exe"
    with TemporaryDirectory() as directory_name:
        work_directory = Path(directory_name)
        # "Read me.txt" says how to unpack the zip.
        payload_directory = shutil.copytree(
            bundle_directory, work_directory / "payload", ignore=shutil.ignore_patterns("Read me.*")
        )
        (work_directory / "manifest.txt").write_text(
            _format_manifest(payload_directory), "ascii", newline="\r\n"
        )
        (work_directory / "languages.nsh").write_text(format_language_strings(), "utf-8")
        shutil.copy(ASSETS / "icon.ico", work_directory)
        _draw_sidebar(work_directory / "sidebar.bmp")
        definitions = {
            "TITLE": TITLE,
            "VERSION": version,
            "COPYRIGHT": read_copyright_line(),
            "SUFFIX": SUFFIX,
            "OUTPUT_PATH": output_path,
        }
        command = [
            *("makensis", "-V2", "-WX", "-NOCD", "-INPUTCHARSET", "UTF8"),
            *(f"-D{name}={value}" for name, value in definitions.items()),
            str(Path(__file__).with_name("installer.nsi")),
        ]
        subprocess.run(command, cwd=work_directory, check=True)
    return output_path


def format_language_strings() -> str:
    """Return the NSIS script that loads each language. The first, English, is the fallback."""
    translations_by_name = {
        name: menu_text.translate_to_all_languages(message)
        for name, message in _LANGUAGE_STRINGS.items()
    }
    lines = []
    for language in translations_by_name["ApplicationName"]:
        nsis_language = NSIS_LANGUAGES[language]
        lines.append(f"!insertmacro MUI_LANGUAGE {nsis_language}")
        for name, translations in translations_by_name.items():
            value = translations[language].translate(_NSIS_ESCAPES)
            lines.append(f'LangString {name} ${{LANG_{nsis_language.upper()}}} "{value}"')
    return "\n".join(lines) + "\n"


def _format_manifest(payload_directory: Path) -> str:
    """Return the relative paths under `payload_directory`, each directory after its contents."""
    paths = sorted(payload_directory.rglob("*"), reverse=True)
    return "".join(f"{PureWindowsPath(path.relative_to(payload_directory))}\n" for path in paths)


def _draw_sidebar(output_path: Path) -> None:
    sidebar = pygame.Surface(_SIDEBAR_SIZE, depth=24)
    sidebar.fill(_SIDEBAR_COLOR)
    icon = pygame.image.load_sized_svg(ASSETS / "icon.svg", (240, 240))
    sidebar.blit(icon, icon.get_rect(center=(sidebar.width // 2, sidebar.height // 3)))
    pygame.image.save(sidebar, output_path)
