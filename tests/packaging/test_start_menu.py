"""`montecarlo menu` on Windows. It changes the user's registry, so it runs only in Wine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from platformdirs import user_applications_path

from tests.conftest import ROOT
from tests.support import run_cli

pytestmark = pytest.mark.skipif(
    os.name != "nt" or "WINEPREFIX" not in os.environ,
    reason="run by `python -m tools.release.wine test`",
)
CLASSES_KEY = "HKCU\\Software\\Classes"


def run_reg(*arguments):
    return subprocess.run(["reg", *arguments], capture_output=True, text=True).stdout


def read_shortcut(path):
    """Return the target, arguments and icon of the shortcut at `path`."""
    from comtypes import CoCreateInstance
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    link = CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
    link.QueryInterface(IPersistFile).Load(str(path), 0)
    return Path(link.GetPath(0)), link.GetArguments(), Path(link.GetIconLocation()[0])


@pytest.mark.parametrize("existing_prog_id", ["", "Another.Program"])
def test_add_creates_the_shortcut_and_association_and_remove_reverts_them(existing_prog_id):
    run_reg("add", f"{CLASSES_KEY}\\.other", "/f")
    if existing_prog_id:
        run_reg("add", f"{CLASSES_KEY}\\.patience", "/ve", "/d", existing_prog_id, "/f")
    entry = user_applications_path() / "Monte Carlo Solitaire.lnk"
    before = run_reg("query", CLASSES_KEY, "/s")
    for _ in range(2):
        assert "now in the Start menu" in run_cli("menu", "add").stdout
    program, arguments, icon = read_shortcut(entry)
    assert program == Path(sys.executable).with_name("pythonw.exe")
    assert (Path(arguments.strip('"')), icon.exists()) == (ROOT / "main.py", True)
    assert (existing_prog_id or "MonteCarloSolitaire.Record") in run_reg(
        "query", f"{CLASSES_KEY}\\.patience", "/ve"
    )
    assert '--drop "%1"' in run_reg("query", CLASSES_KEY, "/s")
    for _ in range(2):
        assert run_cli("menu", "remove").returncode == 0
    assert (run_reg("query", CLASSES_KEY, "/s"), entry.exists()) == (before, False)
