"""Klondike's hints and evaluator."""

from random import Random

import pytest

from montecarlo import analysis
from montecarlo.analysis import run_to_completion
from montecarlo.analysis.games.klondike.encoding import encode_card, encode_position, expand_steps
from montecarlo.analysis.games.klondike.features import WEIGHT_COUNT, list_features
from montecarlo.analysis.games.klondike.shortest_line import shorten_line
from montecarlo.analysis.games.klondike.states import is_revealing, list_successors
from montecarlo.cli.autoplay import find_next_hint_move
from montecarlo.engine.game import Outcome, apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tests.games.helpers import make_session_with_piles, parse_cards, play_notation
from tests.support import play_random_moves
from tools.data.review_costs import shuffle_unseen_cards

GAME_IDS = [game.id for game in GAMES.values() if game.base_id == "klondike"]
STOCK, WASTE = 7, 8


def make_session(game_id, number):
    return Session(GAMES[game_id], GAMES[game_id].make_numbered_deal(number))


def get_hint(session):
    history = session.positions[: session.cursor]
    return run_to_completion(analysis.find_hint(session.game, session.position, history))


def find_best_line(game, position):
    evaluator = analysis.get_evaluator(game)
    return run_to_completion(evaluator.find_best_line(position.mask_unseen_cards()))


def follow_hints(session, move_limit=1000):
    while session.cursor < move_limit and (move := find_next_hint_move(session)):
        session.play_move(move)
    return session


def get_shortened_line(session, notation):
    """Return `shorten_line`'s moves for the cards in `notation`, which all go to columns."""
    layout, start = encode_position(session.game, session.position)
    steps, end = [(encode_card(card), False) for card in parse_cards(notation)], start
    for step in steps:
        end = dict(list_successors(layout, end))[step]
    shortened = run_to_completion(shorten_line(layout, start, steps, end))
    return " ".join(map(str, expand_steps(session.game, session.position, shortened)))


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_each_step_matches_the_engine(game_id):
    game, step_count = GAMES[game_id], 0
    for number in range(1, 4):
        for position in play_random_moves(game, number, 120).positions[::8]:
            layout, state = encode_position(game, position)
            for step, child in list_successors(layout, state):
                assert all(0 <= index < WEIGHT_COUNT for index in list_features(layout, child))
                result = position
                for move in expand_steps(game, position, [step]):
                    assert move in game.get_legal_moves(result)
                    result = apply_move(game, result, move)
                has_revealed = result.get_unseen_cards() != position.get_unseen_cards()
                assert has_revealed == is_revealing(state, child)
                if not has_revealed:
                    expected = child if game.pass_limit else child._replace(pass_count=0)
                    assert encode_position(game, result)[1] == expected
                step_count += 1
    assert step_count > 20


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_permuting_unseen_cards_changes_no_hint_or_probability(game_id):
    game = GAMES[game_id]
    for position in follow_hints(make_session(game_id, 2), 24).positions[::12]:
        shuffled = shuffle_unseen_cards(position, Random(1))
        assert shuffled != position
        assert find_best_line(game, shuffled) == find_best_line(game, position)
        hints = [run_to_completion(analysis.find_hint(game, item)) for item in (position, shuffled)]
        assert hints[0] == hints[1]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_no_move_evaluates_above_the_best_line(game_id):
    game = GAMES[game_id]
    evaluator = analysis.get_evaluator(game)
    for position in play_random_moves(game, 3, 20).positions[::10]:
        masked = position.mask_unseen_cards()
        moves, probability = find_best_line(game, position)
        probabilities = {
            move: run_to_completion(evaluator.evaluate_move(masked, move))
            for move in game.get_legal_moves(masked)
        }
        assert 0 < probability < 1
        assert probabilities[moves[0]] == probability == max(probabilities.values())


def test_probability_is_zero_only_after_a_proof():
    piles = {0: "2C 3C / TS 9H", 1: "4C / TC", STOCK: "5D 6D /"}
    session = make_session_with_piles("klondike/draw-one", piles)
    assert find_best_line(session.game, session.position).win_probability > 0
    assert find_best_line(session.game, play_notation(session, "deal deal").position) == ((), 0)


def test_draw_one_reveals_a_card_before_it_turns_the_stock():
    session = play_notation(make_session("klondike/draw-one", 85745004), "7C>8D 6D>7C")
    assert session.position.piles[get_hint(session).move.to_pile].top == parse_cards("7H")[0]


def test_draw_three_makes_obvious_moves_and_then_previews_the_stock():
    session = follow_hints(make_session("klondike/draw-three", 500003), 2)
    assert [str(move.cards[0]) for move in session.moves] == ["AH", "7D"]
    reason = "Look through the stock before you choose: it comes round again."
    assert get_hint(session)[:2] == (DEAL, reason)


def test_draw_one_plays_an_ace_that_it_passes():
    piles = {0: "2C 3C / 9H", 1: "JD", WASTE: "KD AD 4S TS"}
    session = make_session_with_piles("klondike/draw-one", piles)
    play_notation(session, "deal")
    moves = find_best_line(session.game, session.position).moves
    assert [str(move.cards[0]) for move in moves if move.cards] == ["AD", "TS", "9H"]


def test_a_line_takes_stock_cards_in_the_fewest_passes():
    piles = {0: "2C / 9H", 1: "JD", 2: "5H", WASTE: "4S KD TS"}
    session = play_notation(make_session_with_piles("klondike/draw-one", piles), "deal")
    assert get_shortened_line(session, "TS 4S 9H") == "deal 4S>3 deal deal TS>2 9H>2"


def test_a_line_defers_steps_that_its_reveal_does_not_need():
    piles = {0: "2C / 9H", 1: "JD", 2: "5H", 3: "4S", WASTE: "TS"}
    session = make_session_with_piles("klondike/draw-three", piles)
    assert get_shortened_line(session, "4S TS 9H") == "TS>2 9H>2"


def test_the_endgame_is_a_proved_win_without_a_spare_move():
    foundations = {
        9 + index: " ".join(rank + suit for rank in "A23456789T")
        for index, suit in enumerate("CDHS")
    }
    piles = {0: "KS QH JS", 1: "KH QS JH", 2: "KD", WASTE: "JC JD QC QD KC"}
    session = make_session_with_piles("klondike/draw-one", foundations | piles)
    moves, probability = find_best_line(session.game, session.position)
    assert (probability, moves.count(DEAL), len(moves)) == (1, 0, 15)  # 3 to columns.
    assert follow_hints(session).outcome is Outcome.WON


@pytest.mark.thorough
def test_draw_one_is_won_in_few_moves_and_passes():
    sessions = [follow_hints(make_session("klondike/draw-one", number)) for number in range(1, 21)]
    wins = [session for session in sessions if session.outcome is Outcome.WON]
    assert len(wins) >= 11
    assert sum(session.cursor for session in wins) < 175 * len(wins)
    assert sum(session.points for session in wins) > 350 * len(wins)
