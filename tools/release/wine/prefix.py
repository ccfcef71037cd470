"""A temporary Wine prefix that emulates a clean Windows 10."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

REQUIRED_PROGRAMS = ("wine", "wineserver", "ld", "micromamba")
# Rust's runtime, in AccessKit, needs this library, which Wine 8 lacks.
_BCRYPTPRIMITIVES_DEF = (
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
)
_NULL_STREAMS: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


def to_windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class WinePrefix:
    """A `wine` command runs in this prefix if its environment includes `variables`."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._directory = TemporaryDirectory()
        self.drive_c = Path(self._directory.name, "drive_c")
        self.variables = {
            "WINEPREFIX": self._directory.name,
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",  # It reads file names in the locale's encoding.
            # Or Wine would offer to download .NET and a browser, and add to the Linux menus.
            # Python's `platform` module hangs in Wine 8's WMI, which is wbemprox.
            # After a crash, winedbg would wait for a click.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,wbemprox,winedbg.exe=",
        }
        self._environment = {**environment, **self.variables}

    def __enter__(self) -> Self:
        self._run_silently("wine", "wineboot", "--init")
        self._run_silently("wine", "winecfg", "-v", "win10")
        (exports := self.drive_c / "exports.def").write_text(_BCRYPTPRIMITIVES_DEF)
        library = self.drive_c / "windows/system32/bcryptprimitives.dll"
        self._run_silently("ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library)
        self.restart_server()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_server()
        self._directory.cleanup()

    def restart_server(self) -> None:
        """Kill every process in the prefix, and start Wine's services.

        If a command started them implicitly, they would hold its pipes open.
        """
        self._stop_server()
        self._run_silently("wineserver", "--persistent")
        self._run_silently("wine", "wineboot")

    def set_registry_value(self, key: str, name: str, value: str | int) -> None:
        """Set a value under HKCU. Wine reads its own settings only after `restart_server`."""
        value_type = "REG_DWORD" if isinstance(value, int) else "REG_SZ"
        arguments = "/v", name, "/t", value_type, "/d", str(value)
        self._run_silently("wine", "reg", "add", f"HKCU\\{key}", *arguments, "/f")

    def _stop_server(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.run(
                ["wineserver", option], env=self._environment, timeout=60, **_NULL_STREAMS
            )

    def _run_silently(self, *command: str | Path) -> None:
        subprocess.run(command, env=self._environment, check=True, timeout=300, **_NULL_STREAMS)
