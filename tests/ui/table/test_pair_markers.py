"""Pair markers: clicks, the what-if selection, and win probabilities."""

import pygame

from montecarlo import analysis
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD
from tests.support import parse_session


def format_played_moves(driver):
    return " ".join(map(str, driver.app.table.session.played_moves))


def send_right_click(driver, pixel):
    driver.send_events(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_RIGHT))


def test_click_on_a_pair_marker_plays_the_pair(open_window):
    driver = open_window("game: monte-carlo/6x6\ndeal: 1", speed="none")
    for move in driver.app.table.legal_moves.moves:
        driver.click_pixel(driver.get_pair_marker_pixel(move), delay=1)
        assert driver.app.table.session.played_moves == [move]
        driver.press_keys("Ctrl+Z")


def test_disabled_pair_markers_cannot_be_clicked(open_window):
    driver = open_window(marks="off")
    driver.click_pixel(driver.get_pair_marker_pixel(driver.app.table.legal_moves.moves[0]))
    assert format_played_moves(driver) == ""


def test_double_click_plays_a_card_with_exactly_one_partner(open_window):
    driver = open_window("deal: 1")
    driver.click_pixel(driver.find_target_pixel("7H"))
    driver.click_pixel(driver.find_target_pixel("7H"), delay=0.2)
    assert format_played_moves(driver) == "7H-7C"
    table = driver.app.table
    unpaired_card = next(
        card
        for card in table.legal_moves.face_up_cards
        if not table.legal_moves.get_card_moves(card)
    )
    driver.click_targets(str(unpaired_card), str(unpaired_card))
    assert format_played_moves(driver) == "7H-7C"


def test_double_click_does_not_play_a_card_with_several_partners(open_window):
    driver = open_window("game: monte-carlo/rank-or-suit\ndeal: 1")
    driver.click_targets("AD", "AD")
    assert format_played_moves(driver) == ""


def test_marker_hover_shows_the_next_grid_without_a_move_or_help(open_window):
    driver = open_window()
    table = driver.app.table
    move = table.legal_moves.moves[0]
    driver.move_mouse(driver.get_pair_marker_pixel(move))
    driver.advance_clock(0.3)
    next_grid = STANDARD.get_grid(
        apply_move(STANDARD, apply_move(STANDARD, table.position, move), DEAL)
    )
    assert list(driver.app.mode.features.get_diagram().cards.values()) == next_grid[:23]
    assert "What if" in driver.get_visible_text()
    assert (format_played_moves(driver), table.session.stats.is_unaided) == ("", True)
    driver.move_mouse((0, 0))
    assert "What if" not in driver.get_visible_text()


def test_what_if_marks_several_pairs_and_hides_the_stock(open_window):
    original = parse_session("deal: 1")
    cards = original.deal.cards
    frames = []
    for session in (
        original,
        Session(STANDARD, original.deal._replace(cards=cards[:25] + cards[:24:-1])),
    ):
        driver = open_window(session, clock=False)
        driver.click_targets("AH", "AS")
        send_right_click(driver, driver.find_target_pixel("KD"))
        driver.press_keys("Up", "Up", "Up", "M")
        driver.wait_until_idle()
        assert list(map(str, driver.app.table.what_if.marked_moves)) == ["KD-KC", "7H-7C"]
        assert len(driver.app.mode.features.get_diagram().new_piles) == 6
        frames.append(pygame.image.tobytes(driver.screen, "RGB"))
    assert frames[0] == frames[1]
    driver.click_targets("KD", "KC")
    assert list(map(str, driver.app.table.what_if.marked_moves)) == ["7H-7C"]
    driver.press_keys("Esc")
    assert not driver.app.mode.features.get_diagram()


def test_other_pair_games_have_no_preview_or_what_if(open_window):
    driver = open_window("game: pyramid\ndeal: 1")
    table = driver.app.table
    pair = next(move for move in table.legal_moves.moves if len(move.cards) == 2)
    table.set_focus(table.legal_moves.get_card_target(pair.cards[0]))
    send_right_click(driver, driver.find_target_pixel(str(pair.cards[0])))
    driver.press_keys("M", "P")
    assert not table.what_if.moves
    driver.press_keys("F1")
    driver.click_targets("Keys")
    assert "Undo" in driver.get_visible_text()
    assert "Preview" not in driver.get_visible_text()


def test_win_probability_is_opt_in_and_counts_as_help(open_window):
    driver = open_window()
    table = driver.app.table
    assert "Chance of winning" not in driver.get_visible_text()
    driver.app.services.change_settings(odds=True)
    driver.wait_until_idle()
    expected = analysis.run_to_completion(
        analysis.estimate_win_probabilities(STANDARD, table.position)
    )
    assert table.win_probabilities == expected
    assert (
        f"Chance of winning: {analysis.format_percent(expected.current)}"
        in driver.get_visible_text()
    )
    assert not table.session.stats.is_unaided
    driver.click_targets("KD", "KC")
    assert table.win_probabilities is None


def test_rank_or_suit_marks_only_hovered_pairs_and_tracks_suits(open_window):
    driver = open_window("game: monte-carlo/rank-or-suit\ndeal: 1\nmoves: JD-2D")
    table = driver.app.table
    assert not table.get_marked_moves()
    driver.move_mouse(driver.find_target_pixel("AD"))
    assert table.get_marked_moves() == table.legal_moves.get_card_moves(table.hovered_card) != []
    assert "Left in diamonds: ace, three, four" in driver.get_visible_text()
