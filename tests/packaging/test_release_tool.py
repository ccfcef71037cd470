"""The parts of `python3 -m tools.release` that need no build, and its checksum file."""

import platform
import subprocess
import sys

import pytest

from montecarlo.i18n import LANGUAGES, lazy_gettext
from tests.conftest import ROOT
from tests.packaging import helpers
from tools.release.installer import build


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="the only build platform"
)
def test_missing_programs_are_listed_before_anything_is_built(tmp_path):
    command = sys.executable, "-m", "tools.release", tmp_path / "dist"
    process = subprocess.run(command, cwd=ROOT, env={"PATH": ""}, capture_output=True, text=True)
    assert process.returncode == 1
    assert "makensis (Debian package nsis)" in process.stderr
    assert "micromamba" in process.stderr
    assert not (tmp_path / "dist").exists()


def test_installer_has_every_language_with_english_as_the_fallback(pseudo_language):
    lines = build.format_language_strings().splitlines()
    assert lines[0] == "!insertmacro MUI_LANGUAGE English"
    assert sum("MUI_LANGUAGE" in line for line in lines) == len(LANGUAGES)
    expected_text = build.INSTALLER_MESSAGES["GameIsOpen"]
    assert f'LangString GameIsOpen ${{LANG_GERMAN}} "{expected_text}"' in lines


def test_installer_strings_are_escaped(monkeypatch):
    monkeypatch.setitem(build._LANGUAGE_STRINGS, "Test", lazy_gettext('"$5"\n'))
    assert r'Test ${LANG_ENGLISH} "$\"$$5$\"$\r$\n"' in build.format_language_strings()


@pytest.mark.release
def test_checksums_cover_the_four_artifacts():
    checksum_path = helpers.find_artifact("SHA256SUMS")
    output = helpers.run_checked("sha256sum", "--check", checksum_path, cwd=checksum_path.parent)
    suffixes = sorted(line.rpartition(".")[2] for line in output.splitlines())
    assert suffixes == ["deb: OK", "exe: OK", "whl: OK", "zip: OK"]
