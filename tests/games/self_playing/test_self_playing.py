"""The rules specific to each self-playing game. Their win rates are in test_win_rates."""

from itertools import combinations

import pytest

from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.games.matching.base.clearing import are_overlapping
from montecarlo.games.self_playing.coco import GOAL_CARDS
from tests.games.helpers import (
    format_pile,
    format_top_cards,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    make_stacked_session,
    play_notation,
    play_to_end,
)
from tests.support import parse_session

SELF_PLAYING_IDS = [name for name, game in GAMES.items() if game.is_self_playing]


def advance_session(session, move_count):
    return play_notation(session, "deal " * move_count)


def get_status_text(session):
    return session.game.get_status_text(session.position)


@pytest.mark.parametrize("game", SELF_PLAYING_IDS)
def test_no_two_slots_overlap(game):
    slots = [slot for slot in GAMES[game].slots if not slot.is_aside]
    assert not any(are_overlapping(a, b) for a, b in combinations(slots, 2))


def test_card_moves_and_moves_after_the_end_are_illegal():
    session = make_stacked_session("two-by-two", "2C 3C 4H 5D 6S 7C")
    assert get_illegal_move_message(session, "2C-3C") == "This game plays itself: choose Next"
    assert get_illegal_move_message(advance_session(session, 1), "deal") == "The game is over"


def test_a_fan_pile_starts_in_any_suit_and_takes_from_the_waste_as_soon_as_it_can():
    session = advance_session(make_stacked_session("clock-fan", "2C.1 2S.1 2H.1"), 3)
    assert (format_pile(session, 1), format_pile(session, -1)) == ("2C 2H", "2S")
    assert (format_pile(advance_session(session, 1), 1), format_pile(session, -1)) == (
        "2C 2H 2S",
        "",
    )


def test_a_king_without_a_pile_blocks_the_waste():
    session = advance_session(
        make_stacked_session("clock-fan/no-kings", "2C.1 2S.1 KC.1 2H.1 3C.1"), 5
    )
    assert (format_pile(session, 1), format_pile(session, -1)) == ("2C 2H", "2S KC")


@pytest.mark.parametrize(
    ("game", "passes"),
    [("clock-fan/with-kings", 3), ("clock-face/first-card", 2), ("clock-face/strict-order", 3)],
)
def test_a_dial_stops_after_its_last_pass(game, passes):
    session = play_to_end(make_session_with_piles(game, {1: "2S", 13: "2C /"}))
    assert (session.outcome, session.cursor) == (Outcome.LOST, 2 * passes - 1)


def test_the_first_card_sets_the_suit_that_starts_every_hour():
    session = advance_session(make_stacked_session("clock-face/first-card", "5H 3D 2H 2C 5S"), 5)
    assert format_top_cards(session, 5) == "-- 2C -- -- 5S"
    assert (format_pile(session, 14), get_status_text(session)) == ("3D", "Pass 1 of 2, hearts")


def test_the_suit_is_chosen_once_and_before_any_card_is_seen():
    session = make_stacked_session("clock-face/chosen-suit", "2C 3H")
    choices = {
        session.game.slots[move.to_pile].placeholder: move for move in session.get_legal_moves()
    }
    assert set(choices) == set("CSHD")
    assert get_illegal_move_message(session, "deal").startswith("First choose a suit")
    session.play_move(choices["H"])
    assert get_legal_move_texts(session) == {"deal"}
    assert format_top_cards(advance_session(session, 2), 3) == "-- -- 3H"


def test_strict_order_starts_with_king_of_spades_and_never_replays_the_waste():
    session = advance_session(make_stacked_session("clock-face/strict-order", "KH KC KD 2S"), 4)
    assert (format_pile(session, 12), format_pile(session, 14), format_pile(session, 1)) == (
        "KS KD",
        "KH KC",
        "2S",
    )


def test_dial_waits_for_an_ace_and_has_no_pile_for_jacks():
    session = advance_session(make_stacked_session("clock-face/dial", "2H JH QH KH"), 4)
    assert session.score == 0
    session = advance_session(make_stacked_session("clock-face/dial", "2H JH QH KH AH 5H"), 8)
    assert format_top_cards(session, 12) == "AH -- -- -- 5H -- -- -- -- -- QH KH"
    assert format_pile(session, 13) == "2H JH"


def test_each_clock_card_leads_to_the_pile_of_its_rank():
    session = make_session_with_piles("clock", {12: "9C 2C /", 1: "KS 2H / 2D"}, counter=12)
    assert format_pile(advance_session(session, 1), 1) == "KS 2H / 2D 2C"
    assert format_pile(advance_session(session, 2), 1) == "2D 2C 2H"
    assert format_pile(session, 12) == "9C / KS"


def test_the_fourth_king_stops_the_clock():
    for number in range(1, 20):
        session = play_to_end(parse_session(f"game: clock\ndeal: {number}"))
        assert get_status_text(session) == "4 of 4 kings"
        assert len(session.positions[-2].piles[12].face_up_cards) == 3


def test_coco_card_moves_to_its_cell_and_displaces_the_occupant():
    session = advance_session(make_session_with_piles("coco", {10: "AH /", 36: "6S 7C /"}), 2)
    assert (format_pile(session, 10), format_pile(session, 37)) == ("7C", "AH")
    assert (format_pile(advance_session(session, 2), 35), format_pile(session, 37)) == ("AH", "6S")


def test_coco_unturned_cards_score_if_in_their_goal_cells():
    goal_order = [str(card) for card in GOAL_CARDS if card.rank > 1]
    assert play_to_end(make_stacked_session("coco", " ".join(goal_order))).outcome is Outcome.WON
    session = play_to_end(
        make_stacked_session("coco", " ".join([goal_order[1], goal_order[0], *goal_order[2:]]))
    )
    assert (session.outcome, session.score) == (Outcome.LOST, 34)


def test_medici_merges_the_leftmost_middle_pile_before_dealing():
    session = make_session_with_piles("medici", {0: "6C", 1: "7H", 2: "8C", 3: "7D", 36: "9S /"})
    assert (format_top_cards(advance_session(session, 1), 4), format_pile(session, 0)) == (
        "7H 8C 7D --",
        "6C 7H",
    )
    assert format_top_cards(advance_session(session, 2), 4) == "8C 7D 9S --"
    assert (session.outcome, get_status_text(session)) == (Outcome.LOST, "The answer is no")


@pytest.mark.parametrize(
    ("variant", "before", "after"),
    [
        ("pairs", "2C 3H 4H 5C", "TD 3H 4H JD"),
        ("pairs", "2S 3H 4H 5H", "2S TD JD 5H"),
        ("cover-all", "2C 3H 4H 5C", "TD JD QD KD"),
        ("cover-all", "2S 3H 4H 5H", "2S TD JD QD"),
    ],
)
def test_two_by_two_covers_from_the_left(variant, before, after):
    assert (
        format_top_cards(
            advance_session(
                make_stacked_session(f"two-by-two/{variant}", f"{before} TD JD QD KD"), 1
            ),
            4,
        )
        == after
    )


def test_two_by_two_is_won_with_the_last_card_even_in_mid_step():
    session = make_session_with_piles(
        "two-by-two/cover-all", {0: "2C", 1: "3C", 2: "4H", 3: "5S", 4: "6D /"}
    )
    assert advance_session(session, 1).outcome is Outcome.WON


def test_called_rank_continues_across_hits_and_passes():
    session = advance_session(make_session_with_piles("hit-or-miss", {0: "5C 2C 4C /"}), 3)
    assert (format_top_cards(session, 6), get_status_text(session)) == (
        "-- 4C 2C -- -- 5C",
        "Called: three",
    )
    assert get_status_text(advance_session(session, 2)) == "Called: four"


def test_three_whole_passes_without_a_hit_lose():
    initial_pass_count = make_stacked_session("hit-or-miss", "").position.pass_count
    no_hit = play_to_end(
        make_session_with_piles("hit-or-miss", {0: "KC /"}, pass_count=initial_pass_count)
    )
    one_hit = play_to_end(
        make_session_with_piles("hit-or-miss", {0: "KC AC /"}, pass_count=initial_pass_count)
    )
    assert (no_hit.position.counter, one_hit.position.counter) == (3, 5)


def test_misses_are_shuffled_identically_after_undo():
    session = advance_session(parse_session("game: hit-or-miss\ndeal: 1"), 53)
    shuffled_position = session.position
    misses = tuple(
        card for card in session.deal.cards if card not in shuffled_position.piles[2].cards
    )
    assert shuffled_position.piles[0].cards not in (misses, misses[::-1])
    assert shuffled_position.get_unseen_cards() == set(misses)
    session.undo_move()
    session.play_move(DEAL)
    assert session.position == shuffled_position


def test_only_the_middle_card_frees_prisoners():
    session = make_session_with_piles("prisoner", {0: "7C", 1: "6C", 17: "7S", -1: "8H 7H 6H /"})
    assert format_pile(advance_session(session, 5), -3) == "7H 7C 7S"
    assert format_top_cards(session, 2) == "-- 6C"


def test_the_second_pass_is_the_left_pile_and_then_the_right():
    session = advance_session(
        make_session_with_piles("prisoner", {0: "AC", -1: "JH TH 9H 8H 7H 6H /"}), 7
    )
    assert (format_pile(session, -1), format_pile(session, -3)) == ("JH 8H 9H 6H /", "7H TH")
    assert play_to_end(session).position.pass_count == 1


def test_only_the_ends_of_a_labyrinth_column_are_free():
    aces = {48: "AC", 49: "AS", 50: "AH", 51: "AD"}
    column = {0: "2S", 8: "9H", 24: "2C", 32: "9D", 40: "3S"}
    session = play_to_end(make_session_with_piles("labyrinth", aces | column))
    assert (format_pile(session, 49), format_pile(session, 24)) == ("AS 2S 3S", "2C")


def test_the_labyrinth_is_played_after_each_row_and_its_gaps_stay():
    session = advance_session(make_stacked_session("labyrinth", "9C 2H 9S 9H 9D TC TS TH KC KS"), 3)
    assert format_top_cards(session, 10) == "9C -- 9S 9H 9D TC TS TH KC KS"
