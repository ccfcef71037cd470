"""Compare the FreeCell solver with fc-solve: `python -m tools.benchmarks.compare_solvers`.

Each deal is given to both in turn. The output has each solver's results and mean CPU time.
"""

import shutil
import subprocess
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Mapping
from os import times
from typing import NamedTuple

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES

_GAME = GAMES["freecell"]
_NODE_LIMIT = 300_000


class TimedResult(NamedTuple):
    solvability: Solvability
    cpu_seconds: float


def solve_in_process(position: Position) -> Solvability:
    return run_to_completion(solve_position(_GAME, position, _NODE_LIMIT)).solvability


def run_fc_solve(position: Position) -> Solvability:
    """Run fc-solve's default search, which prints the same for a loss as at its node limit."""
    piles = zip(_GAME.slots, position.piles, strict=True)
    columns = (pile.cards for slot, pile in piles if slot.role is Role.COLUMN)
    layout = "".join(" ".join(map(str, cards)) + "\n" for cards in columns)
    command = ["fc-solve", "-mi", str(_NODE_LIMIT)]
    process = subprocess.run(command, input=layout, capture_output=True, text=True, check=False)
    return Solvability.WINNABLE if "is solveable" in process.stdout else Solvability.UNKNOWN


def compare_solvers(
    solvers: Mapping[str, Callable[[Position], Solvability]], deal_numbers: range
) -> dict[str, list[TimedResult]]:
    """Return each solver's results, timed with subprocesses. Raise `SystemExit` if two disagree."""
    results: dict[str, list[TimedResult]] = {name: [] for name in solvers}
    for number in deal_numbers:
        position = _GAME.deal_cards(_GAME.make_numbered_deal(number).cards)
        for name, solve_deal in solvers.items():
            start_time = sum(times()[:4])
            results[name].append(TimedResult(solve_deal(position), sum(times()[:4]) - start_time))
        answers = {solver_results[-1].solvability for solver_results in results.values()}
        if {Solvability.WINNABLE, Solvability.UNWINNABLE} <= answers:
            raise SystemExit(f"The solvers disagree about deal {number}")
    return results


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=300_001, help="the first deal")
    parser.add_argument("--deals", type=int, default=1_000, help="the number of deals")
    options = parser.parse_args()
    if not shutil.which("fc-solve"):
        parser.error("fc-solve is not on PATH")
    solvers = {"montecarlo": solve_in_process, "fc-solve": run_fc_solve}
    deal_numbers = range(options.first, options.first + options.deals)
    for name, results in compare_solvers(solvers, deal_numbers).items():
        counts = Counter(str(result.solvability) for result in results)
        milliseconds = 1000 * sum(result.cpu_seconds for result in results) / len(results)
        print(f"{name}: {dict(counts)}, {milliseconds:.1f} ms per deal")


if __name__ == "__main__":
    main()
