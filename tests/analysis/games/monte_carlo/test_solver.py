import json
import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.pruning import LossDetector
from montecarlo.analysis.games.monte_carlo.rounds import generate_all_rounds
from montecarlo.engine.cards import DECK
from montecarlo.engine.deals import Deal
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import (
    COLUMNS,
    DOUBLE_DECK,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    SIX_BY_SIX,
    STANDARD,
    STOCK,
    THIRTEENS,
)
from tests.analysis.games.monte_carlo.endgames import (
    SEARCHED_VARIANTS,
    make_random_endgame,
    parametrize_variants,
    solve_by_brute_force,
)
from tests.analysis.replay import is_winning_line
from tests.support import make_grid_position, play_random_moves

MODELS = {game: MonteCarloModel(game) for game in SEARCHED_VARIANTS}


@parametrize_variants
@given(number=st.integers(1, 10**9), length=st.integers(0, 40))
@pytest.mark.thorough
def test_model_discards_match_the_rules(game, number, length):
    position = play_random_moves(game, number, length).position
    model = MODELS[game]
    discard_masks = model.get_discard_masks(model.encode_position(position))
    actual = [
        model.decode_rounds(position, [(discard_mask, (discard_mask,))])[0]
        for discard_mask in discard_masks
    ]
    assert sorted(actual) == sorted(set(game.get_legal_moves(position)) - {DEAL})


@parametrize_variants
def test_solver_agrees_with_brute_force(game):
    solvabilities = set()
    for seed in range(80):
        position = make_random_endgame(game, random.Random(seed))
        solution = run_to_completion(solve_position(game, position))
        assert solution.solvability == solve_by_brute_force(game, position), seed
        assert is_winning_line(game, position, solution.moves) == (
            solution.solvability is Solvability.WINNABLE
        )
        solvabilities.add(solution.solvability)
    assert solvabilities == {Solvability.WINNABLE, Solvability.UNWINNABLE}


@pytest.mark.parametrize(
    "game", [STANDARD, THIRTEENS, SIX_BY_SIX, DOUBLE_DECK], ids=lambda game: game.id
)
@given(number=st.integers(1, 10**9))
def test_indivisible_rounds_reach_every_successor_state(game, number):
    model = MODELS[game]
    start = model.encode_position(game.deal_cards(game.make_numbered_deal(number).cards))
    expected = {
        model.apply_round(start, cell_mask)
        for cell_mask, _ in generate_all_rounds(model.get_discard_masks(start))
    }
    reached, queue = {start}, [start]
    for current in queue:
        children = {
            model.apply_round(current, cell_mask)
            for cell_mask, _ in model.indivisible_rounds.generate_indivisible(
                model.compute_move_mask(current)
            )
        }
        queue += children & expected - reached
        reached |= children & expected
    assert reached == expected


@pytest.mark.parametrize(
    ("game", "grid", "is_lost"),
    [
        (STANDARD, "AC 2C AD 2D", True),
        (STANDARD, "AC 2C 3C AD 3D 4C 4D 2D", True),
        (STANDARD, "AC 2C AD 2D AH AS", False),
        (STANDARD, "AC 2C 2D AD", False),
        (THIRTEENS, "AC 2C QD JD", True),
        (THIRTEENS, "AC KC QD KD", False),
        (RANK_OR_SUIT, "AC 2C 3C 4D", True),
        (RANK_OR_SUIT, "AC 2C 3C 3D", False),
        (DOUBLE_DECK, "AC.1 2C.1 AC.2 2D.1", True),
        (DOUBLE_DECK, "AC.1 2C.1 AC.2 2D.1 AH.1 AH.2", False),
        (COLUMNS, "AC -- AD", True),
        (COLUMNS, "AC 2C AD 2D AH 3C AS 3D", True),
        (COLUMNS, "AC 2C -- -- -- 2D AD", False),
        (NO_CONSOLIDATION, "AC -- AD", True),
        (NO_CONSOLIDATION, "AC -- AD -- -- -- AH -- -- -- -- AS", True),
        (NO_CONSOLIDATION, "AC AD AH AS", False),
    ],
)
def test_loss_detector_needs_no_search(game, grid, is_lost):
    model = MODELS[game]
    assert (
        bool(
            LossDetector(model).find_blocking_kinds(
                model.encode_position(make_grid_position(game, grid))
            )
        )
        == is_lost
    )


@parametrize_variants
@given(number=st.integers(1, 10**9), length=st.integers(0, 60))
def test_model_deal_matches_the_rules(game, number, length):
    model, position = MODELS[game], play_random_moves(game, number, length).position
    expected = (
        apply_move(game, position, DEAL) if DEAL in game.get_legal_moves(position) else position
    )
    assert model.apply_round(model.encode_position(position), 0) == model.encode_position(expected)


def test_columns_solver_agrees_with_brute_force_late_in_real_games():
    """Here the stock still matters, and so does every pair that is left."""
    rng, solvabilities = random.Random(1), []
    for number in range(1, 25):
        positions = [COLUMNS.deal_cards(COLUMNS.make_numbered_deal(number).cards)]
        for move in run_to_completion(solve_position(COLUMNS, positions[0], 500)).moves:
            positions.append(apply_move(COLUMNS, positions[-1], move))
        for position in (
            candidate for candidate in positions if 22 <= COLUMNS.get_score(candidate) <= 26
        ):
            stock = position.piles[STOCK].cards
            for order in (stock, rng.sample(stock, len(stock))):
                grid = [card for card in COLUMNS.get_grid(position) if card and card.rank > 6]
                grid_text = " ".join(
                    str(card) if card in grid else "--" for card in COLUMNS.get_grid(position)
                )
                reduced_position = make_grid_position(
                    COLUMNS, grid_text, " ".join(str(card) for card in order if card.rank > 6)
                )
                solvabilities.append(
                    run_to_completion(solve_position(COLUMNS, reduced_position)).solvability
                )
                assert solvabilities[-1] == solve_by_brute_force(COLUMNS, reduced_position)
    assert min(map(solvabilities.count, (Solvability.WINNABLE, Solvability.UNWINNABLE))) > 5


def test_a_gap_can_make_interlocked_pairs_touch():
    position = make_grid_position(STANDARD, "AC 2C -- -- -- AD 2D")
    assert is_winning_line(
        STANDARD, position, run_to_completion(solve_position(STANDARD, position)).moves
    )


def test_a_line_has_no_deal_that_would_move_nothing():
    position = make_grid_position(STANDARD, "AC AD 2C 3C 3D 2D 4C 4D")
    assert is_winning_line(
        STANDARD, position, run_to_completion(solve_position(STANDARD, position)).moves
    )


def test_a_won_game_needs_no_moves():
    assert run_to_completion(solve_position(STANDARD, make_grid_position(STANDARD, "")))[:2] == (
        Solvability.WINNABLE,
        (),
    )


def test_reaching_the_node_limit_gives_unknown():
    position = STANDARD.deal_cards(Deal.from_number(1).cards)
    node_count = run_to_completion(solve_position(STANDARD, position)).node_count
    assert (
        run_to_completion(solve_position(STANDARD, position, node_count)).solvability
        is Solvability.WINNABLE
    )
    assert run_to_completion(solve_position(STANDARD, position, node_count - 1)) == (
        Solvability.UNKNOWN,
        (),
        node_count - 1,
    )


@pytest.mark.parametrize("game", [STANDARD, SIX_BY_SIX, RANK_OR_SUIT], ids=lambda game: game.id)
def test_sorted_deck_with_millions_of_rounds_is_solved_in_few_nodes(game):
    position = game.deal_cards(tuple(sorted(DECK)))
    assert is_winning_line(
        game, position, run_to_completion(solve_position(game, position, 1000)).moves
    )


def test_searches_can_be_interleaved_and_abandoned():
    position = STANDARD.deal_cards(Deal.from_number(100_000).cards)
    next_position = apply_move(STANDARD, position, STANDARD.get_legal_moves(position)[0])
    expected = run_to_completion(solve_position(STANDARD, position))
    paused_task = solve_position(STANDARD, position)
    assert len(list(islice(paused_task, 1))) == 1
    list(islice(solve_position(STANDARD, next_position), 1))
    assert run_to_completion(paused_task) == expected


@pytest.mark.parametrize("name", [g.id for g in (STANDARD, THIRTEENS, SIX_BY_SIX, RANK_OR_SUIT)])
@pytest.mark.thorough
def test_the_vectors_agree(vectors_directory, name):
    game, vector = (
        GAMES[name],
        json.loads((vectors_directory / "unwinnable.json").read_text())[name],
    )
    for number in [*range(1, 121), *vector["slowest"]]:
        position = game.deal_cards(game.make_numbered_deal(number).cards)
        solution = run_to_completion(solve_position(game, position))
        if number in vector["unwinnable"]:
            assert solution.solvability is Solvability.UNWINNABLE, number
        else:
            assert is_winning_line(game, position, solution.moves), number
