"""Couples, Handkerchief, Crossroads, Pyramid and Old Friend."""

from itertools import pairwise

import pytest

from montecarlo.engine.game import Outcome
from tests.games.helpers import (
    format_pile,
    format_top_cards,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    make_stacked_session,
    play_notation,
)

STOCK, WASTE, DISCARDS = -3, -2, -1


@pytest.mark.parametrize(
    ("game", "heights", "hidden_counts"),
    [
        ("couples", [4] * 9 + [0], [3] * 9 + [0]),
        ("handkerchief", [6] * 2 + [5] * 8 + [0], [0] * 11),
        ("crossroads", [1] * 5 + [47, 0], [0] * 5 + [46, 0]),
        ("pyramid", [1] * 28 + [24, 0, 0], [0] * 28 + [23, 0, 0]),
        ("old-friend", [5] * 4 + [32, 0, 0], [0] * 4 + [31, 0, 0]),
    ],
)
def test_initial_pile_heights(game, heights, hidden_counts):
    piles = make_stacked_session(game, "").position.piles
    assert [len(pile.cards) for pile in piles] == heights
    assert [pile.hidden_count for pile in piles] == hidden_counts


def test_any_two_of_three_equal_top_cards_pair_and_reveal_the_next():
    session = make_session_with_piles("couples", {0: "6C 7C / 9C", 1: "9S", 8: "7H / 9H"})
    assert get_legal_move_texts(session) == {"9C-9S", "9C-9H", "9S-9H"}
    assert get_illegal_move_message(session, "7C-7H") == "That card is face down"
    play_notation(session, "9H-9C")
    assert (format_pile(session, 0), format_pile(session, 8), get_legal_move_texts(session)) == (
        "6C / 7C",
        "7H",
        {"7C-7H"},
    )


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("5C-5S", "5♣ is covered"),
        ("9C-5S", "A pair is two cards of the same rank"),
        ("9C-9H", "9♥ has been played already"),
        ("9C-9C", "A card can't pair with itself"),
        ("KC", "K♣ needs a partner"),
        ("9C>4", "Nothing moves here except as a pair"),
        ("deal", "This game has no stock"),
    ],
)
def test_handkerchief_illegal_move_explanations(move, cause):
    session = make_session_with_piles(
        "handkerchief", {0: "5C 9C", 1: "5S", 2: "KC", DISCARDS: "9D 9H"}
    )
    assert get_illegal_move_message(session, move) == cause
    assert session.outcome is Outcome.LOST


def make_crossroads_session(arms, center, stock=""):
    return make_session_with_piles(
        "crossroads", {**dict(enumerate(arms.split())), 4: center, 5: stock}
    )


@pytest.mark.parametrize(
    ("center", "stock", "move", "expected"),
    [
        ("4H 5H 6H", "8H / 7H", "2C-2S", "6H 3C 5H KC 4H 7H"),
        ("4H 5H", "8H / 7H", "2S-2C", "5H 3C 7H KC 4H 8H"),
        ("KH", "9H 8H / 7H", "KC-KH", "2C 3C 2S 7H 8H 9H"),
        ("4H", "9H 8H / 3H", "3C-3H", "2C 8H 2S KC 4H 9H"),
        ("4H 7S", "8H / 7H", "7S-7H", "2C 3C 2S KC 4H 8H"),
        ("4H", "", "2C-2S", "-- 3C -- KC 4H --"),
        ("4H", "8H / 7H", "deal", "2C 3C 2S KC 7H 8H"),
    ],
)
def test_crossroads_refills_from_the_center_and_then_the_stock(center, stock, move, expected):
    session = play_notation(make_crossroads_session("2C 3C 2S KC", center, stock), move)
    assert format_top_cards(session, 6) == expected
    assert all(pile.face_up_cards for pile in session.position.piles if pile.cards)


def test_crossroads_has_one_pass():
    session = play_notation(make_crossroads_session("2C 3C 4C 5C", "2H 6H", "7H"), "deal")
    assert get_illegal_move_message(session, "deal") == "The stock is empty"
    assert session.outcome is Outcome.LOST


def test_pyramid_card_is_covered_by_exactly_the_two_below_it():
    rows = [range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2) for row in range(7)]
    for upper, lower in pairwise(rows):
        for i, index in enumerate(upper):
            sessions = {
                other: make_session_with_piles("pyramid", {index: "KC", other: "2C"})
                for other in lower
            }
            covers = [
                other
                for other, session in sessions.items()
                if "KC" not in get_legal_move_texts(session)
            ]
            assert covers == [lower[i], lower[i + 1]]


def test_a_card_never_pairs_with_one_that_it_covers():
    assert get_illegal_move_message(
        make_session_with_piles("pyramid", {0: "6C", 1: "7C"}), "7C-6C"
    ).endswith("♣ is covered")


@pytest.mark.parametrize("game", ["pyramid", "old-friend"])
def test_pairs_total_thirteen_and_only_kings_go_alone(game):
    session = make_session_with_piles(game, {1: "QC", 2: "KC", STOCK: "AS / AH", WASTE: "AD QH"})
    assert get_legal_move_texts(session) == {"KC", "QC-AH", "AH-QH", "deal"}
    assert get_illegal_move_message(session, "QC-QH") == "These cards total 24, not 13"
    assert get_illegal_move_message(session, "KC-AH") == "These cards total 14, not 13"
    assert get_illegal_move_message(session, "QC") == "Q♣ needs a partner"
    assert get_legal_move_texts(play_notation(session, "QH-AH KC")) == {"QC-AS", "QC-AD", "deal"}


@pytest.mark.parametrize("game", ["pyramid/classic", "pyramid/relaxed", "old-friend"])
def test_stock_has_three_passes_in_the_same_order(game):
    session = make_session_with_piles(game, {0: "2C", STOCK: "4H / 3H"})
    assert format_pile(play_notation(session, "deal deal deal"), STOCK) == "4H / 3H"
    assert session.game.get_status_text(session.position) == "Pass 2 of 3"
    assert play_notation(session, "deal deal deal deal").outcome is Outcome.PLAYING
    assert play_notation(session, "deal").outcome is Outcome.LOST
    assert get_illegal_move_message(session, "deal") == "That was the last pass through the stock"


def test_only_the_relaxed_pyramid_is_won_with_cards_left_over():
    relaxed, classic = (
        play_notation(make_session_with_piles(f"pyramid/{variant}", {0: "KC", STOCK: "3H"}), "KC")
        for variant in ("relaxed", "classic")
    )
    assert (relaxed.outcome, classic.outcome) == (Outcome.WON, Outcome.PLAYING)
    assert get_illegal_move_message(relaxed, "deal") == "The game is already won"
