import pytest

from montecarlo.engine.game import Outcome
from tests.games.helpers import (
    format_pile,
    format_top_cards,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    play_notation,
)


def make_line_session(text):
    return make_session_with_piles("accordion", dict(enumerate(text.split())))


def test_pile_moves_back_one_or_two_piles_by_suit_or_rank():
    assert get_legal_move_texts(make_line_session("2C 3C 4C 5C 5H 9D")) == {
        "3C>1",
        "4C>1",
        "4C>2",
        "5C>2",
        "5C>3",
        "5H>4",
    }


def test_pile_moves_across_a_row_end():
    assert get_legal_move_texts(make_line_session("2C 3S 4H 5D 6C 7S 7H")) == {"7H>6"}


def test_whole_pile_moves_and_the_gap_closes():
    session = play_notation(make_line_session("2C 9H 3C 3S KD"), "3S>3C")
    assert get_illegal_move_message(session, "3C>2C") == "3♣ is covered"
    session = play_notation(make_line_session("2S 9H 3C 3S KD"), "3S>3C 3S>2S")
    assert (format_pile(session, 0), format_top_cards(session, 4)) == ("2S 3C 3S", "3S 9H KD --")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("5C>2C", "one or two places back"),
        ("2C>5C", "one or two places back"),
        ("4H>3S", "neither suit nor rank"),
        ("4H", "needs its suit or rank"),
        ("deal", "one pile onto another"),
    ],
)
def test_illegal_move_explanations(move, cause):
    session = make_line_session("2C 3S 4H 5C")
    assert cause in get_illegal_move_message(session, move)
    assert session.outcome is Outcome.LOST
