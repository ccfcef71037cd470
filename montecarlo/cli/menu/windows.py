"""Installs the Start menu shortcut and file association for the current user."""

import ctypes
import locale
import sys
import winreg
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline

from platformdirs import user_applications_path

from montecarlo.cli.menu import text
from montecarlo.i18n import use_language
from montecarlo.i18n.matching import match_language
from montecarlo.records.format import SUFFIX

assert sys.platform == "win32"  # Makes mypy skip this module on other platforms.

MENU_NAME = "Start menu"
_PROG_ID = "MonteCarloSolitaire.Record"
_CLASSES_KEY = "Software\\Classes"
_PROG_ID_KEY, _SUFFIX_KEY = f"{_CLASSES_KEY}\\{_PROG_ID}", f"{_CLASSES_KEY}\\{SUFFIX}"
_OPEN_WITH_KEY = f"{_SUFFIX_KEY}\\OpenWithProgids"
_HKCU = winreg.HKEY_CURRENT_USER
_SHCNE_ASSOCCHANGED = 0x08000000


def install_entry(command: list[str], assets_directory: Path) -> None:
    """Add the entry in Windows' display language, because it can hold only one."""
    language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFFFF
    with use_language(match_language([locale.windows_locale.get(language_id, "")])):
        _write_entry(command, str(assets_directory / "icon.ico"))


def _write_entry(command: list[str], icon: str) -> None:
    _delete_shortcuts()
    _write_shortcut(command, icon)
    open_command = list2cmdline(command).replace("%", "%%") + ' --drop "%1"'
    _set_registry_value(_PROG_ID_KEY, "", str(text.FILE_TYPE_NAME))
    _set_registry_value(f"{_PROG_ID_KEY}\\DefaultIcon", "", icon)
    _set_registry_value(
        f"{_PROG_ID_KEY}\\shell\\open", "FriendlyAppName", str(text.APPLICATION_NAME)
    )
    _set_registry_value(f"{_PROG_ID_KEY}\\shell\\open\\command", "", open_command)
    _set_registry_value(_OPEN_WITH_KEY, _PROG_ID, "")
    if not winreg.QueryValue(_HKCU, _SUFFIX_KEY):  # Keep another program's association.
        _set_registry_value(_SUFFIX_KEY, "", _PROG_ID)
    _notify_shell()


def remove_entry() -> None:
    _delete_shortcuts()
    for key in ("\\shell\\open\\command", "\\shell\\open", "\\shell", "\\DefaultIcon", ""):
        with suppress(FileNotFoundError):
            winreg.DeleteKey(_HKCU, _PROG_ID_KEY + key)
    _delete_registry_value(_OPEN_WITH_KEY, _PROG_ID, "")
    _delete_registry_value(_SUFFIX_KEY, "", _PROG_ID)
    _notify_shell()


def _get_shortcut_path(name: str) -> Path:
    return user_applications_path() / f"{name}.lnk"


def _delete_shortcuts() -> None:
    """Delete the shortcut, in whichever language it was named."""
    for name in text.translate_to_all_languages(text.APPLICATION_NAME).values():
        _get_shortcut_path(name).unlink(missing_ok=True)


def _write_shortcut(command: list[str], icon: str) -> None:
    from comtypes import CoCreateInstance, COMError
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    path = _get_shortcut_path(str(text.APPLICATION_NAME))
    path.parent.mkdir(parents=True, exist_ok=True)
    link = CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
    try:
        link.SetPath(command[0])
        link.SetArguments(list2cmdline(command[1:]))
        link.SetDescription(str(text.SUMMARY))
        link.SetIconLocation(icon, 0)
        link.QueryInterface(IPersistFile).Save(str(path), True)
    except COMError as error:
        raise OSError(f"{path}: {error.text}") from None


def _set_registry_value(key: str, name: str, value: str) -> None:
    with winreg.CreateKey(_HKCU, key) as handle:
        winreg.SetValueEx(handle, name, 0, winreg.REG_SZ, value)


def _delete_registry_value(key: str, name: str, value: str) -> None:
    """Delete `name` if it equals `value`, and then delete `key` if it is empty."""
    with (
        suppress(FileNotFoundError),
        winreg.OpenKey(_HKCU, key, 0, winreg.KEY_ALL_ACCESS) as handle,
    ):
        with suppress(FileNotFoundError):
            if winreg.QueryValueEx(handle, name)[0] == value:
                winreg.DeleteValue(handle, name)
        if not any(winreg.QueryInfoKey(handle)[:2]):
            winreg.DeleteKey(_HKCU, key)


def _notify_shell() -> None:
    ctypes.windll.shell32.SHChangeNotify(_SHCNE_ASSOCCHANGED, 0, None, None)
