"""Installs the desktop entry, icon and MIME type for the current user."""

import html
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from montecarlo.cli.menu import text
from montecarlo.i18n import ENGLISH, LazyText
from montecarlo.records.format import SUFFIX

MENU_NAME = "applications menu"
MIME_TYPE = "text/x-patience"
# Relative to a data directory, such as XDG_DATA_HOME or /usr/share.
_INSTALLED_FILES = (
    "applications/montecarlo.desktop",
    "icons/hicolor/scalable/apps/montecarlo.svg",
    "mime/packages/montecarlo.xml",
)
_DESKTOP_ENTRY_TEMPLATE = """\
[Desktop Entry]
Type=Application
{localized_lines}
Exec={command} --drop %f
Icon=montecarlo
Terminal=false
Categories=Game;CardGame;
MimeType={mime_type};
StartupWMClass=montecarlo
"""
_LOCALIZED_KEYS = {
    "Name": text.APPLICATION_NAME,
    "GenericName": text.GENERIC_NAME,
    "Comment": text.SUMMARY,
    "Keywords": text.KEYWORDS,
}
_MIME_TYPE_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{mime_type}">
    {comments}
    <sub-class-of type="text/plain"/>
    <icon name="montecarlo"/>
    <glob pattern="*{suffix}"/>
  </mime-type>
</mime-info>
"""


def install_entry(command: list[str], assets_directory: Path) -> None:
    write_entry_files(_get_xdg_data_home(), command, assets_directory)
    _update_desktop_caches()


def write_entry_files(share_directory: Path, command: list[str], assets_directory: Path) -> None:
    """Write the desktop entry for `command`, the icon and the MIME type, in every language."""
    entry = _DESKTOP_ENTRY_TEMPLATE.format(
        localized_lines="\n".join(_iter_localized_lines()),
        command=_format_exec_value(command),
        mime_type=MIME_TYPE,
    )
    mime_xml = _MIME_TYPE_TEMPLATE.format(
        comments=format_localized_elements("comment", text.FILE_TYPE_NAME),
        mime_type=MIME_TYPE,
        suffix=SUFFIX,
    )
    contents = entry, (assets_directory / "icon.svg").read_text("utf-8"), mime_xml
    for name, content in zip(_INSTALLED_FILES, contents, strict=True):
        path = share_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")


def format_localized_elements(tag: str, message: LazyText) -> str:
    """Return an XML element named `tag` for each translation of `message`, one per line."""
    elements = []
    for language, translation in text.translate_to_all_languages(message).items():
        attribute = "" if language == ENGLISH else f' xml:lang="{language}"'
        elements.append(f"<{tag}{attribute}>{html.escape(translation, quote=False)}</{tag}>")
    return "\n    ".join(elements)


def remove_entry() -> None:
    for name in _INSTALLED_FILES:
        (_get_xdg_data_home() / name).unlink(missing_ok=True)
    _update_desktop_caches()


def _get_xdg_data_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _iter_localized_lines() -> Iterator[str]:
    for key, message in _LOCALIZED_KEYS.items():
        for language, translation in text.translate_to_all_languages(message).items():
            locale_suffix = "" if language == ENGLISH else f"[{language}]"
            yield f"{key}{locale_suffix}={_escape_string_value(translation)}"


def _escape_string_value(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _format_exec_value(command: list[str]) -> str:
    """Return `command` as an Exec value: each argument quoted, then escaped as a string value."""
    # The specification forbids "=" in the program's path, and GLib looks the program up before it
    # expands %%.
    if {"=", "%"} & set(command[0]):
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", argument) + '"' for argument in command)
    return _escape_string_value(" ".join(quoted)).replace("%", "%%")


def _update_desktop_caches() -> None:
    """Rebuild the MIME and desktop entry caches, with whichever tools are installed."""
    # The system's tools must not load a bundle's libraries.
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    caches = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for tool, subdirectory in caches.items():
        if shutil.which(tool):
            subprocess.run(
                [tool, _get_xdg_data_home() / subdirectory], env=environment, capture_output=True
            )
