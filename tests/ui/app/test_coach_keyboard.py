"""Keys, focus and screen reader text in the review, guided play, drills and the puzzle run."""

import pytest

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.position import DEAL
from montecarlo.training import DrillKind
from montecarlo.ui.app.accessibility_tree import AccessibilityTree
from montecarlo.ui.modes.comparison import Side
from montecarlo.ui.modes.review import ReviewPage
from montecarlo.ui.toolkit.controls import TABLE
from tests.support import make_lost_session


def tab_to(driver, key):
    for _ in range(30):
        driver.press_keys("Tab")
        if driver.window.focus.focused_key == key:
            return
    pytest.fail(f"{key!r} is not a tab stop")


def build_tree(driver):
    return AccessibilityTree(driver.app.mode_stack, TABLE, driver.window.scene.get_controls())


@pytest.fixture
def review_driver(open_window):
    driver = open_window(make_lost_session(3), speed="none")
    tab_to(driver, "review")
    driver.press_keys("Enter")
    driver.wait_until_idle()
    return driver


@pytest.fixture
def guided_driver(open_window):
    driver = open_window("deal: 3\nmoves: 7H-7D QS-QH", guided=True)
    driver.press_keys("Space")
    return driver


def test_arrows_reach_the_review_pages_and_the_turn_rows(review_driver):
    driver, mode = review_driver, review_driver.app.mode
    tab_to(driver, "review page: turn")
    driver.press_keys("Right", "Enter")
    assert (mode.page, mode.turn_index) == (ReviewPage.TURNS, 0)
    driver.press_keys("Tab", "Down", "Enter")
    assert mode.turn_index == 1
    tab_to(driver, "review page: turns")
    driver.press_keys("Right", "Enter")
    assert mode.page is ReviewPage.HINDSIGHT


def test_show_why_switches_side_and_restores_the_focus_on_closing(review_driver):
    driver = review_driver
    tab_to(driver, "why")
    driver.press_keys("Enter")
    tab_to(driver, "side: played")
    driver.press_keys("Right", "Enter", "Space")
    assert (driver.app.mode.side, driver.app.mode.step_index) == (Side.BETTER, 1)
    driver.press_keys("Esc")
    assert driver.window.focus.focused_key == "why"


def test_review_diagrams_list_their_rows_and_cards_have_their_marks(review_driver):
    text = review_driver.get_visible_text()
    assert text.count("Diagram. ") == text.count("Row 5: ") == 2
    assert "new card." in text
    table = review_driver.app.table
    sevens, queens = table.session.moves[:2]
    assert table.highlights.describe_card(sevens.cards[0]) == "right to take"
    assert table.highlights.describe_card(queens.cards[0]) == "wrong to take"


def test_guided_stop_focuses_try_again_and_then_the_table(guided_driver):
    guided_driver.press_keys("Y", "Esc", "Enter")
    assert guided_driver.app.table.session.cursor == 0
    assert guided_driver.window.focus.focused_key == TABLE


def test_double_space_does_not_dismiss_the_guided_stop(guided_driver):
    driver, session = guided_driver, guided_driver.app.table.session
    driver.press_keys("Space")
    assert DEAL not in session.moves
    driver.advance_clock(1)
    driver.press_keys("Space")
    assert session.moves[-1] == DEAL


def test_focus_returns_to_the_table_when_its_button_disappears(open_window):
    driver = open_window(tips=0)
    tab_to(driver, "skip the tips")
    driver.press_keys("Enter")
    assert driver.window.focus.focused_key == TABLE


@pytest.mark.parametrize("kind", DrillKind)
def test_double_enter_neither_answers_nor_skips_a_drill_question(open_window, kind):
    driver = open_window(speed="none")
    driver.press_keys("Ctrl+L")
    tab_to(driver, kind.key)
    driver.press_keys("Enter", "Enter")
    mode = driver.app.mode
    assert not mode.is_over
    while mode.table.get_focused_target().card not in mode.step.drill.answers:
        driver.press_keys("Right")
    driver.press_keys("Enter", "Enter")
    assert driver.app.mode is mode
    assert mode.get_message().title == "Right"
    driver.advance_clock(0.5)
    driver.press_keys("Enter")
    assert driver.app.mode.step.index == 1


def test_drill_cards_have_cell_numbers_and_marks_for_a_screen_reader(open_window):
    driver = open_window(speed="none")
    driver.press_keys("Ctrl+L", "Enter")
    update = build_tree(driver).build_update("", "")
    nodes = [node for _, node in update.nodes if (node.label or "").startswith("cell ")]
    assert len(nodes) == 25
    assert sorted(filter(None, (node.description for node in nodes))) == ["marked", *["shaded"] * 2]


def test_escape_ends_a_puzzle_run_only_after_confirmation(open_window):
    driver = open_window(speed="none")
    root_mode = driver.app.mode
    driver.click_targets("Learn", "Puzzles", "Puzzle run")
    driver.press_keys("Enter", "Esc", "Esc", "Esc")
    assert driver.app.mode is not root_mode
    driver.press_keys("Esc", "Enter")
    assert driver.app.mode is root_mode


def test_open_stock_follows_the_grid_in_focus_order(open_window):
    driver = open_window("game: monte-carlo/columns\ndeal: 1")
    piles = [target.pile for target in driver.app.table.list_focus_targets()]
    assert piles[:26] == [*range(26)]


def test_help_announces_the_cards_that_it_marks(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "lesson/picture")
    for _ in range(2):
        driver.app.mode.request_help()
        driver.run_tasks()
    announcement = driver.app.services.messages.take_announcements()
    marked_cards = driver.app.table.highlights.cards
    assert marked_cards
    assert all(f"{format_cards([card])} in cell " in announcement for card in marked_cards)


def test_last_tip_does_not_hide_the_game_over_panel(open_window):
    session = make_lost_session(3)
    session.move_cursor(session.cursor - 1)
    driver = open_window(session, tips=2)
    driver.press_keys("Space")
    driver.advance_clock(3)
    assert driver.window.focus.get_focused_control().label == "New deal"
    assert "That is how to play" not in driver.get_visible_text()
