"""File dialogs on Windows, through comdlg32."""

import ctypes
import sys
from ctypes.wintypes import DWORD, HINSTANCE, HWND, LPARAM, LPCWSTR, LPVOID, LPWSTR, WORD

from montecarlo.ui.platform.file_chooser.request import FileRequest

assert sys.platform == "win32"

_OFN_OVERWRITEPROMPT, _OFN_HIDEREADONLY, _OFN_NOCHANGEDIR = 0x2, 0x4, 0x8
_OFN_PATHMUSTEXIST, _OFN_FILEMUSTEXIST = 0x800, 0x1000
_MAX_PATH_LENGTH = 32_768


class _OpenFileName(ctypes.Structure):
    """OPENFILENAMEW in commdlg.h."""

    _fields_ = (
        ("lStructSize", DWORD),
        ("hwndOwner", HWND),
        ("hInstance", HINSTANCE),
        ("lpstrFilter", LPCWSTR),
        ("lpstrCustomFilter", LPWSTR),
        ("nMaxCustFilter", DWORD),
        ("nFilterIndex", DWORD),
        ("lpstrFile", LPWSTR),
        ("nMaxFile", DWORD),
        ("lpstrFileTitle", LPWSTR),
        ("nMaxFileTitle", DWORD),
        ("lpstrInitialDir", LPCWSTR),
        ("lpstrTitle", LPCWSTR),
        ("Flags", DWORD),
        ("nFileOffset", WORD),
        ("nFileExtension", WORD),
        ("lpstrDefExt", LPCWSTR),
        ("lCustData", LPARAM),
        ("lpfnHook", LPVOID),
        ("lpTemplateName", LPCWSTR),
        ("pvReserved", LPVOID),
        ("dwReserved", DWORD),
        ("FlagsEx", DWORD),
    )


def run_common_dialog(request: FileRequest) -> str | None:
    comdlg32 = ctypes.windll.comdlg32
    if request.save_name:
        show_dialog, flags = comdlg32.GetSaveFileNameW, _OFN_OVERWRITEPROMPT
    else:
        show_dialog, flags = comdlg32.GetOpenFileNameW, _OFN_FILEMUSTEXIST
    path_buffer = ctypes.create_unicode_buffer(request.save_name, _MAX_PATH_LENGTH)
    parameters = _OpenFileName(
        lStructSize=ctypes.sizeof(_OpenFileName),
        hwndOwner=ctypes.windll.user32.GetForegroundWindow(),
        lpstrFilter="".join(f"{label}\0{pattern}\0" for label, pattern in request.filters.items()),
        lpstrFile=ctypes.cast(path_buffer, LPWSTR),
        nMaxFile=_MAX_PATH_LENGTH,
        lpstrInitialDir=str(request.directory),
        lpstrTitle=request.title,
        Flags=flags | _OFN_HIDEREADONLY | _OFN_NOCHANGEDIR | _OFN_PATHMUSTEXIST,
    )
    if show_dialog(ctypes.byref(parameters)):
        return path_buffer.value
    if error_code := comdlg32.CommDlgExtendedError():  # It is 0 after Cancel.
        raise OSError(f"{show_dialog.__name__} failed with error {error_code:#x}")
    return None
