"""The window's language: how it is chosen, and what changes with it."""

import pygame
import pytest

from montecarlo.cli import parse_launch_arguments
from montecarlo.i18n import LANGUAGES, get_language, lazy_gettext, use_language
from montecarlo.storage.instance_lock import InstanceLock, InstanceTimeoutError
from montecarlo.storage.store import Store
from montecarlo.ui.app import startup
from montecarlo.ui.app.launch_request import decode_request
from montecarlo.ui.app.window import GameWindow
from montecarlo.ui.platform import error_reporting
from tools.harness.window_driver import WindowDriver


@pytest.fixture
def launch_window(monkeypatch):
    """Return a function that launches the window, and returns its (language, setting, message)."""

    def inspect_window(window):
        result = get_language(), window.app.store.settings.language, window.app.mode.get_message()
        window.close()
        return result

    def launch(system_language, *arguments):
        monkeypatch.setenv("LANGUAGE", system_language)
        monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
        return startup.run_application(*parse_launch_arguments(["--deal", "1", *arguments]))

    monkeypatch.setattr(GameWindow, "run_event_loop", inspect_window)
    return launch


@pytest.mark.parametrize(
    ("setting", "arguments", "expected"),
    [("", [], "de"), ("xx", [], "de"), ("fr", [], "fr"), ("fr", ["--language", "EN"], "en")],
)
def test_flag_precedes_setting_and_system(
    launch_window, data_directory, setting, arguments, expected
):
    store = Store(data_directory)
    store.change_settings(language=setting)
    store.close()
    assert launch_window("de_AT", *arguments)[:2] == (expected, setting)


def test_launch_without_a_font_stays_in_english_and_says_why(launch_window, no_cjk_fonts):
    language, _, message = launch_window("ja_JP")
    assert language == "en"
    assert "no font for Japanese" in message.body


def test_startup_error_is_in_the_system_language(launch_window, monkeypatch):
    def raise_timeout(_):
        raise InstanceTimeoutError

    languages = []
    monkeypatch.setattr(InstanceLock, "try_acquire", raise_timeout)
    monkeypatch.setattr(
        error_reporting, "show_message_box", lambda _: languages.append(get_language())
    )
    assert launch_window("pl_PL") == 1
    assert languages == ["pl"]


def test_second_launch_switches_the_language_until_another_is_chosen(open_window):
    driver = open_window(speed="none")
    driver.simulate_second_launch(None, "fr")
    driver.simulate_second_launch(None)
    assert (get_language(), driver.app.services.settings.language) == ("fr", "")
    driver.press_keys("Ctrl+,")
    driver.click_targets("page: language")
    assert driver.find_control("Français").is_selected
    driver.click_targets("language: ")
    assert get_language() == "en"


def test_second_launch_closes_a_dialog_only_if_the_language_changes(open_window):
    driver = open_window(speed="none")
    driver.press_keys("Ctrl+D")
    driver.simulate_second_launch(None, "en")
    assert driver.app.mode_stack.dialog
    driver.simulate_second_launch(None, "fr")
    assert not driver.app.mode_stack.dialog


def test_request_with_an_unknown_language_keeps_its_target():
    assert decode_request("language ../xx puzzle 2") == (2, "")


def test_switch_changes_the_title_and_every_text_at_once(open_window, pseudo_language):
    driver = open_window(language="en", speed="none")
    driver.press_keys("H", "Ctrl+,")
    driver.wait_until_idle()
    english_title = driver.window.window.title
    driver.click_targets("page: language", "Deutsch")
    assert driver.window.window.title != english_title
    driver.press_keys("Esc")
    assert driver.app.services.messages.notice is None
    for _ in range(2):  # The second hint was prepared in English.
        driver.press_keys("H")
        driver.wait_until_idle()
        assert not set(driver.app.services.messages.notice.body) & set("aeiou")


@pytest.mark.thorough
def test_languages_are_listed_in_their_own_names_and_chosen_by_keyboard(open_window, cjk_fonts):
    driver = open_window(size=(800, 600), speed="none", text_size="largest")
    driver.press_keys("Ctrl+,")
    while driver.window.focus.focused_key != "page: language":
        driver.press_keys("Right")
    driver.press_keys("Enter", "Tab", "Right", "Enter")
    assert (get_language(), driver.app.services.settings.language) == ("de", "de")
    assert driver.window.focus.focused_key == "language: de"
    assert all(driver.find_control(name).action for name in LANGUAGES.values())


def test_language_without_a_font_is_disabled_and_explained(open_window, no_cjk_fonts):
    driver = open_window(language="zh_CN", speed="none")
    assert "no font for Chinese" in driver.get_visible_text()
    driver.press_keys("Ctrl+,")
    driver.click_targets("page: language")
    assert driver.find_control("Japanese").action is None
    assert "no font for Japanese" in driver.get_visible_text()
    driver.click_targets("English")
    assert driver.app.services.messages.alert is None


@pytest.mark.thorough
def test_startup_cache_does_not_serve_another_languages_glyphs(
    data_directory, cjk_fonts, use_translations
):
    use_translations({"Undo": "直骨"})
    images = set()
    for language in ("ja", "zh_CN"):
        with WindowDriver(data_directory, speed="none", tips=3, language=language) as driver:
            rect = pygame.Rect(
                driver.find_control("undo").box.scale_by(driver.app.table.layout.scale)
            )
            images.add(pygame.image.tobytes(driver.screen.subsurface(rect), "RGB"))
    assert len(images) == 2


@pytest.mark.parametrize(
    ("video_driver", "language", "expected"),
    [("x11", "ru", "Close"), ("x11", "de", "translated"), ("windows", "ru", "translated")],
)
def test_x11_message_box_shows_only_latin_scripts(
    use_translations, monkeypatch, video_driver, language, expected
):
    use_translations({"Close": "translated"})
    messages = []
    pygame.display.init()
    monkeypatch.setattr(pygame.display, "get_driver", lambda: video_driver)
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, __: messages.append(text))
    with use_language(language):
        error_reporting.show_message_box(lazy_gettext("Close"))
    assert messages == [expected]
