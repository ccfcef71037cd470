"""Paganini and Picture Gallery, where each pile accepts only certain cards."""

from montecarlo.engine.game import Outcome
from tests.games.helpers import (
    format_top_cards,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    make_stacked_session,
    play_notation,
)

SORTED_ROW = "A 6 7 8 9 T J Q K -"


def make_paganini_session(*rows):
    """Return a session with one of `rows` per suit, written as ranks with "-" for a gap."""
    cells = [rank + suit for row, suit in zip(rows, "CSHD", strict=True) for rank in row.split()]
    return make_session_with_piles(
        "paganini", {index: card for index, card in enumerate(cells) if "-" not in card}
    )


def test_the_aces_take_rows_in_reading_order_and_leave_the_gaps():
    session = make_stacked_session("paganini", "7C AH 8C AC")
    assert format_top_cards(session, 5) == "AH 7C -- 8C --"
    assert format_top_cards(session, 11).endswith("AC")


def test_gap_accepts_a_card_that_continues_either_neighbor():
    session = make_paganini_session("A 6 - 9 7 8 T J Q K", SORTED_ROW, SORTED_ROW, SORTED_ROW)
    assert get_legal_move_texts(session) == {"7C>3", "8C>3"}
    assert get_illegal_move_message(session, "KC>3") == "This gap takes only 7♣ or 8♣"
    assert get_illegal_move_message(session, "AC>3") == "The aces never move"
    assert get_illegal_move_message(session, "7C>2") == "A card can move only into a gap"


def test_gap_between_king_and_six_accepts_nothing():
    assert (
        make_paganini_session("A K - 6 7 8 9 T J Q", SORTED_ROW, SORTED_ROW, SORTED_ROW).outcome
        is Outcome.LOST
    )


def test_the_gap_must_end_at_the_right():
    session = make_paganini_session("A 6 7 8 9 T J Q - K", SORTED_ROW, SORTED_ROW, SORTED_ROW)
    assert (session.score, session.outcome) == (31, Outcome.PLAYING)
    assert play_notation(session, "KC>9").outcome is Outcome.WON


def test_empty_gallery_pile_accepts_a_base_for_its_row():
    moves = get_legal_move_texts(
        make_session_with_piles("picture-gallery", {24: "2C.1", 25: "3C.1", 26: "4C.1", 27: "5C.1"})
    )
    rows = {(move[0], (int(move.partition(">")[2]) - 1) // 8) for move in moves}
    assert rows == {("2", 0), ("2", 2), ("3", 1), ("4", 0), ("4", 2)}


def test_only_bases_are_built_on_and_only_unframed_cards_move():
    piles = {0: "2C.1", 1: "3H.1", 8: "5C.1", 24: "6H.1", 25: "5S.1"}
    session = make_session_with_piles("picture-gallery", piles)
    assert get_illegal_move_message(session, "6H>2") == "Nothing goes on a card that has no frame"
    assert get_illegal_move_message(session, "2C>3") == "A card in a frame never moves"
    assert get_illegal_move_message(session, "5S>1") == "2♣ takes only 5♣"
    assert get_illegal_move_message(session, "5C>27") == "Cards cannot be moved there"
    assert play_notation(session, "5C>1 3H>9 6H>9").score == 4
