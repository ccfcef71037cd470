"""The review modes, tested through the window."""

import re

import pytest

from montecarlo import analysis
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.ui.table.diagrams import make_next_round_diagram
from tests.support import make_lost_session, parse_session
from tools.data.solver.reviews import choose_greedy_move, choose_hinted_move, play_game

UNWINNABLE_DEAL = 10


def open_review(open_window, session, size=(1024, 768), **settings):
    driver = open_window(session, size, **settings)
    driver.click_targets("Review")
    driver.wait_until_idle()
    return driver


def is_winnable(session, cursor):
    solution = analysis.run_to_completion(
        analysis.solve_position(session.game, session.positions[cursor])
    )
    return solution.solvability == "winnable"


def test_first_frame_does_not_wait_for_the_review(open_window):
    driver = open_window(make_lost_session(3))
    driver.click_targets("Review")
    assert "Judging the turns…" in driver.get_visible_text()
    assert driver.find_control("graph 0")


def test_review_seeks_to_the_worst_mistake_and_explains_it(open_window):
    session = make_lost_session(3)
    driver = open_review(open_window, session)
    mode, table = driver.app.mode, driver.app.table
    worst = max(mode.review.turns, key=lambda evaluation: evaluation.cost)
    assert mode.evaluation is worst
    sevens, queens = session.moves[:2]
    assert (table.highlights.right_moves, table.highlights.wrong_moves) == ((sevens,), (queens,))
    assert table.highlights.cards == worst.reason.cards
    for text in (
        worst.reason.text,
        f"Yours: {analysis.format_percent(worst.probability_after)}",
        "Accuracy: ",
    ):
        assert text in driver.get_visible_text()
    grids = [
        make_next_round_diagram(STANDARD, table.position, round_moves)
        for round_moves in (worst.played, worst.better)
    ]
    assert grids[0].cards != grids[1].cards
    assert not table.position.get_unseen_cards() & {
        card for grid in grids for card in grid.cards.values()
    }
    cursor = mode.cursor
    driver.press_keys("Enter")
    assert driver.app.games.current_attempt.session.moves == session.moves[:cursor]


def test_graph_list_and_keys_seek_to_a_turn(open_window):
    session = make_lost_session(3)
    driver = open_review(open_window, session)
    driver.click_targets("graph 2")
    assert driver.app.table.position == session.positions[6]
    driver.click_targets("All turns", "turn 0")
    assert driver.app.table.position == session.positions[0]
    driver.press_keys("Right", "Right", "Left")
    assert driver.app.table.position == session.positions[3]
    driver.press_keys("N")
    assert not driver.app.mode.evaluation.quality.is_good


def test_a_blunder_that_loses_is_explained_by_the_round_that_was_played(open_window):
    session = make_lost_session(2009)
    mode = open_review(open_window, session).app.mode
    remaining_moves = session.moves[mode.cursor :]
    assert {*mode.evaluation.played} == {*remaining_moves[: remaining_moves.index(DEAL)]}


def test_a_mistake_names_its_lesson_and_leads_to_it(open_window):
    driver = open_review(open_window, make_lost_session(3))
    theme = driver.app.mode.lesson_theme
    driver.click_targets(f"Lesson: {theme.heading}")
    assert theme.heading in driver.get_visible_text()
    assert "Accuracy" not in driver.get_visible_text()


def test_show_why_steps_through_both_lines_to_their_ends(open_window):
    driver = open_review(open_window, make_lost_session(2))
    cursor = driver.app.mode.cursor
    driver.press_keys("Y")
    while driver.find_control("Step").action:
        driver.press_keys("Right")
    driver.wait_until_idle()
    assert driver.app.table.outcome == "lost"
    assert "No pair is left." in driver.get_visible_text()
    assert "The table is clear." in driver.get_visible_text()
    driver.click_targets("side: better")
    assert driver.app.table.outcome == "won"
    driver.press_keys("Left")
    assert driver.app.table.outcome == "playing"
    driver.press_keys("Esc")
    assert driver.app.mode.cursor == cursor


def test_a_new_deal_from_show_why_has_the_real_rules(open_window):
    driver = open_review(open_window, make_lost_session(3))
    driver.press_keys("Y", "F2")
    driver.wait_until_idle()
    assert driver.app.games.current_attempt.session.game is STANDARD
    assert not driver.app.table.session.moves


@pytest.mark.parametrize(("number", "is_unlucky"), [(2, False), (10618, True)])
@pytest.mark.thorough
def test_hindsight_names_a_turn_and_agrees_with_the_review(open_window, number, is_unlucky):
    session = play_game(STANDARD, number, choose_hinted_move if is_unlucky else choose_greedy_move)
    driver = open_review(open_window, session)
    driver.click_targets("Hindsight")
    driver.wait_until_idle()
    text = driver.get_visible_text()
    turn_number = int(re.search(r"could still be won before turn (\d+), but not after", text)[1])
    assert driver.app.mode.review.turns[turn_number - 1].quality.is_good == is_unlucky
    assert driver.app.mode.turn_index == turn_number - 1
    assert ("That was bad luck" in text) == is_unlucky


def test_tab_reaches_every_review_control(open_window):
    driver, visited = open_review(open_window, make_lost_session(3)), set()
    for _ in range(20):
        driver.press_keys("Tab")
        control = driver.window.focus.get_focused_control()
        visited.add(control.group or control.key)
    assert visited == {
        control.group or control.key
        for control in driver.window.scene.get_controls()
        if control.action
    }


def test_retry_is_disabled_in_a_lost_position(open_window):
    driver = open_review(open_window, make_lost_session(1))
    assert driver.find_control("Try again from here").action
    driver.press_keys("Right")
    assert not driver.find_control("Try again from here").action
    assert "The game was already lost." in driver.get_visible_text()


def test_hint_preview_and_tracker_work_in_a_review_without_changing_the_game(open_window):
    session = make_lost_session(3)
    driver = open_review(open_window, session)
    driver.click_targets("graph 1", "Hint")
    driver.wait_until_idle()
    assert (
        analysis.run_to_completion(analysis.find_hint(STANDARD, driver.app.table.position)).reason
        in driver.get_visible_text()
    )
    assert "Cards left" in driver.get_visible_text()
    driver.app.table.what_if.toggle_move(session.moves[3])
    driver.wait_until_idle()
    driver.click_targets("Preview")
    assert driver.app.table.is_previewing
    driver.press_keys("Esc", "Esc", "Esc")
    driver.wait_until_idle()
    assert "No moves left" in driver.get_visible_text()


@pytest.mark.thorough
def test_hindsight_has_its_own_page_and_plays_a_winning_line(open_window):
    driver = open_review(open_window, make_lost_session(1))
    assert "could still be won" not in driver.get_visible_text()
    driver.click_targets("Hindsight")
    driver.wait_until_idle()
    assert "which you could not see" in driver.get_visible_text()
    driver.click_targets("Show a win")
    session, start = driver.app.table.session, driver.app.table.session.cursor
    driver.advance_clock(1.2)
    driver.click_targets("Pause")
    paused = session.cursor
    driver.advance_clock(2)
    driver.click_targets("Step", "Step", "Back")
    assert start < paused == session.cursor - 1
    driver.click_targets("Play")
    while driver.app.mode.is_running:
        driver.send_events(delay=2)
    assert session.outcome == "won"
    driver.press_keys("Esc")
    assert "Accuracy" in driver.get_visible_text()


@pytest.mark.thorough
def test_hindsight_reports_an_unwinnable_deal(open_window):
    driver = open_review(open_window, make_lost_session(UNWINNABLE_DEAL))
    driver.click_targets("Hindsight")
    driver.wait_until_idle()
    assert "No play could have won this deal" in driver.get_visible_text()
    assert "Show a win" not in driver.get_visible_text()


@pytest.mark.thorough
def test_game_without_win_probabilities_gets_the_solver_review(open_window):
    game = "monte-carlo/no-consolidation"
    session = make_lost_session(
        next(n for n in range(1, 200) if is_winnable(make_lost_session(n, game), 0)), game
    )
    driver = open_review(open_window, session)
    cursor = driver.app.mode.cursor
    assert is_winnable(session, cursor)
    assert not is_winnable(session, cursor + 1)
    assert f"Move {cursor + 1} lost the game" in driver.get_visible_text()
    driver.press_keys("Right")
    assert "already lost" in driver.get_visible_text()
    assert not driver.find_control("Try again from here").action


def test_winnable_message_offers_solution_playback(open_window):
    driver = open_window()
    driver.press_keys("C")
    driver.wait_until_idle()
    driver.click_targets("Show me")
    assert STANDARD.is_won(driver.app.table.session.positions[-1])
    driver.press_keys("Esc")
    assert driver.app.table.session.moves == parse_session("deal: 1").moves


@pytest.mark.parametrize("size", [(600, 600), (800, 600), (600, 900), (1920, 1080)])
@pytest.mark.parametrize("game", ["monte-carlo", "monte-carlo/6x6"])
@pytest.mark.thorough
def test_review_controls_fit_the_window_without_overlap(open_window, game, size):
    driver = open_review(open_window, make_lost_session(1, game), size)
    layout = driver.app.table.layout
    buttons = [
        control.box
        for control in driver.window.scene.get_controls()
        if control.action and not control.group
    ]
    boxes = [*buttons, layout.dock]
    for index, box in enumerate(boxes):
        assert layout.window.get_overlap_area(box) == pytest.approx(box.w * box.h)
        assert not any(box.get_overlap_area(other) > 1 for other in boxes[:index])


@pytest.mark.thorough
def test_a_turn_with_a_single_pair_is_not_rated_as_a_choice(open_window):
    driver = open_window(session := make_lost_session(466697807), speed="none")
    driver.click_targets("Review")
    driver.wait_until_idle()
    mode, forced_flags = driver.app.mode, []
    for index, start in enumerate(mode.review.boundaries[:-1]):
        mode.seek_to_turn(index)
        forced_flags.append(len(session.game.get_legal_moves(session.positions[start])) == 1)
        assert ("no choice" in mode.get_position_text()[0]) == forced_flags[-1]
    assert {*forced_flags} == {True, False}


@pytest.mark.thorough
def test_mistake_states_the_rule_of_its_lesson_if_the_reason_differs(open_window):
    session = parse_session("deal: 580335026")
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    driver = open_review(open_window, session)
    for text in ("fewer pairs", "avoid leaving the last pair", "Lesson: The last pair of a rank"):
        assert text in driver.get_visible_text()
