"""The dialogs and commands under the pseudo-language, whose messages have no ASCII letter."""

import re

import pytest

from montecarlo.i18n import set_language
from montecarlo.ui.app.accessibility_tree import AccessibilityTree
from montecarlo.ui.toolkit.controls import TABLE
from montecarlo.ui.toolkit.keys import format_shortcut
from tools.translations.pseudo import pseudolocalize


@pytest.fixture
def driver(open_window, pseudo_language):
    driver = open_window("game: freecell\ndeal: 1", speed="none")
    set_language(pseudo_language)  # The window may start in another language.
    return driver


def test_a_shortcut_has_translated_key_names_and_unchanged_letters(pseudo_language):
    expected = f"{pseudolocalize('Shift')}+{pseudolocalize('Tab')}, F1, Z"
    assert format_shortcut("Shift+Tab, F1, Z") == expected


def test_the_help_lists_the_keys_in_the_current_language(driver):
    driver.press_keys("F1")
    driver.click_targets(pseudolocalize("Keys"))
    text = driver.get_visible_text()
    assert f"{pseudolocalize('Ctrl')}+Z: {pseudolocalize('Undo')}" in text
    assert not re.findall("[a-z]+", text)


def test_a_typing_error_names_its_fields_in_the_current_language(driver):
    driver.press_keys("Ctrl+N")
    driver.click_targets("type")
    for _ in range(2):
        driver.type_text("kh")
        driver.press_keys("Enter")
    driver.click_targets("play")
    first_name, second_name = (pseudolocalize("Column {n}").format(n=n) for n in (1, 2))
    assert re.search(f"{second_name}: KH .*“{first_name}”", driver.get_visible_text())
    assert driver.window.focus.focused_key == "Column 2"


def test_the_screen_reader_gets_the_language_of_every_node(driver, pseudo_language):
    tree = AccessibilityTree(driver.app.mode_stack, TABLE, driver.window.scene.get_controls())
    assert {node.language for _, node in tree.build_update("", "").nodes} == {pseudo_language}
