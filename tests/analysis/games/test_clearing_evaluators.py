"""The evaluators of Golf's and Pyramid's families, checked against the engine's own rules."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from montecarlo.analysis import find_hint, get_evaluator, run_to_completion
from montecarlo.analysis.games.golf.features import WEIGHT_COUNT
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Pile, Position
from montecarlo.games import GAMES
from tests.analysis.games.exhaustive_search import can_win
from tests.analysis.games.small_games import make_small_position
from tests.support import play_random_moves
from tools.data.review_costs import shuffle_unseen_cards

GOLF_IDS = ["golf", "golf/wrap", "tripeaks", "christmas-trees"]
GAME_IDS = [*GOLF_IDS, "pyramid/classic", "pyramid/relaxed"]


def find_best_line(game, position):
    return run_to_completion(get_evaluator(game).find_best_line(position.mask_unseen_cards()))


def play_best_lines(game, position):
    """Return whether the evaluator's lines win from `position`."""
    while moves := find_best_line(game, position).moves:
        for move in moves:
            position = apply_move(game, position, move)
    return game.is_won(position)


@cache
def compute_optimal_probability(game, masked):
    """Return the win probability of perfect play in Golf, by trying every move and stock card."""
    if game.is_won(masked):
        return 1
    values = [0]
    for move in game.get_legal_moves(masked):
        positions = iter_stock_rotations(masked) if move == DEAL else [masked]
        children = (mask_played_cards(apply_move(game, position, move)) for position in positions)
        values.append(fmean(compute_optimal_probability(game, child) for child in children))
    return max(values)


def mask_played_cards(position):
    """Return `position` masked, and with only the top card of its foundation."""
    piles = *position.piles[:-1], Pile(position.piles[-1].cards[-1:])
    return Position(piles).mask_unseen_cards()


def iter_stock_rotations(position):
    *tableau, stock, foundation = position.piles
    for index in range(len(stock.cards)):
        rotated = stock._replace(cards=stock.cards[index:] + stock.cards[:index])
        yield position._replace(piles=(*tableau, rotated, foundation))


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_probability_of_0_or_1_holds_for_shuffled_unseen_cards(game_id):
    game, proved = GAMES[game_id], set()
    for seed in range(30):
        position = make_small_position(game, seed)
        probability = find_best_line(game, position).win_probability
        shuffled = shuffle_unseen_cards(position, Random(seed))
        if probability == 0:
            assert not can_win(game, shuffled, node_limit=200), seed
        elif probability == 1:
            assert play_best_lines(game, shuffled), seed
        proved.add(probability)
    assert proved & {0, 1}


@pytest.mark.thorough
def test_golf_endgame_values_match_perfect_play_without_a_node_limit(monkeypatch):
    monkeypatch.setattr("montecarlo.analysis.games.golf.evaluator._NODE_LIMIT", float("inf"))
    game, uncertain_count = GAMES["golf"], 0
    for seed in range(40):
        cards = Random(seed).sample([card for card in game.deck if card.rank <= 7], 12)
        columns = (Pile(tuple(cards[index : index + 2])) for index in (0, 2, 4, 6))
        piles = *columns, *[Pile()] * 3, Pile(tuple(cards[8:11]), 3), Pile((cards[11],))
        masked = Position(piles).mask_unseen_cards()
        _, value = run_to_completion(get_evaluator(game).find_uncalibrated_line(masked))
        assert value == pytest.approx(compute_optimal_probability(game, masked), abs=0.002), seed
        uncertain_count += 0 < value < 1
    assert uncertain_count >= 3


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_hinted_move_has_the_highest_probability_whatever_is_hidden(game_id):
    game = GAMES[game_id]
    position = play_random_moves(game, 2, 8).position
    masked, line = position.mask_unseen_cards(), find_best_line(game, position)
    probabilities = {
        move: run_to_completion(get_evaluator(game).evaluate_move(masked, move))
        for move in game.get_legal_moves(position)
    }
    hint = run_to_completion(find_hint(game, shuffle_unseen_cards(position, Random(1))))
    assert 0 < line.win_probability < 1
    assert probabilities[hint.move] == line.win_probability == max(probabilities.values())


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_shipped_files_match_the_features_and_are_calibrated(game_id):
    weights, calibrations = get_evaluator(GAMES[game_id]).value_function
    assert len(weights) == (WEIGHT_COUNT if game_id in GOLF_IDS else 0)
    assert game_id in calibrations
