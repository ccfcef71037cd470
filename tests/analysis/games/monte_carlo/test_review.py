from itertools import islice, pairwise, permutations

import pytest

from montecarlo.analysis import (
    MoveQuality,
    TurnEvaluation,
    analyze_loss,
    evaluate_turn,
    review_game,
    run_to_completion,
)
from montecarlo.analysis.review.summary import summarize_turns
from montecarlo.engine.position import DEAL, Move
from montecarlo.games.monte_carlo import STANDARD, STOCK
from tests.analysis.games.monte_carlo.endgames import replace_stock
from tests.support import parse_session
from tools.data.solver import explanation_checks
from tools.data.solver.reviews import choose_greedy_move, choose_hinted_move, play_game


def run_review(positions, moves):
    review = review_game(STANDARD, positions, moves)
    run_to_completion(review.evaluate_turns())
    assert review.is_complete
    return review


def test_a_loss_by_following_the_hints_is_bad_luck():
    session = play_game(STANDARD, 10618, choose_hinted_move)
    review = run_review(session.positions, session.moves)
    assert {evaluation.quality for evaluation in review.turns} == {MoveQuality.BEST}
    assert (
        review.worst_turn_index,
        review.win_probabilities[-1],
        review.get_summary().accuracy,
    ) == (None, 0, 1)
    assert review.get_summary().narrative.startswith("Bad luck")
    assert run_to_completion(analyze_loss(STANDARD, session.positions)).is_unlucky


def test_turn_that_loses_a_proved_win_is_found_and_explained():
    session = play_game(STANDARD, 2, choose_greedy_move)
    review = run_review(session.positions, session.moves)
    worst, summary = review.turns[review.worst_turn_index], review.get_summary()
    assert worst.cost == 1
    assert worst.reason.text == (
        "You took 10♦ 10♣, A♣ A♠, 2♠ 2♥. That leaves 7♠ 7♣ and K♠ K♥ in each other's way: neither "
        "pair can touch until the other is gone. Leave A♣ A♠. Then you can win for sure."
    )
    assert summary.narrative == f"Turn {review.worst_turn_index + 1} turned a sure win into a loss."
    assert review.win_probabilities[0] + summary.luck - summary.total_cost == pytest.approx(0)
    assert not run_to_completion(analyze_loss(STANDARD, session.positions)).is_unlucky
    assert sum(len(move.cards) for turn in worst.better_line for move in turn) == 14


@pytest.mark.parametrize("number", [459800040, 962735619, 580335026])
@pytest.mark.thorough
def test_reasons_are_true_of_the_whole_turn_and_distinct(number):
    session = play_game(STANDARD, number, choose_greedy_move)
    review = run_review(session.positions, session.moves)
    for start, turn in zip(review.boundaries, review.turns, strict=False):
        assert (turn.reason is None) == turn.quality.is_good
        explanation_checks.check_turn(STANDARD, session.positions[start], turn)
    texts = [turn.reason.text for turn in review.turns if turn.reason]
    assert len(set(texts)) == len(texts) >= 2


def test_the_order_of_discards_changes_no_evaluation():
    session = play_game(STANDARD, 4, choose_greedy_move)
    review = run_review(session.positions, session.moves)
    assert review.worst_turn_index == 0
    for discards in permutations(session.moves[: review.boundaries[1] - 1]):
        moves = [*(Move(move.cards[::-1]) for move in discards), DEAL]
        turn = run_to_completion(evaluate_turn(STANDARD, session.positions[0], moves))
        assert turn == review.turns[0]


def test_the_costs_of_the_moves_add_up_to_that_of_their_turn():
    session = play_game(STANDARD, 4, choose_greedy_move)
    review = review_game(STANDARD, session.positions, session.moves)
    evaluations = run_to_completion(review.evaluate_moves())
    for (start, end), turn in zip(pairwise(review.boundaries), review.turns, strict=True):
        assert sum(move.cost for move in evaluations[start:end]) == pytest.approx(turn.cost)


def test_review_is_resumable_and_independent_of_stock_order():
    session = play_game(STANDARD, 3, choose_greedy_move)
    expected = run_review(session.positions, session.moves)
    positions = [
        replace_stock(position, position.piles[STOCK].cards[::-1]) for position in session.positions
    ]
    review = review_game(STANDARD, positions, session.moves)
    task = review.evaluate_turns()
    while not review.version:
        next(task)
    assert not review.is_complete
    assert not review.get_summary().narrative
    run_to_completion(review.evaluate_turns())
    assert (review.win_probabilities, review.turns) == (
        expected.win_probabilities,
        expected.turns,
    )


def build_narrative(*steps, is_won=False):
    """`steps` holds the win probabilities (before, after) of each turn, then the final one."""
    *moves, final_probability = steps
    next_probabilities = [*(before for before, _ in islice(moves, 1, None)), final_probability]
    evaluations = [
        (TurnEvaluation((), (), before, after, before), next_probability - after)
        for (before, after), next_probability in zip(moves, next_probabilities, strict=True)
    ]
    return summarize_turns(evaluations, final_probability, is_won=is_won).narrative


@pytest.mark.parametrize(
    ("steps", "expected_suffix"),
    [
        ([(0.9, 0.9), 1], "You made no mistake. Your chance never fell below 90%."),
        ([(0.4, 0.4), 1], "no mistake. The win needed luck: your chance was down to 40%."),
        ([(0, 0), 0], "Bad luck: this deal was lost from the start."),
        ([(0.8, 0.8), 0], "no mistake. The cards dealt after turn 1 took you from 80% to 0%."),
        ([(0.2, 0.2), (0.15, 0.15), (0.08, 0.08), 0], "The opening cards gave you only 20%."),
        ([(0.01, 0), 0], "Turn 1 lost the game, though you had only 1%."),
        ([(0.9, 0), (0, 0), 0], "Turn 1 lost the game, when you had 90%."),
        ([(0.9, 0.3), (0.3, 0), 0], "and it left 30%. Turn 2 gave away the last 30%."),
        (
            [(0.9, 0.3), (0.8, 0.8), 0],
            "had lifted you to 80%. The cards dealt after turn 2 took you from 80% to 0%.",
        ),
        ([(0.9, 0.5), 0.6], "you had 90%, and it left 50%. Your chance stands at 60%."),
    ],
)
def test_narrative_distinguishes_mistakes_from_luck(steps, expected_suffix):
    assert build_narrative(*steps, is_won=steps[-1] == 1).endswith(expected_suffix)


def test_with_an_open_stock_no_card_is_called_unseen_and_the_better_line_wins():
    session = parse_session("game: monte-carlo/columns\ndeal: 1\nmoves: KD-KC deal")
    turn = run_to_completion(evaluate_turn(session.game, session.positions[0], session.moves))
    assert turn.cost == 1
    assert "seen" not in turn.reason.text
    assert sum(len(move.cards) for moves in turn.better_line for move in moves) == 52
