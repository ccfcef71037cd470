"""Measures game reviews and explanations: their CPU time, their findings and their truth."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from statistics import fmean
from time import process_time

from montecarlo.analysis import (
    Cause,
    GameReview,
    MoveQuality,
    TurnEvaluation,
    find_hint_move,
    run_to_completion,
)
from montecarlo.analysis.games.monte_carlo import MonteCarloAnalyzer
from montecarlo.cli.output import format_rate
from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import MonteCarlo
from tools.data.solver import explanation_checks
from tools.data.solver.timing import Stopwatch, format_distribution

type Policy = Callable[[Session], Move | None]


def choose_greedy_move(session: Session) -> Move | None:
    """Return the first available pair, else the consolidation, else None."""
    return next(iter(session.get_legal_moves()), None)


def choose_hinted_move(session: Session) -> Move | None:
    return run_to_completion(find_hint_move(session.game, session.position))


def play_game(game: MonteCarlo, deal_number: int, policy: Policy) -> Session:
    session = Session(game, game.make_numbered_deal(deal_number))
    while (move := policy(session)) is not None:
        session.play_move(move)
    return session


def measure_reviews(game: MonteCarlo, deals: range) -> None:
    """Measure review time, accuracy and causes: greedy games, and a fifth as many hinted."""
    for policy_name, policy, deal_numbers in (
        ("hasty", choose_greedy_move, deals),
        ("coach", choose_hinted_move, deals[::5]),
    ):
        total_times, worst_turn_times, accuracies = [], [], []
        turn_times: list[float] = []
        evaluations: list[TurnEvaluation] = []
        for deal_number in deal_numbers:
            session = play_game(game, deal_number, policy)
            review, total_seconds, worst_turn_seconds = _measure_review(game, session)
            total_times.append(total_seconds)
            worst_turn_times += [worst_turn_seconds] * (review.worst_turn_index is not None)
            if deal_number in deals[::5]:
                turn_times += _measure_turns(game, session, review.boundaries)
            accuracies.append(review.get_summary().accuracy)
            evaluations += filter(None, review.turns)
            for start, turn in zip(review.boundaries, filter(None, review.turns), strict=False):
                explanation_checks.check_turn(game, session.positions[start], turn)
        print(f"  {policy_name}, {len(deal_numbers)} games: accuracy {fmean(accuracies):.0%}")
        print(
            f"    whole game {format_distribution(total_times)}\n    worst mistake "
            f"{format_distribution(worst_turn_times or [0])}"
        )
        print(f"    one turn {format_distribution(turn_times)}")
        print("   ", _format_counts(Counter(evaluation.quality for evaluation in evaluations)))
        blunders = [
            evaluation.reason
            for evaluation in evaluations
            if evaluation.quality is MoveQuality.BLUNDER
        ]
        if causes := Counter(reason.cause for reason in blunders if reason):
            specific_cause_count = causes.total() - causes[Cause.CHANCES]
            print(
                "    blunders with a cause "
                f"{format_rate(specific_cause_count, causes.total())}: {_format_counts(causes)}"
            )


def _measure_turns(game: MonteCarlo, session: Session, boundaries: list[int]) -> Iterator[float]:
    """Yield the seconds that guided play needs for each turn, with cold caches."""
    for start, end in pairwise(boundaries):
        analyzer, start_time = _make_cold_analyzer(game), process_time()
        masked = session.positions[start].mask_unseen_cards(is_deal_visible=True)
        run_to_completion(analyzer.evaluate_turn(masked, session.moves[start:end]))
        yield process_time() - start_time


def _measure_review(game: MonteCarlo, session: Session) -> tuple[GameReview, float, float]:
    """Review with cold caches. Return (review, total seconds, seconds to the final worst turn)."""
    positions = [position.mask_unseen_cards(is_deal_visible=True) for position in session.positions]
    review = MonteCarloAnalyzer(game).review_game(positions, session.moves)
    start, worst, version, worst_turn_seconds = process_time(), None, 0, 0.0
    for _ in review.evaluate_turns():
        if review.version != version:
            version = review.version
            if review.worst_turn_index != worst:
                worst, worst_turn_seconds = review.worst_turn_index, process_time() - start
    total_seconds = process_time() - start
    return (
        review,
        total_seconds,
        worst_turn_seconds if review.worst_turn_index == worst else total_seconds,
    )


def check_hint_explanations(game: MonteCarlo, deals: range) -> None:
    """Verify every hint's explanation, in games where a third of the moves are random."""
    checker = explanation_checks.HintChecker(game)
    for deal_number in deals:
        session, rng = Session(game, game.make_numbered_deal(deal_number)), Random(deal_number)
        while (move := checker.check_hint(session.position)) is not None:
            session.play_move(
                rng.choice(session.get_legal_moves()) if rng.random() < 1 / 3 else move
            )
    no_alternative_count = checker.cause_counts.pop(None, 0)
    print(
        f"  {checker.cause_counts.total()} comparisons, all true: "
        f"{_format_counts(checker.cause_counts)}"
    )
    print(
        f"  {no_alternative_count} other hints; the longest has "
        f"{len(checker.longest_explanation)} characters"
    )


def measure_cold_latency(game: MonteCarlo, deals: range) -> None:
    """Measure the time to a hint and to the first and final win probability, with cold caches."""
    hint_stopwatch, final_stopwatch, first_estimate_times = Stopwatch(), Stopwatch(), list[float]()
    for deal_number in deals:
        session = play_game(
            game, deal_number, choose_hinted_move if deal_number % 2 else choose_greedy_move
        )
        for position in session.positions[deal_number % 5 : -1 : 5]:
            hint_stopwatch.run_task(
                _make_cold_analyzer(game).find_hint(
                    position.mask_unseen_cards(is_deal_visible=True), ()
                )
            )
            analyzer, report_times = _make_cold_analyzer(game), list[float]()
            start = process_time()
            final_stopwatch.run_task(
                analyzer.estimate_win_probabilities(
                    position.mask_unseen_cards(is_deal_visible=True),
                    _make_timestamp_callback(report_times),
                )
            )
            first_estimate_times.append(next(iter(report_times), process_time()) - start)
    print(
        f"  {len(first_estimate_times)} tables\n  hint {hint_stopwatch}\n  first "
        f"{format_distribution(first_estimate_times)}\n  settled {final_stopwatch}"
    )


def _make_timestamp_callback(timestamps: list[float]) -> Callable[[object], None]:
    return lambda _: timestamps.append(process_time())


def _make_cold_analyzer(game: MonteCarlo) -> MonteCarloAnalyzer:
    """Return an analyzer with its search model built and no cached results."""
    analyzer = MonteCarloAnalyzer(game)
    run_to_completion(analyzer.solve_position(game.deal_cards(game.deck), 0))
    return analyzer


def _format_counts(counts: Counter[MoveQuality] | Counter[Cause] | Counter[Cause | None]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())
