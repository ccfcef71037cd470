"""Text editing, tested in the deal number field."""

import pygame
import pytest

from montecarlo.ui.platform.sdl import SDL
from montecarlo.ui.toolkit import theme


@pytest.fixture
def driver(open_window):
    driver = open_window(speed="none")
    driver.press_keys("Ctrl+N")
    driver.click_targets("Deal number")
    driver.type_text("one two three")
    return driver


def format_field_state(driver):
    """Return the field's text, with brackets around the selection."""
    field = driver.find_control("Deal number").field
    start, end = sorted((field.anchor, field.caret))
    return f"{field.text[:start]}[{field.text[start:end]}]{field.text[end:]}"


def send_preedit_text(driver, text):
    driver.send_events(pygame.Event(pygame.TEXTEDITING, text=text, start=0, length=0))


def test_keys_move_select_delete_and_use_the_clipboard(driver):
    for keys, expected in [
        ("Left Left", "one two thr[]ee"),
        ("Backspace Delete", "one two th[]e"),
        ("Home Left", "[]one two the"),
        ("Backspace Ctrl+Right Right", "one []two the"),
        ("Ctrl+Shift+Right", "one [two] the"),
        ("Ctrl+X End Right Delete", "one  the[]"),
        ("Ctrl+V Shift+Insert", "one  thetwotwo[]"),
        ("Shift+Left Shift+Left Shift+Right", "one  thetwotw[o]"),
        ("Left Shift+Home", "[one  thetwotw]o"),
        ("Right Ctrl+Backspace", "one  []o"),
        ("Ctrl+Left Shift+End Ctrl+C End Ctrl+V", "one  oone  o[]"),
        ("Home Ctrl+Delete", "[]  oone  o"),
        ("Ctrl+A Space", "[  oone  o]"),
        ("Delete", "[]"),
    ]:
        driver.press_keys(*keys.split())
        assert format_field_state(driver) == expected, keys


def test_mouse_moves_the_caret_and_selects(driver):
    box = driver.find_control("Deal number").box
    left, right = (driver.to_pixel((x, box.center[1])) for x in (box.x + 3, box.right - 3))
    driver.click_pixel(left, delay=1)
    assert format_field_state(driver) == "[]one two three"
    driver.send_events(delay=1)
    driver.drag_mouse(right, (left[0] + 40, left[1]))
    assert format_field_state(driver) == "one [two three]"
    driver.type_text("4")
    assert format_field_state(driver) == "one 4[]"
    for delay in (1, theme.DOUBLE_CLICK_INTERVAL / 2):
        driver.click_pixel(right, delay=delay)
    assert format_field_state(driver) == "[one 4]"


def test_a_long_text_scrolls_to_keep_the_caret_in_view(driver):
    driver.type_text("m" * 500)
    field = driver.find_control("Deal number").field
    middle = driver.to_pixel(field.box.center)
    assert len(field.text) == 400
    driver.click_pixel(middle, delay=1)
    assert 380 < field.caret < 400
    driver.press_keys("Home")
    driver.click_pixel(middle, delay=1)
    assert 0 < field.caret < 20


def test_ime_preedit_text_is_displayed_then_committed(driver):
    initial_frame = pygame.image.tobytes(driver.screen, "RGB")
    send_preedit_text(driver, "ni")
    assert pygame.image.tobytes(driver.screen, "RGB") != initial_frame
    driver.press_keys("Backspace", "Enter", "Esc")  # The input method consumes these.
    assert format_field_state(driver) == "one two three[]"
    driver.type_text("你")
    driver.press_keys("Left")
    assert format_field_state(driver) == "one two three[]你"


def test_fullwidth_digits_are_accepted_as_a_deal_number(driver):
    driver.press_keys("Ctrl+A")
    driver.type_text("\N{FULLWIDTH DIGIT FOUR}\N{FULLWIDTH DIGIT TWO}")
    driver.press_keys("Enter")
    assert driver.app.table.session.deal.number == 42


def test_text_input_is_active_only_while_a_field_has_focus(open_window):
    pygame.display.init()
    pygame.key.start_text_input()
    driver = open_window()
    active_states = [SDL.SDL_IsTextInputActive()]
    for chord in ("Ctrl+G", "Tab", "Shift+Tab", "Esc"):
        driver.press_keys(chord)
        active_states.append(SDL.SDL_IsTextInputActive())
    assert active_states == [False, True, False, True, False]
