import random
from itertools import permutations

import pytest

from montecarlo.analysis import (
    Difficulty,
    Hint,
    SearchStatus,
    Solvability,
    find_hint,
    find_hint_move,
    generate_deal,
    run_to_completion,
)
from montecarlo.analysis.games.monte_carlo import MonteCarloAnalyzer, hints
from montecarlo.engine.game import Outcome, apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import (
    COLUMNS,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    SIMPLE,
    STANDARD,
    STOCK,
    THIRTEENS,
)
from tests.analysis.games.monte_carlo.endgames import (
    make_random_endgame,
    parametrize_hidden_stock_variants,
    parametrize_variants,
    replace_stock,
    solve_by_brute_force,
)
from tests.support import make_grid_position, play_random_moves


def play_by_hints(game, deal):
    session = Session(game, deal)
    while (move := run_to_completion(find_hint_move(game, session.position))) is not None:
        session.play_move(move)
    return session


@parametrize_hidden_stock_variants
def test_reordering_the_stock_cannot_change_a_hint(game):
    rng = random.Random(1)
    for number, length in (1, 0), (2, 5), (3, 12):
        position = play_random_moves(game, number, length).position
        stock = position.piles[STOCK].cards
        # A new analyzer has empty caches, so it cannot just repeat a stored result.
        expected = run_to_completion(
            MonteCarloAnalyzer(game).find_hint(position.mask_unseen_cards(is_deal_visible=True), ())
        )
        for _ in range(3):
            reordered = replace_stock(position, rng.sample(stock, len(stock)))
            assert run_to_completion(find_hint(game, reordered)) == expected


@parametrize_variants
@pytest.mark.thorough
def test_following_hints_ends_the_game(game):
    assert play_by_hints(game, game.make_numbered_deal(5)).outcome is not Outcome.PLAYING


@pytest.mark.thorough
def test_hints_win_most_hard_deals():
    deals = [
        run_to_completion(generate_deal(STANDARD, Difficulty.HARD, random.Random(seed)))
        for seed in range(3)
    ]
    assert sum(play_by_hints(STANDARD, deal).outcome is Outcome.WON for deal in deals) >= 2


@parametrize_variants
def test_endgame_hint_reports_exactly_the_proved_losses_and_keeps_wins(game):
    for seed in range(40):
        position = make_random_endgame(game, random.Random(seed))
        stock = position.piles[STOCK].cards
        solvabilities = {
            solve_by_brute_force(game, replace_stock(position, order))
            for order in ([stock] if game.has_open_stock else permutations(stock))
        }
        result = run_to_completion(find_hint(game, position))
        assert result.is_proved_loss == (solvabilities == {Solvability.UNWINNABLE}), seed
        assert (result.move is None) == (not game.get_legal_moves(position))
        if len(stock) <= 1 and not result.is_proved_loss:
            assert (
                solve_by_brute_force(game, apply_move(game, position, result.move))
                is Solvability.WINNABLE
            )


LONG_STOCK = "9C TC JC QC 9D TD JD QD"


@pytest.mark.parametrize(
    ("game", "grid", "stock", "expected_text"),
    [
        (STANDARD, "AC 2C AD 2D 5C 5D", LONG_STOCK, "A♣ A♦ and 2♣ 2♦ are in each other's way"),
        (THIRTEENS, "5C 6C 8D 7D KC", "AC QC 2C JC 3C TC 4C 9C", "in each other's way"),
        (NO_CONSOLIDATION, "AC 5C AD 5D", LONG_STOCK, "no way to pair all of A♣ A♦"),
        (COLUMNS, "AC 5C AD 5D", LONG_STOCK, "A♣ A♦ lie too many columns apart"),
        (RANK_OR_SUIT, "AH -- 2C 3C 4C", LONG_STOCK, "match"),
    ],
)
def test_visible_loss_is_explained(game, grid, stock, expected_text):
    result = run_to_completion(find_hint(game, make_grid_position(game, grid, stock)))
    assert result.is_proved_loss
    assert expected_text in result.reason


def test_an_interlock_is_no_loss_while_the_stock_holds_more_of_a_rank():
    position = make_grid_position(STANDARD, "AC 2C AD 2D 5C 5D", "AH AS " + LONG_STOCK)
    assert not run_to_completion(find_hint(STANDARD, position)).is_proved_loss


def test_hints_sometimes_consolidate_with_a_pair_left():
    session = play_by_hints(STANDARD, STANDARD.make_numbered_deal(3))
    turns = zip(session.positions, session.moves, strict=False)
    assert any(
        move == DEAL and len(STANDARD.get_legal_moves(position)) > 1 for position, move in turns
    )


def test_a_finished_game_has_no_hint():
    assert run_to_completion(find_hint(STANDARD, make_grid_position(STANDARD, ""))) == Hint(
        None, str(hints.WON_TEXT)
    )
    assert run_to_completion(
        find_hint(STANDARD, make_grid_position(STANDARD, "AC 2C AD 2D"))
    ) == Hint(None, str(hints.NO_MOVE_TEXT), SearchStatus.PROVED_LOSS)


def test_loss_explanation_names_the_smallest_unmatched_group():
    position = make_grid_position(RANK_OR_SUIT, "2C JH QS 6C 3D TC 6S 9C 2H 6H")
    assert run_to_completion(find_hint(RANK_OR_SUIT, position)).reason == "3♦ has no match left."


def test_simple_is_won_by_its_hints_and_by_any_other_play():
    assert play_by_hints(SIMPLE, SIMPLE.make_numbered_deal(1)).outcome is Outcome.WON
    assert all(
        play_random_moves(SIMPLE, number, 99).outcome is Outcome.WON for number in range(1, 30)
    )
    assert (
        run_to_completion(find_hint(SIMPLE, make_grid_position(SIMPLE, "7H 2C 3C 7S"))).reason
        == "7♥ 7♠ make a pair."
    )
