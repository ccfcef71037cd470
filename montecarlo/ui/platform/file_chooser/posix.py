"""File dialogs shown by a subprocess: zenity or kdialog on Linux, osascript on macOS."""

import os
import subprocess
import sys

from montecarlo.ui.platform.file_chooser.request import FileRequest

# zenity's default status for Cancel is 1, which is also GTK's for a failure to start.
_ZENITY_CANCEL_STATUS = 64
_KDIALOG_CANCEL_STATUS = 1
# Error -128 is Cancel. There is no type filter, because the user could not switch it off.
_APPLESCRIPT = """\
on run {promptText, directoryPath, saveName}
    set startDirectory to POSIX file directoryPath
    try
        if saveName is "" then
            return POSIX path of (choose file with prompt promptText ¬
                default location startDirectory)
        end if
        return POSIX path of (choose file name with prompt promptText ¬
            default location startDirectory default name saveName)
    on error number -128
        return ""
    end try
end run"""


def run_zenity(request: FileRequest) -> str | None:
    command = [
        "zenity",
        "--file-selection",
        f"--title={request.title}",
        f"--filename={request.directory}/{request.save_name}",
        *(f"--file-filter={label} | {pattern}" for label, pattern in request.filters.items()),
        *(["--save", "--confirm-overwrite"] if request.save_name else []),
    ]
    status = str(_ZENITY_CANCEL_STATUS)
    # Without CHARSET, GLib rejects a non-ASCII argument if the locale is C or is not installed.
    charset = sys.getfilesystemencoding().upper()
    return _run_program(
        command, _ZENITY_CANCEL_STATUS, ZENITY_CANCEL=status, ZENITY_ESC=status, CHARSET=charset
    )


def run_kdialog(request: FileRequest) -> str | None:
    command = [
        "kdialog",
        f"--title={request.title}",
        "--getsavefilename" if request.save_name else "--getopenfilename",
        str(request.directory / request.save_name),
        "\n".join(f"{label} ({pattern})" for label, pattern in request.filters.items()),
    ]
    return _run_program(command, _KDIALOG_CANCEL_STATUS)


def run_osascript(request: FileRequest) -> str | None:
    arguments = request.title, str(request.directory), request.save_name
    return _run_program(["osascript", "-e", _APPLESCRIPT, *arguments], cancel_status=0)


def _run_program(command: list[str], cancel_status: int, **variables: str) -> str | None:
    """Return the path that `command` prints, if any, with `variables` added to its environment.

    Raises `OSError` unless its exit status is 0 or `cancel_status`.
    """
    if getattr(sys, "frozen", False):  # A system program must not load the bundle's libraries.
        variables["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    result = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE)
    if result.returncode not in (0, cancel_status):
        raise OSError(f"{command[0]} exited with status {result.returncode}")
    return os.fsdecode(result.stdout).removesuffix("\n") or None
