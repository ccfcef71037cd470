"""Text sizes, and that every screen fits the window at the largest."""

import re
from collections import defaultdict
from itertools import combinations, pairwise

import pytest

from montecarlo import analysis
from montecarlo.games import GAMES
from montecarlo.storage.settings import OPTIONS
from montecarlo.ui.dialogs.confirm_quit import ConfirmQuitDialog
from montecarlo.ui.table.scale import compute_scale
from montecarlo.ui.toolkit.controls import ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from tests.support import parse_session
from tests.ui.helpers import list_concrete_classes, lose_game

MIN_WINDOW_SIZE = (880, 610)  # With the largest text, this is nearly the smallest in design units.
DIALOG_SHORTCUTS = ["Ctrl+N", "Ctrl+G", "Ctrl+T", "Ctrl+S", "Ctrl+,", "F1", "Ctrl+L", "Ctrl+D"]


def find_layout_errors(driver):
    """Return the labels of controls that extend outside the window or partly overlap each other."""
    visible_controls = [
        control
        for control in driver.window.scene.get_controls()
        if control.role is not ControlRole.TABLE
    ]
    visible_controls = [
        control
        for control in visible_controls
        if not control.viewport or control.box.get_overlap_area(control.viewport)
    ]
    area = driver.app.table.layout.window.inset(-0.5)
    outside = [
        control.label
        for control in visible_controls
        if not control.viewport
        and control.box.get_overlap_area(area) < control.box.w * control.box.h - 1
    ]
    colliding = [
        (first.label, second.label)
        for first, second in combinations(visible_controls, 2)
        if first.viewport == second.viewport
        and 4
        < first.box.get_overlap_area(second.box)
        < min(control.box.w * control.box.h for control in (first, second)) - 4
    ]
    return outside + colliding


@pytest.mark.parametrize("density", [1, 1.25, 1.5, 2])
def test_each_size_of_text_is_larger_than_the_last(density):
    for size in [(600, 600), (800, 600), (1366, 700), (1366, 768), (1920, 1080), (1080, 1920)]:
        scales = [compute_scale(size, density, name) for name in OPTIONS["text_size"].values]
        assert all(larger > smaller * 1.03 for smaller, larger in pairwise(scales)), size


def test_text_size_applies_at_once(open_window):
    driver = open_window("game: freecell\ndeal: 1", size=(1366, 768))
    driver.app.services.change_settings(text_size="largest")
    assert driver.app.table.layout.scale == pytest.approx(1.4)


def test_every_table_fits_with_the_largest_text(open_window):
    driver = open_window(size=MIN_WINDOW_SIZE, text_size="largest", indicator=True, speed="none")
    for game in {game.name: game for game in reversed([*GAMES.values()])}.values():
        driver.app.games.open_game(parse_session(f"game: {game.id}\ndeal: 1"))
        driver.window.handle_state_change()
        assert not find_layout_errors(driver), game.id


def test_both_gauges_fit_between_the_buttons(open_window):
    driver = open_window(
        size=MIN_WINDOW_SIZE, text_size="largest", indicator=True, odds=True, speed="none"
    )
    assert {"%", "Winnable"} <= set(re.findall(r"%|\w+", driver.get_visible_text()))
    assert not find_layout_errors(driver)


def test_game_over_panel_fits_on_a_laptop_at_150_percent(open_window):
    driver = open_window(size=(1100, 630), speed="none")  # The same size in design units.
    table = driver.app.table
    for move in analysis.run_to_completion(
        analysis.solve_position(table.game, table.position)
    ).moves:
        driver.app.mode.play_move(move)
    driver.wait_until_idle()
    assert table.layout.frame.contains_point(driver.find_control("New deal").box.center)
    assert not find_layout_errors(driver)


def test_long_message_replaces_the_tracker(open_window):
    driver = open_window(size=MIN_WINDOW_SIZE, text_size="largest", speed="none")
    assert "Cards left" in driver.get_visible_text()
    driver.app.services.messages.show_alert("Saved games", "All is well. " * 9)
    driver.window.handle_state_change()
    assert "Cards left" not in driver.get_visible_text()
    assert not find_layout_errors(driver)


def open_each_dialog_page(driver):
    """Show each page of each dialog in turn, and yield (the dialog's class, the page's key)."""
    mode_stack = driver.app.mode_stack
    for chord in [*DIALOG_SHORTCUTS, "type", "transfer", "quit"]:
        if chord == "quit":
            monitor, close = driver.app.services.save_monitor, mode_stack.close_dialog
            mode_stack.show_dialog(ConfirmQuitDialog(monitor, close, close))
            driver.window.handle_state_change()
        elif chord in DIALOG_SHORTCUTS:
            driver.press_keys(chord)
        else:
            driver.press_keys("Ctrl+N" if chord == "type" else "Ctrl+,")
            driver.find_control(chord).action()
            driver.window.handle_state_change()
        controls = driver.window.scene.get_controls()
        for tab in [control for control in controls if control.role is ControlRole.TAB] or [None]:
            if tab:
                tab.action()
                driver.window.handle_state_change()
            yield type(mode_stack.dialog), tab and tab.key
        while mode_stack.dialog:
            driver.press_keys("Esc")


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(1366, 768), (1366, 700), (800, 600)])
def test_every_dialog_page_grows_with_each_text_size(open_window, size):
    driver = open_window(size=size, speed="none")
    lose_game(driver)
    driver.app.games.open_game(parse_session("deal: 2"))
    close_boxes = defaultdict(list)  # In pixels, by page.
    for text_size in OPTIONS["text_size"].values:
        driver.app.services.change_settings(text_size=text_size)
        for page in open_each_dialog_page(driver):
            assert not find_layout_errors(driver), (page, text_size)
            main_control = driver.find_control(driver.app.mode_stack.dialog.default_focus_key)
            if viewport := main_control.viewport:
                assert viewport.contains_point(main_control.box.center), (page, text_size)
            scale = driver.app.table.layout.scale
            close_boxes[page].append(driver.find_control("close").box.scale_by(scale))
    assert {dialog_class for dialog_class, _ in close_boxes} == list_concrete_classes(Dialog)
    for page, boxes in close_boxes.items():
        assert all(larger.h > smaller.h * 1.03 for smaller, larger in pairwise(boxes)), page
        assert all(boxes == close_boxes[other] for other in close_boxes if other[0] is page[0])


def test_every_dialog_fits_and_is_clickable_with_the_largest_text(open_window):
    driver = open_window(size=MIN_WINDOW_SIZE, text_size="largest", speed="none")
    for chord in DIALOG_SHORTCUTS:
        driver.press_keys(chord)
        assert not find_layout_errors(driver), chord
        driver.send_events(delay=1)
        driver.click_targets("Close")
        assert driver.app.mode_stack.dialog is None
