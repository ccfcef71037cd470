"""Evaluates a turn as a set of discards. Reviews, exercises and guided play all use this."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
from montecarlo.analysis.games.monte_carlo.exact_outcomes import RoundPlan
from montecarlo.analysis.games.monte_carlo.explanations.formatting import explain_difference
from montecarlo.analysis.games.monte_carlo.explanations.lines import find_lines
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.rounds import Round
from montecarlo.analysis.move_evaluation import MoveQuality, TurnEvaluation
from montecarlo.analysis.tasks import Task
from montecarlo.engine.position import DEAL, MaskedPosition, Move

_MAX_CORRECTIONS = 12
_MAX_REMAINING_COST_FRACTION = 0.25  # Of the played turn's cost, for a correction to be accepted.


def evaluate_turn(
    estimator: WinProbabilityEstimator, masked: MaskedPosition, moves: Sequence[Move]
) -> Task[TurnEvaluation]:
    """Evaluate the turn `moves`, which starts at `masked`, and is finished if it has `DEAL`."""
    yield
    model = estimator.solver.model
    state, played_round = model.encode_position(masked), encode_round(model, masked, moves)
    best = better = yield from estimator.get_best_plan(state)
    plan = yield from estimator.evaluate_round(state, played_round, is_finished=DEAL in moves)
    is_good = MoveQuality.from_cost(best.win_probability - plan.win_probability).is_good
    if not is_good:
        better = yield from _find_smallest_correction(estimator, state, plan, best)
    moves_by_mask = model.get_discard_moves(model.game.get_grid(masked))
    turn = TurnEvaluation(
        tuple(moves_by_mask[mask] for mask in played_round[1]),
        tuple(moves_by_mask[mask] for mask in better.round[1]),
        best.win_probability,
        plan.win_probability,
        better.win_probability,
    )
    if is_good:
        return turn
    explanation = yield from explain_difference(estimator, masked, better, plan)
    played_line, better_line = yield from find_lines(
        estimator.solver, masked, explanation.comparison, explanation.finding
    )
    return turn._replace(
        reason=explanation.format_for_mistake(turn.played),
        played_line=played_line,
        better_line=better_line,
    )


def encode_round(model: MonteCarloModel, masked: MaskedPosition, moves: Sequence[Move]) -> Round:
    """Return the discards among `moves`, all legal in `masked`, as a round in reading order."""
    card_sets = [{*move.cards} for move in moves]
    discard_masks = tuple(
        discard_mask
        for discard_mask, discard in model.get_discard_moves(model.game.get_grid(masked)).items()
        if {*discard.cards} in card_sets
    )
    return sum(discard_masks), discard_masks


def _find_smallest_correction(
    estimator: WinProbabilityEstimator, state: bytes, played: RoundPlan, best: RoundPlan
) -> Task[RoundPlan]:
    """Return the good plan that is most like `played` and includes the discards of `best`.

    `best` defers all that it can, so most of its differences from `played` do not matter.
    """
    max_cost = _MAX_REMAINING_COST_FRACTION * (best.win_probability - played.win_probability)
    for round_ in islice(_generate_corrections(played.round, best.round), _MAX_CORRECTIONS):
        if round_[0] != played.round[0] and estimator.solver.model.can_deal_after(state, round_[0]):
            plan = yield from estimator.evaluate_round(state, round_, is_finished=True)
            cost = best.win_probability - plan.win_probability
            if cost <= max_cost and MoveQuality.from_cost(cost).is_good:
                return plan
    return best


def _generate_corrections(played: Round, best: Round) -> Iterator[Round]:
    """Yield `best` with each nonempty subset of the other discards of `played`, largest first."""
    optional_masks = [discard_mask for discard_mask in played[1] if not discard_mask & best[0]]
    for count in range(len(optional_masks), 0, -1):
        for discard_masks in combinations(optional_masks, count):
            yield best[0] | sum(discard_masks), best[1] + discard_masks
