"""Generate and verify puzzles and lesson positions: `python -m tools.data.puzzles --help`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable

from montecarlo.cli.batch import parse_deal_range
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training import MoveResult, Theme, iter_puzzle_entries, iter_rated_entries
from montecarlo.training.exercise import pack_session
from montecarlo.training.puzzles import PUZZLES_PATH, PuzzleEntry
from tools.data.puzzles.blind_policies import BLIND_POLICIES, find_solving_policy, play_policy
from tools.data.puzzles.lessons import find_lesson_positions, find_stock_lesson_positions
from tools.data.puzzles.positions import find_greedy_mistake_theme
from tools.data.puzzles.ratings import estimate_rating
from tools.data.puzzles.selection import select_puzzles
from tools.data.puzzles.verification import find_errors

_LESSON_DEALS = range(7_000_001, 7_006_001)


def add_puzzles(options: Namespace) -> int:
    """Append the puzzles found in a range of deals."""
    entries = select_puzzles(
        list(iter_puzzle_entries()), options.deals, options.quota, with_stock=options.stock
    )
    with PUZZLES_PATH.open("a", encoding="utf-8", buffering=1) as file:
        file.writelines(entry.format_line() for entry in entries)
    return 0


def update_ratings(options: Namespace) -> int:
    """Recompute every puzzle's rating, keeping its number."""
    _write_entries(
        entry._replace(rating=estimate_rating(entry.create_exercise().create_session().position))
        for entry in iter_puzzle_entries()
    )
    return 0


def mark_rated_puzzles(options: Namespace) -> int:
    """Rate only the puzzles that no blind policy solves, each under the theme of its trap."""

    def mark_entry(entry: PuzzleEntry) -> PuzzleEntry:
        if find_solving_policy(exercise := entry.create_exercise()):
            return entry._replace(is_rated=False)
        theme = find_greedy_mistake_theme(exercise.create_session().position)
        return entry._replace(theme=theme or entry.theme, is_rated=True)

    _write_entries(map(mark_entry, iter_puzzle_entries()))
    return 0


def print_blind_results(options: Namespace) -> int:
    """Count the rated puzzles, and those that each blind policy solves by the real grading."""
    counts: Counter[tuple[str, bool]] = Counter()
    for entry in iter_rated_entries():
        exercise = entry.create_exercise()
        names = [
            f"solved by {name}"
            for name, policy in BLIND_POLICIES.items()
            if play_policy(exercise, policy)[1].result is MoveResult.SOLVED
        ]
        rows = ["rated", entry.theme, *names, *["solved by any"] * bool(names)]
        counts.update((row, entry.is_endgame) for row in rows)
    print(f"{'':26}{'endgames':>10}{'with a stock':>14}")
    for row in ("rated", *Theme, *(f"solved by {name}" for name in (*BLIND_POLICIES, "any"))):
        print(f"{row:26}{counts[row, True]:10}{counts[row, False]:14}")
    return 0


def verify_puzzles(options: Namespace) -> int:
    """Play a correct and an incorrect line of every rated puzzle through the real rules."""
    checked_count = failed_count = 0
    for entry in iter_rated_entries():
        errors = list(find_errors(entry.create_exercise()))
        for error in errors:
            print(f"puzzle {entry.number}: {error}", flush=True)
        checked_count, failed_count = checked_count + 1, failed_count + bool(errors)
    print(f"{checked_count} puzzles checked, {failed_count} with errors")
    return int(failed_count > 0)


def print_lesson_positions(options: Namespace) -> int:
    """Print the simplest positions for each lesson."""
    find_positions = find_stock_lesson_positions if options.stock else find_lesson_positions
    for theme, round_start in find_positions(_LESSON_DEALS):
        session = round_start.build_session()
        cards = " ".join(str(card) for card in STANDARD.get_grid(session.position) if card)
        print(f"{theme:11}{cards}  {pack_session(session)}", flush=True)
    return 0


def _write_entries(entries: Iterable[PuzzleEntry]) -> None:
    PUZZLES_PATH.write_text("".join(entry.format_line() for entry in entries), "utf-8")


def main() -> int:
    parser = ArgumentParser("python -m tools.data.puzzles")
    commands = parser.add_subparsers(required=True)
    for name, command in (
        ("add", add_puzzles),
        ("rate", update_ratings),
        ("mark", mark_rated_puzzles),
        ("blind", print_blind_results),
        ("verify", verify_puzzles),
        ("lessons", print_lesson_positions),
    ):
        commands.add_parser(name, help=command.__doc__).set_defaults(run=command)
    commands.choices["add"].add_argument("deals", type=parse_deal_range, metavar="A-B")
    commands.choices["add"].add_argument("--quota", type=int, default=30, help="of each kind")
    for name in ("add", "lessons"):
        commands.choices[name].add_argument("--stock", action="store_true", help="not endgames")
    options = parser.parse_args()
    status: int = options.run(options)
    return status


if __name__ == "__main__":
    sys.exit(main())
