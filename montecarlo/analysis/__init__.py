"""The public analysis API. Each function delegates to the game's `Analyzer`.

Positions are masked here for hints, win probabilities, reviews and `is_stuck`, so no analyzer
can read hidden cards. Analyzers are imported on first use, to keep startup fast. See
docs/development/search.md and docs/development/solver.md.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, cast

from montecarlo.analysis.levels import GRADES, MAX_LEVEL, choose_difficulty, compute_level
from montecarlo.analysis.results import (
    Difficulty,
    Hint,
    LossAnalysis,
    PreparedHint,
    Rule,
    SearchStatus,
    Solution,
    Solvability,
)
from montecarlo.analysis.tasks import DeferredRelease, Task, run_to_completion
from montecarlo.engine.deals import Deal, shuffle_items
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import MaskedPosition, Move, Position
from montecarlo.games.monte_carlo import MonteCarlo, SimpleMonteCarlo

if TYPE_CHECKING:
    from datetime import date

    from montecarlo.analysis.analyzer import Analyzer
    from montecarlo.analysis.evaluator import Evaluator
    from montecarlo.analysis.games.monte_carlo import MonteCarloAnalyzer
    from montecarlo.analysis.masking import PositionMasker
    from montecarlo.analysis.move_evaluation import (
        Cause,
        Line,
        MoveEvaluation,
        MoveQuality,
        Reason,
        ReviewSummary,
        ReviewUnit,
        TurnEvaluation,
        WinProbabilities,
        format_percent,
        round_percent,
    )
    from montecarlo.analysis.review.game_review import GameReview
    from montecarlo.analysis.review.move_reasons import explain_first_move
    from montecarlo.analysis.review.move_text import describe_step
    from montecarlo.analysis.review.position_evaluator import PositionEvaluator

__all__ = [
    "GRADES",
    "LONG_SEARCH_MEGABYTES",
    "MAX_LEVEL",
    "Cause",
    "DeferredRelease",
    "Difficulty",
    "GameReview",
    "Hint",
    "Line",
    "LossAnalysis",
    "MoveEvaluation",
    "MoveQuality",
    "PreparedHint",
    "Reason",
    "ReviewSummary",
    "ReviewUnit",
    "SearchStatus",
    "Solution",
    "Solvability",
    "Task",
    "TurnEvaluation",
    "WinProbabilities",
    "analyze_loss",
    "choose_difficulty",
    "compute_level",
    "describe_difficulties",
    "describe_step",
    "estimate_win_probabilities",
    "evaluate_turn",
    "explain_first_move",
    "find_broken_rule",
    "find_finishing_line",
    "find_hint",
    "find_hint_move",
    "format_percent",
    "generate_daily_deal",
    "generate_deal",
    "get_evaluator",
    "get_long_node_limit",
    "grade_deal",
    "has_fast_deals",
    "has_grades",
    "has_turn_evaluation",
    "has_win_probabilities",
    "is_stuck",
    "iter_spare_deals",
    "prepare_hint",
    "review_game",
    "round_percent",
    "run_to_completion",
    "solve_position",
]

LONG_SEARCH_MEGABYTES = 500  # The memory cap of a search with `get_long_node_limit` nodes.


def __getattr__(name: str) -> object:
    """Lazily import the names in `__all__` that are imported above only for type checkers."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = {
        "GameReview": "review.game_review",
        "describe_step": "review.move_text",
        "explain_first_move": "review.move_reasons",
    }
    return getattr(import_module(f"{__name__}.{modules.get(name, 'move_evaluation')}"), name)


def find_hint(
    game: Game, position: Position, history: Sequence[Position] = (), skip: Sequence[Move] = ()
) -> Task[Hint]:
    """Return the best move that can be found from the visible cards.

    `history`, the game's earlier positions, prevents cycles where moves are reversible. Moves in
    `skip` are excluded, and the hint's move is None once none remains. Monte Carlo ignores `skip`.
    """
    hint, commit = yield from prepare_hint(game, position, history, skip)
    commit()
    return hint


def prepare_hint(
    game: Game, position: Position, history: Sequence[Position] = (), skip: Sequence[Move] = ()
) -> Task[PreparedHint]:
    """Compute the result of `find_hint`, but leave the cached plan unchanged until `commit`."""
    from montecarlo.analysis.masking import map_move_by_index

    analyzer = _get_analyzer(game).fork_hint_state()
    masked_skip = [map_move_by_index(move, position, position.mask_unseen_cards()) for move in skip]
    find_masked_hint = (
        partial(analyzer.find_next_hint, skip=masked_skip) if masked_skip else analyzer.find_hint
    )
    hint = yield from _get_masker(game).find_hint(find_masked_hint, position, history)
    return PreparedHint(hint, partial(_get_analyzer(game).adopt_hint_state, analyzer))


def find_hint_move(
    game: Game, position: Position, history: Sequence[Position] = ()
) -> Task[Move | None]:
    """Return the move of `find_hint`, without computing its explanation where that is slow."""
    if has_turn_evaluation(game):
        return (yield from _get_monte_carlo_analyzer(game).find_hint_move(_mask_stock(position)))
    return (yield from find_hint(game, position, history)).move


def get_evaluator(game: Game) -> Evaluator | None:
    """Return the evaluator that the hints of `game` use, or None if it has no value function."""
    return _get_analyzer(game).evaluator


def has_win_probabilities(game: Game) -> bool:
    """Return whether `game` supports `estimate_win_probabilities` and `review_game`."""
    if isinstance(game, MonteCarlo):
        return has_turn_evaluation(game)
    return get_evaluator(game) is not None


def has_turn_evaluation(game: Game) -> bool:
    """Return whether `game` supports `evaluate_turn` and `find_broken_rule`, as training needs."""
    return isinstance(game, MonteCarlo) and game.has_consolidation and game.can_lose


def estimate_win_probabilities(
    game: Game,
    position: Position,
    on_progress: Callable[[WinProbabilities], object] | None = None,
    *,
    includes_moves: bool = True,
) -> Task[WinProbabilities]:
    """Estimate win probabilities from the visible cards. The hint's move has the highest.

    In Monte Carlo, `on_progress` receives provisional estimates, unless the stock order is known
    or no move is legal. In other games `includes_moves=False` saves a search for each move, and
    leaves `by_move` empty. Raise `ValueError` unless `has_win_probabilities(game)`.
    """
    if not has_turn_evaluation(game):
        evaluator = _create_position_evaluator(game)
        return (
            yield from evaluator.estimate_win_probabilities(
                _mask_stock(position), includes_moves=includes_moves
            )
        )
    return (
        yield from _get_monte_carlo_analyzer(game).estimate_win_probabilities(
            _mask_stock(position), on_progress
        )
    )


def evaluate_turn(game: Game, position: Position, moves: Sequence[Move]) -> Task[TurnEvaluation]:
    """Evaluate the turn that starts at `position`, exactly as `review_game` does.

    `moves` are its discards in any order, and then `DEAL` if it is finished. Raise `ValueError`
    unless `has_turn_evaluation(game)`.
    """
    return _get_monte_carlo_analyzer(game).evaluate_turn(_mask_stock(position), moves)


def review_game(game: Game, positions: Sequence[Position], moves: Sequence[Move]) -> GameReview:
    """Return a review, not yet evaluated, of a game in which `moves[i]` follows `positions[i]`.

    Raise `ValueError` unless `has_win_probabilities(game)`.
    """
    from montecarlo.analysis.masking import MaskedHistory

    positions = tuple(positions)
    masked_positions = MaskedHistory(
        cache(lambda index: _mask_stock(positions[index])), range(len(positions))
    )
    if has_turn_evaluation(game):
        return _get_monte_carlo_analyzer(game).review_game(masked_positions, moves)

    from montecarlo.analysis.review.move_review import MoveReview

    return MoveReview(
        _create_position_evaluator(game),
        lambda index: prepare_hint(game, positions[index], positions[:index]),
        masked_positions,
        moves,
    )


def find_broken_rule(game: Game, position: Position, turn: TurnEvaluation) -> Rule | None:
    """Return the lessons' rule that `turn` from `position` breaks, or None.

    Raise `ValueError` unless `has_turn_evaluation(game)`.
    """
    return _get_monte_carlo_analyzer(game).find_broken_rule(_mask_stock(position), turn)


def is_stuck(game: Game, position: Position) -> Task[bool]:
    """Return whether the game is proved lost and no useful move is left."""
    return (yield from _get_analyzer(game).is_stuck(position.mask_unseen_cards()))


def solve_position(game: Game, position: Position, node_limit: int | None = None) -> Task[Solution]:
    """Search for a win, using the hidden cards too.

    The search stops after `node_limit` positions, by default `Analyzer.node_limit`.
    """
    analyzer = _get_analyzer(game)
    return (
        yield from analyzer.solve_position(
            position, analyzer.node_limit if node_limit is None else node_limit
        )
    )


def get_long_node_limit(game: Game) -> int:
    """Return the node limit for searching longer, after the default has decided nothing."""
    return _get_analyzer(game).long_node_limit


def analyze_loss(
    game: Game, positions: Sequence[Position], node_limit: int | None = None
) -> Task[LossAnalysis]:
    """Find the move that lost the game, and a winning line from the position before it.

    All searches together stop after `node_limit` positions, by default `Analyzer.loss_node_limit`.
    """
    analyzer = _get_analyzer(game)
    result = yield from analyzer.analyze_loss(
        positions, analyzer.loss_node_limit if node_limit is None else node_limit
    )
    if (index := result.losing_move_index) is None:
        return result
    move = yield from find_hint_move(game, positions[index], positions[:index])
    is_unlucky = (
        move is not None and apply_move(game, positions[index], move) == positions[index + 1]
    )
    return result._replace(is_unlucky=is_unlucky)


def find_finishing_line(game: Game, position: Position) -> Task[tuple[Move, ...]]:
    """Return the remaining moves of a Monte Carlo game, if taking all pairs wins in every order.

    The result is empty otherwise, and for other games, which use `Game.find_finishing_move`.
    """
    return (yield from _get_analyzer(game).find_finishing_line(position))


def has_grades(game: Game) -> bool:
    """Return whether `grade_deal` grades the deals of `game`."""
    return _get_analyzer(game).has_grades


def grade_deal(game: Game, deal: Deal) -> Task[Difficulty | None]:
    """Return EASY, MEDIUM or HARD, or None if `game` has no grades or no win is found.

    A table that was typed in mid-game has no grade.
    """
    return None if deal.start else (yield from _get_analyzer(game).grade_deal(deal))


def describe_difficulties(game: Game) -> dict[Difficulty, str]:
    """Return a one-line description of each difficulty that `game` offers."""
    return _get_analyzer(game).describe_difficulties()


def has_fast_deals(game: Game) -> bool:
    """Return whether `generate_deal` is fast enough that its deals need no prefetching."""
    return _get_analyzer(game).has_fast_deals


def generate_deal(game: Game, difficulty: Difficulty, rng: Random) -> Task[Deal]:
    return (yield from _get_analyzer(game).generate_deal(difficulty, rng))


def generate_daily_deal(game: Game, day: date) -> Task[Deal]:
    """Return the deal for `day`, from the precomputed list or else seeded by game id and date."""
    from montecarlo.analysis.precomputed_deals import load_precomputed_deals

    if deal_numbers := load_precomputed_deals(game).daily:
        return game.make_numbered_deal(deal_numbers[day.toordinal() % len(deal_numbers)])
    return (yield from _get_analyzer(game).generate_daily_deal(Random(f"{game.id} {day:%Y-%m-%d}")))


def iter_spare_deals(game: Game, difficulty: Difficulty, rng: Random) -> Iterator[Deal]:
    """Return precomputed deals in random order. There are none where the search is fast."""
    from montecarlo.analysis.precomputed_deals import load_graded_deals, load_precomputed_deals

    numbers = (
        load_precomputed_deals(game).spare
        if difficulty is Difficulty.WINNABLE
        else load_graded_deals(game).get(difficulty, ())
    )
    return map(game.make_numbered_deal, shuffle_items(numbers, rng))


@cache
def _get_analyzer(game: Game) -> Analyzer:
    if isinstance(game, SimpleMonteCarlo):
        from montecarlo.analysis.games.monte_carlo.variants.simple import SimpleAnalyzer

        return SimpleAnalyzer(game)
    if isinstance(game, MonteCarlo):
        from montecarlo.analysis.games.monte_carlo import MonteCarloAnalyzer

        return MonteCarloAnalyzer(game)

    from montecarlo.analysis.registry import create_analyzer

    return create_analyzer(game)


def _mask_stock(position: Position) -> MaskedPosition:
    """Mask `position` without renumbering dealt cards, so two-deck results name the real ones."""
    return position.mask_unseen_cards(is_deal_visible=True)


def _get_monte_carlo_analyzer(game: Game) -> MonteCarloAnalyzer:
    if not has_turn_evaluation(game):
        raise ValueError(f"{game.id} has no turn evaluation")
    return cast("MonteCarloAnalyzer", _get_analyzer(game))


def _create_position_evaluator(game: Game) -> PositionEvaluator:
    from montecarlo.analysis.review.position_evaluator import PositionEvaluator

    if not (evaluator := get_evaluator(game)):
        raise ValueError(f"{game.id} has no win probability estimator")
    return PositionEvaluator(game, evaluator)


@cache
def _get_masker(game: Game) -> PositionMasker:
    from montecarlo.analysis.masking import PositionMasker

    return PositionMasker()
