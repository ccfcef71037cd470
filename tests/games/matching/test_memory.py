from montecarlo.engine.game import Outcome
from montecarlo.engine.notation import parse_move
from tests.games.helpers import (
    get_illegal_move_message,
    make_stacked_session,
    parse_cards,
    play_notation,
)


def get_face_up_cards(position):
    return {card for pile in position.piles for card in pile.face_up_cards}


def test_a_pair_stays_face_up_and_scores_five():
    session = play_notation(make_stacked_session("memory", ""), "7C 7H")
    assert (get_face_up_cards(session.position), session.score) == (set(parse_cards("7C 7H")), 5)
    assert get_illegal_move_message(session, "7H") == "7♥ is already face up"


def test_a_miss_is_shown_then_turned_back_and_costs_one():
    session = play_notation(make_stacked_session("memory", ""), "7C")
    shown, turned_back = session.game.iter_steps(session.position, parse_move("8C"))
    assert (get_face_up_cards(shown), get_face_up_cards(turned_back)) == (
        set(parse_cards("7C 8C")),
        set(),
    )
    assert turned_back.get_unseen_cards() == set(session.game.deck) - set(parse_cards("7C 8C"))
    assert play_notation(session, "8C").score == -1
    assert not session.can_undo


def test_the_third_card_of_a_rank_does_not_pair_with_the_first_two():
    session = play_notation(make_stacked_session("memory", ""), "7S 2C 7C 7H 7S 3C")
    assert (get_face_up_cards(session.position), session.score) == (set(parse_cards("7C 7H")), 3)
    assert session.game.get_status_text(session.position) == "Turn 4"
    assert play_notation(session, "7S 7D").score == 8


def test_cards_are_turned_one_at_a_time():
    assert (
        get_illegal_move_message(make_stacked_session("memory", ""), "7C-7H")
        == "Turn one card at a time"
    )


def test_the_game_is_won_whatever_the_score():
    session = play_notation(make_stacked_session("memory", ""), "2C 3C " * 140)
    play_notation(session, " ".join(map(str, sorted(session.game.deck))))
    assert (session.outcome, session.score) == (Outcome.WON, -10)
    assert session.game.get_status_text(session.position) == "166 turns"
