"""Golf, Christmas Trees and Four Bases."""

import pytest

from montecarlo.engine.game import Outcome
from tests.games.helpers import (
    format_pile,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    make_stacked_session,
    play_notation,
)


@pytest.mark.parametrize(
    ("game", "heights"),
    [
        ("golf", [5] * 7 + [16, 1]),
        ("christmas-trees", [1] * 32 + [19, 1]),
        ("four-bases", [1] * 4 + [48, 0]),
    ],
)
def test_the_deal_hides_only_the_stock(game, heights):
    position = make_stacked_session(game, "").position
    assert [len(pile.cards) for pile in position.piles] == heights
    assert position.get_unseen_cards() == set(position.piles[-2].cards)


def test_golf_goes_up_or_down_in_any_suit():
    session = make_session_with_piles("golf", {0: "7C 9H", 1: "7S", 2: "8D", 3: "TS", -1: "8C"})
    assert get_legal_move_texts(session) == {"9H>9", "7S>9"}
    assert get_illegal_move_message(session, "8D") == "8♦ is not one rank from 8♣"
    assert get_illegal_move_message(session, "7C") == "7♣ is covered"
    assert get_illegal_move_message(session, "9H>TS") == "Cards go to a foundation, one at a time"
    assert play_notation(session, "9H 8D 7C").outcome is Outcome.LOST


@pytest.mark.parametrize("game", ["golf", "christmas-trees"])
def test_a_queen_may_go_on_a_king_but_an_ace_may_not(game):
    session = make_session_with_piles(game, {1: "AC", 2: "QC", -1: "KH"})
    assert get_illegal_move_message(session, "AC") == "An ace is not next to a king in this game"
    assert format_pile(play_notation(session, "QC"), -1) == "KH QC"


@pytest.mark.parametrize("game", ["golf", "christmas-trees"])
def test_game_can_be_won_before_or_after_the_stock_is_empty(game):
    piles = {0: "5C", -2: "6H 4H /", -1: "9H"}
    assert play_notation(make_session_with_piles(game, piles), "deal 5C").outcome is Outcome.WON
    session = play_notation(make_session_with_piles(game, piles), "deal deal")
    assert get_illegal_move_message(session, "deal") == "The stock is empty"
    assert play_notation(session, "5C").outcome is Outcome.WON


def test_a_trunk_covers_only_the_middle_of_the_lowest_branches():
    session = make_stacked_session("christmas-trees", "")
    available_piles = set(session.game.get_available_cards(session.position).values())
    assert available_piles == {
        tree_start + offset for tree_start in (0, 16) for offset in (10, 11, 13, 14, 15)
    }


def test_a_branch_is_covered_by_the_two_below_it():
    for cover_index, is_available in ((10, True), (11, False), (12, False), (13, True)):
        assert (
            bool(
                get_legal_move_texts(
                    make_session_with_piles(
                        "christmas-trees", {7: "5C", cover_index: "KC", -1: "6H"}
                    )
                )
            )
            is is_available
        )


def test_four_bases_wrap_and_leave_the_choice_of_foundation():
    session = make_session_with_piles(
        "four-bases", {0: "KC", 1: "2C", 2: "AC", 3: "3C", -1: "9H KH AH"}
    )
    assert get_legal_move_texts(session) == {"AH>1", "AH>2", "deal"}
    assert get_illegal_move_message(session, "AH>3") == "A♥ is not one rank from A♣"
    assert get_illegal_move_message(session, "2C>3C") == "2♣ has been played already"
    assert format_pile(play_notation(session, "AH>1 KH>1"), 0) == "KC AH KH"
    assert get_illegal_move_message(session, "9H") == "No foundation is one rank from 9♥"


def test_four_bases_has_three_passes():
    session = make_session_with_piles(
        "four-bases", {0: "2C", 1: "3C", 2: "4C", 3: "5C", -2: "9H /"}
    )
    assert play_notation(session, "deal deal deal deal").outcome is Outcome.PLAYING
    assert play_notation(session, "deal").outcome is Outcome.LOST


@pytest.mark.parametrize(("game", "moves"), [("golf", {"QH>9"}), ("golf/wrap", {"QH>9", "AS>9"})])
def test_an_ace_goes_on_a_king_only_where_ranks_wrap(game, moves):
    assert (
        get_legal_move_texts(make_session_with_piles(game, {0: "AS", 1: "QH", -1: "KD"})) == moves
    )


def test_tripeaks_shows_its_lowest_row_and_each_other_card_lies_under_two():
    session = make_stacked_session("tripeaks", "")
    game, piles = session.game, session.position.piles
    assert [pile.hidden_count for pile in piles] == [1] * 18 + [0] * 10 + [23, 0]
    assert [len(game.covering_piles[index]) for index in range(28)] == [2] * 18 + [0] * 10


def test_tripeaks_card_is_revealed_when_both_covers_are_removed():
    session = make_session_with_piles("tripeaks", {9: "5C /", 18: "AS", 19: "2H", -1: "KD"})
    assert format_pile(play_notation(session, "AS"), 9) == "5C /"
    assert format_pile(play_notation(session, "2H"), 9) == "5C"
