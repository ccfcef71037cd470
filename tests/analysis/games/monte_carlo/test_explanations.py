"""`python -m tools.data.solver reasons` makes the same checks over many more hints."""

import random

import pytest

from montecarlo.analysis import (
    Cause,
    Reason,
    evaluate_turn,
    find_hint,
    run_to_completion,
    solve_position,
)
from montecarlo.engine.card_text import format_cards, parse_cards
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import COLUMNS, STANDARD, STOCK
from montecarlo.training import make_greedy_turn
from tests.analysis.games.monte_carlo.endgames import (
    make_random_endgame,
    parametrize_estimated_variants,
)
from tests.support import make_grid_position, parse_session
from tools.data.solver import explanation_checks
from tools.data.solver.reviews import choose_greedy_move, play_game


@parametrize_estimated_variants
@pytest.mark.thorough
def test_endgame_explanations_are_true(game):
    checker = explanation_checks.HintChecker(game)
    for seed in range(150):
        position = make_random_endgame(game, rng := random.Random(seed))
        while checker.check_hint(position) is not None:
            position = apply_move(game, position, rng.choice(game.get_legal_moves(position)))
    assert checker.cause_counts.total() - checker.cause_counts[None] > (
        10 if game == COLUMNS else 20
    )


@pytest.mark.thorough
def test_explanations_with_a_short_stock_are_true():
    checker = explanation_checks.HintChecker(STANDARD)
    for number in range(1, 14):
        for position in play_game(STANDARD, number, choose_greedy_move).positions:
            if len(position.piles[STOCK].cards) <= 9:
                checker.check_hint(position)
    assert len(checker.cause_counts) >= 6


def test_explanations_along_a_columns_win_are_true():
    checker = explanation_checks.HintChecker(COLUMNS)
    for number in range(1, 12):
        position = COLUMNS.deal_cards(COLUMNS.make_numbered_deal(number).cards)
        for move in run_to_completion(solve_position(COLUMNS, position, 1_000)).moves:
            if len(position.piles[STOCK].cards) <= 7:
                checker.check_hint(position)
            position = apply_move(COLUMNS, position, move)
    assert len(checker.cause_counts) >= 3


def test_a_pair_that_can_wait_is_explained_by_the_pairs_that_it_gains():
    session, texts = parse_session("deal: 580335026"), []
    while moves := make_greedy_turn(STANDARD, session.position):
        turn = run_to_completion(evaluate_turn(STANDARD, session.position, moves))
        explanation_checks.check_turn(STANDARD, session.position, turn)
        if turn.reason and turn.reason.cause is Cause.CAN_WAIT:
            texts.append(turn.reason.text)
        for move in moves:
            session.play_move(move)
    assert len(texts) == 4
    assert all("fewer pairs" in text and "shifts" not in text for text in texts)


def test_checker_rejects_a_cause_that_holds_for_both_rounds():
    """The nines meet whether the queens are taken or not."""
    position = parse_session("deal: 1\nmoves: KC-KH deal 7H-7C").position
    queens = next(
        move
        for move in STANDARD.get_legal_moves(position)
        if move != DEAL and move.cards[0].rank == 12
    )
    pairs = STANDARD.get_legal_moves(apply_move(STANDARD, position, DEAL))
    nines = next(move for move in pairs if move.cards[0].rank == 9)
    reason = Reason(Cause.JOINED, f"That keeps {format_cards(nines.cards)} apart.", nines.cards)
    with pytest.raises(AssertionError):
        explanation_checks.check_explanation(STANDARD, position, [], [queens], reason, (1, 0))
    assert reason.text not in run_to_completion(find_hint(STANDARD, position)).reason
    explanation_checks.HintChecker(STANDARD).check_hint(position)


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        (
            "3C -- JC 7S KS 7C -- -- 2S 2H 3H KH -- JH",
            "Consolidate now. Why not take 2♠ 2♥ first? That leaves 7♠ 7♣ and K♠ K♥ in each "
            "other's way: neither pair can touch until the other is gone.",
        ),
        (
            "JS 7D 4H QS -- -- 2S JD 7S -- QD -- 2H 4S",
            "Consolidate now. Why not take 2♠ 2♥ first? After that, J♠ J♦ can never meet.",
        ),
    ],
)
def test_hint_names_the_losing_alternative_and_highlights_its_cards(grid, reason):
    result = run_to_completion(find_hint(STANDARD, make_grid_position(STANDARD, grid)))
    assert (result.move, result.reason) == (DEAL, reason)
    assert {*result.cards} == {*parse_cards(reason)}
