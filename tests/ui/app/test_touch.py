"""Touch input, sent through SDL's queue as the finger and mouse events that SDL makes of it."""

import struct

import pygame
import pytest

from montecarlo.games import GAMES
from montecarlo.ui.platform import sdl
from montecarlo.ui.toolkit import theme
from tests.games.helpers import make_session_with_piles
from tests.support import parse_session
from tools.data.record_wins import get_win_path
from tools.data.storage_fixtures import write_database

SIZE = (800, 600)
SDL_TOUCH_MOUSEID, SDL_EVENT_SIZE = 0xFFFFFFFF, 56
MOUSE_EVENT_TYPES = {
    pygame.FINGERDOWN: (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN),
    pygame.FINGERMOTION: (pygame.MOUSEMOTION,),
    pygame.FINGERUP: (pygame.MOUSEBUTTONUP,),
}


def send_finger_event(driver, finger_type, pixel):
    window_id, (width, height) = driver.window.window.id, driver.screen.size
    events = [
        struct.pack("4I4B2i", mouse_type, 0, window_id, SDL_TOUCH_MOUSEID, 1, 0, 0, 0, *pixel)
        for mouse_type in MOUSE_EVENT_TYPES[finger_type]
    ]
    x, y = pixel[0] / width, pixel[1] / height
    events.append(struct.pack("2I2q5fI", finger_type, 0, 1, 1, x, y, 0, 0, 1, window_id))
    pygame.event.clear()
    for event in events:
        assert sdl.SDL.SDL_PushEvent(event.ljust(SDL_EVENT_SIZE, b"\0")) == 1
    driver.send_events(*pygame.event.get(), delay=0.02)


def press_finger(driver, pixel, seconds):
    send_finger_event(driver, pygame.FINGERDOWN, pixel)
    driver.send_events(delay=seconds)


def tap_pixel(driver, pixel, seconds=0.05):
    press_finger(driver, pixel, seconds)
    send_finger_event(driver, pygame.FINGERUP, pixel)


def swipe_up(driver, pixel, distance):
    send_finger_event(driver, pygame.FINGERDOWN, pixel)
    for step in range(1, 6):
        end = pixel[0], pixel[1] - distance * step // 5
        send_finger_event(driver, pygame.FINGERMOTION, end)
    send_finger_event(driver, pygame.FINGERUP, end)


@pytest.mark.parametrize("device", ["finger", "mouse"])
def test_more_games_follows_a_drag_and_opens_no_game(open_window, device):
    driver = open_window(size=SIZE)
    driver.press_keys("Ctrl+G")
    key = "famous: klondike"
    dialog, (x, y) = driver.app.mode_stack.dialog, driver.find_target_pixel(key)
    if device == "finger":
        swipe_up(driver, (x, y), 40)
    else:
        driver.drag_mouse((x, y), (x, y - 40))
    assert driver.app.mode_stack.dialog is dialog
    assert driver.find_target_pixel(key)[1] == pytest.approx(y - 40, abs=2)
    tap_pixel(driver, driver.find_target_pixel(key))
    driver.wait_until_idle()
    assert driver.app.table.game.base_id == "klondike"


@pytest.mark.thorough
def test_help_scrolls_under_a_finger(open_window):
    driver = open_window("game: freecell\ndeal: 1", SIZE, text_size="largest")
    driver.press_keys("F1")
    driver.click_targets("page: keys")
    swipe_up(driver, (400, 400), 60)
    assert driver.app.mode_stack.dialog.scroll_offset > 0


@pytest.mark.thorough
def test_history_scrolls_under_a_finger(open_window, data_directory):
    write_database(data_directory, 15)
    driver = open_window(size=SIZE)
    driver.click_targets("Statistics", "History")
    assert not driver.find_control("newer").action
    swipe_up(driver, driver.find_target_pixel("Play again"), 60)
    assert driver.find_control("newer").action


@pytest.mark.thorough
def test_review_list_scrolls_under_a_finger_and_keeps_its_turn(open_window):
    driver = open_window(
        parse_session(get_win_path(GAMES["golf"]).read_text("utf-8")), SIZE, text_size="largest"
    )
    driver.click_targets("Review")
    driver.click_pixel(driver.find_target_pixel("Graph"), delay=1)
    driver.wait_until_idle()
    mode = driver.app.mode
    mode.seek_to_turn(0)
    driver.window.handle_state_change()
    driver.click_targets(mode.words.list_page)
    swipe_up(driver, driver.find_target_pixel("turn 1"), 40)
    assert "turn 0" not in [control.key for control in driver.window.scene.get_controls()]
    assert mode.turn_index == 0


@pytest.mark.thorough
def test_tap_leaves_no_hover_tooltip_or_preview(open_window):
    driver = open_window("deal: 1\nmoves: KD-KC", SIZE, speed="none")
    for target in ("undo", "redo", "stock"):
        tap_pixel(driver, driver.find_target_pixel(target))
        driver.send_events(delay=1)
        state = driver.window.focus_state
        assert (state.hovered, state.tooltip_key, driver.app.table.is_previewing) == ("", "", False)
    assert driver.app.table.session.cursor == 2


@pytest.mark.thorough
def test_long_press_on_a_button_shows_what_hovering_does_and_does_not_activate_it(open_window):
    driver = open_window("deal: 1\nmoves: KD-KC", SIZE)
    table, pixel = driver.app.table, driver.find_target_pixel("stock")
    press_finger(driver, pixel, theme.LONG_PRESS_DELAY + 0.1)
    assert table.is_previewing
    send_finger_event(driver, pygame.FINGERUP, pixel)
    press_finger(driver, pixel := driver.find_target_pixel("undo"), 1)
    assert (table.is_previewing, driver.window.focus_state.tooltip_key) == (False, "undo")
    send_finger_event(driver, pygame.FINGERUP, pixel)
    assert (table.session.cursor, driver.window.focus_state.tooltip_key) == (1, "")


@pytest.mark.thorough
def test_long_press_marks_a_pair_and_a_tap_plays_it(open_window):
    driver = open_window(size=SIZE)
    table, move = driver.app.table, driver.app.table.legal_moves.moves[0]
    tap_pixel(driver, driver.get_pair_marker_pixel(move), 1)
    assert (table.what_if.moves, table.session.moves) == ([move], [])
    tap_pixel(driver, driver.get_pair_marker_pixel(move))
    assert table.session.moves == [move]


def test_long_press_peeks_sends_home_and_can_still_become_a_drag(open_window):
    session = make_session_with_piles("freecell", {0: "KC 9S AH", 1: "5C AS", 2: "4C 2D"})
    driver = open_window(session, SIZE, click_mode="pick", safe_moves=False, speed="none")
    table = driver.app.table
    press_finger(driver, pixel := driver.find_target_pixel("KC"), 1)
    assert str(table.peeked_card) == "KC"
    send_finger_event(driver, pygame.FINGERUP, pixel)
    assert (table.peeked_card, table.selected_card) == (None, None)
    tap_pixel(driver, driver.find_target_pixel("AH"), 1)
    press_finger(driver, driver.find_target_pixel("AS"), 1)
    for finger_type in (pygame.FINGERMOTION, pygame.FINGERUP):
        send_finger_event(driver, finger_type, driver.find_target_pixel("2D"))
    assert list(map(str, session.moves)) == ["AH>13", "AS>3"]


@pytest.mark.thorough
def test_double_tap_that_drifts_sends_one_card(open_window):
    driver = open_window("game: freecell\ndeal: 1", SIZE, safe_moves=False)
    x, y = driver.find_target_pixel("6S")
    tap_pixel(driver, (x, y))
    tap_pixel(driver, (x + 10, y - 5))
    assert driver.app.table.session.cursor == 1


@pytest.mark.thorough
def test_keyboard_focus_shows_the_tooltip(open_window):
    driver = open_window(size=SIZE)
    driver.press_keys("Tab")
    while not (control := driver.window.focus.get_focused_control()).tooltip:
        driver.press_keys("Tab")
    assert control.tooltip not in driver.get_visible_text().splitlines()
    driver.send_events(delay=1)
    assert control.tooltip in driver.get_visible_text().splitlines()
