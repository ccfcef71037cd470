"""Typing or pasting a table, and playing on from it."""

from montecarlo.engine.game import Outcome
from montecarlo.storage.attempts import load_session
from montecarlo.storage.statistics import Summary, read_history, read_summary
from montecarlo.ui.toolkit import clipboard
from tests.records.layout_writer import write_deal
from tests.support import parse_session

# Eight columns, the free cells and the foundations.
ENDGAME_LINES = ["kh 10h qh", "jh", *[""] * 6, "ks", "9h kc kd qs"]


def type_lines(driver, lines):
    for line in lines:
        driver.type_text(line)
        driver.press_keys("Enter")


def test_typed_table_gets_a_verdict_and_is_in_no_statistics(open_window):
    driver = open_window("game: freecell\ndeal: 1")
    driver.press_keys("Ctrl+N")
    driver.click_targets("type")
    type_lines(driver, ENDGAME_LINES)
    driver.press_keys("Enter")
    driver.wait_until_idle()
    assert driver.find_control("show me")
    start = driver.app.table.position
    driver.press_keys("Esc")
    driver.app.mode.play_move(driver.app.table.session.get_legal_moves()[0])
    driver.press_keys("Ctrl+R")
    assert driver.app.table.position == start
    driver.wait_until_idle()
    driver.app.mode.play_move(parse_session(f"{copy_record(driver)}moves: QH>C").moves[0])
    driver.wait_until_idle()
    assert driver.app.table.outcome is Outcome.WON
    store = driver.app.store
    result = store.read(lambda database: read_history(database, "freecell", 0, 1))[0]
    assert (result.ending, result.counted, result.coached) == ("won", False, False)
    assert (result.seconds, result.unaided) == (None, False)
    assert load_session(result.record).positions[0] == start
    assert store.read(lambda database: read_summary(database, "freecell")) == Summary()


def copy_record(driver):
    driver.press_keys("Ctrl+C")
    return clipboard.get_text()


def test_error_names_the_field_and_the_text_is_kept(open_window):
    driver = open_window("game: freecell\ndeal: 1")
    driver.press_keys("Ctrl+S")
    driver.click_targets("type")
    type_lines(driver, [*ENDGAME_LINES[:8], "kh", ENDGAME_LINES[9]])
    driver.click_targets("play")
    assert (
        "Free cells: KH is given twice, first in “Column 1”; missing KS."
        in driver.get_visible_text()
    )
    driver.press_keys("Esc", "Ctrl+S")
    driver.click_targets("type")
    assert driver.find_control("Column 1").field.text == ENDGAME_LINES[0]


def test_pasting_several_lines_into_a_field_opens_them(open_window):
    driver, expected = open_window(), parse_session("game: tripeaks\ndeal: 7")
    driver.press_keys("Ctrl+N")
    driver.click_targets("type")
    clipboard.set_text(write_deal(expected.game, expected.deal.cards))
    driver.press_keys("Ctrl+V")
    assert (driver.app.mode_stack.dialog, driver.app.table.session.deal) == (None, expected.deal)


def test_error_focuses_its_field_and_scrolls_it_into_view(open_window):
    driver = open_window("game: freecell\ndeal: 1", (800, 600), text_size="largest")
    driver.press_keys("Ctrl+N")
    driver.click_targets("type")
    type_lines(driver, ["kh 10h qh", "kh", *ENDGAME_LINES[2:]])
    assert not is_in_viewport(driver.find_control("Column 2"))
    driver.press_keys("Enter")
    assert is_in_viewport(driver.find_control("Column 2"))
    driver.press_keys("Ctrl+A")
    driver.type_text("jh")
    assert driver.find_control("Column 2").field.text == "jh"


def test_selecting_a_game_scrolls_to_the_first_field(open_window):
    driver = open_window("game: freecell\ndeal: 1", (800, 600), text_size="largest")
    driver.press_keys("Ctrl+N")
    driver.click_targets("type")
    driver.press_keys("PageDown")
    assert not is_in_viewport(driver.find_control("Column 1"))
    driver.click_targets("Klondike")
    assert is_in_viewport(driver.find_control("Column 1"))


def is_in_viewport(control):
    return control.viewport.contains_point(control.box.center)
