"""`montecarlo menu` on Linux, verified with the desktop's own tools."""

import os
import sys
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from montecarlo.cli.menu import linux, text
from montecarlo.i18n import LANGUAGES
from montecarlo.resources import ASSETS
from tests.packaging import helpers
from tests.support import run_cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


@pytest.mark.thorough
def test_the_entry_starts_a_checkout_whatever_its_path(x_screen, data_directory, tmp_path):
    checkout = helpers.copy_checkout(
        tmp_path / f"""{helpers.NON_ASCII_NAME} 100%f $HOME `a` "b" 'c' \\d"""
    )
    (checkout / "a=b").symlink_to(sys.prefix)
    python = checkout / "a=b" / Path(sys.executable).relative_to(sys.prefix)
    helpers.play_from_menu_entry(x_screen, data_directory, [python, checkout / "main.py"])


@pytest.mark.thorough
def test_records_open_with_the_game_until_it_is_removed(tmp_path):
    helpers.require_programs("gio", "update-mime-database", "update-desktop-database")
    xdg_data_home, record = tmp_path / "data", tmp_path / "game.patience"
    record.write_text("deal: 1")
    environment = os.environ | {"XDG_DATA_HOME": str(xdg_data_home), "GIO_USE_VFS": "local"}

    def run_gio(*arguments):
        return helpers.run_checked("gio", *arguments, env=environment)

    for change, is_installed in [
        ("add", True),
        ("add", True),
        ("remove", False),
        ("remove", False),
    ]:
        assert run_cli("menu", change, env=environment).returncode == 0
        assert ("content-type: text/x-patience" in run_gio("info", record)) == is_installed
        assert ("montecarlo.desktop" in run_gio("mime", "text/x-patience")) == is_installed
        assert len(list(xdg_data_home.rglob("montecarlo.*"))) == 3 * is_installed


def test_entry_and_mime_type_are_localized_whatever_the_current_language(tmp_path, pseudo_language):
    linux.write_entry_files(tmp_path, ["montecarlo"], ASSETS)
    parser = ConfigParser(interpolation=None)
    parser.read(tmp_path / "applications/montecarlo.desktop", "utf-8")
    entry = parser["Desktop Entry"]
    assert entry["Name"] == "Monte Carlo Solitaire" != entry["Name[de]"]
    assert entry["Comment[de]"] == str(text.SUMMARY)
    for key in ("Name", "GenericName", "Comment", "Keywords"):
        assert all(entry[f"{key}[{language}]"] for language in LANGUAGES.keys() - {"en"})
    mime_info = ElementTree.parse(tmp_path / "mime/packages/montecarlo.xml")
    comments = {
        next(iter(comment.attrib.values()), "en"): comment.text
        for comment in mime_info.findall(".//{*}comment")
    }
    assert comments.keys() == LANGUAGES.keys()
    assert (comments["en"], comments["de"]) == ("Solitaire game record", str(text.FILE_TYPE_NAME))


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_fit_their_formats(language):
    name, keywords = (
        text.translate_to_all_languages(message)[language]
        for message in (text.APPLICATION_NAME, text.KEYWORDS)
    )
    assert set(name).isdisjoint('\\/:*?"<>|')  # It names the shortcut's file on Windows.
    assert keywords.endswith(";")


def test_unwritable_directory_prints_a_one_line_error(tmp_path):
    (blocking_file := tmp_path / "file").touch()
    process = run_cli("menu", "add", env=os.environ | {"XDG_DATA_HOME": str(blocking_file)})
    assert process.returncode == 1
    assert len(process.stderr.splitlines()) == 1
    assert str(blocking_file) in process.stderr
