"""Check the self-playing games' win rates: `python -m tools.stress.win_rate_oracles`.

No choice affects these games, so correct rules must reproduce the known rates.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from math import inf, sqrt
from typing import NamedTuple


class Oracle(NamedTuple):
    """A known win rate, and the size of its independent simulation (infinite if it is exact)."""

    rate: float
    sample_size: float = inf

    def compute_z_score(self, win_count: int, deal_count: int) -> float:
        """Return the signed deviation of the observed rate from `rate`, in standard errors."""
        variance = self.rate * (1 - self.rate) * (1 / deal_count + 1 / self.sample_size)
        return (win_count / deal_count - self.rate) / sqrt(variance)

    def is_consistent(self, win_count: int, deal_count: int) -> bool:
        return abs(self.compute_z_score(win_count, deal_count)) <= 4


ORACLES = {
    "clock": Oracle(1 / 13),
    "clock-face/first-card": Oracle(0.7608, 1e6),
    "clock-face/chosen-suit": Oracle(0.7272, 1e6),
    "clock-face/strict-order": Oracle((23 / 24) ** 12),
    "clock-face/dial": Oracle(0.0360, 1e6),
    "clock-fan/with-kings": Oracle(0.8505, 1e6),
    "clock-fan/no-kings": Oracle(0.2689, 1e6),
    "coco": Oracle(0.27690),
    "medici": Oracle(0.00772, 4e6),
    "two-by-two/pairs": Oracle(0.05509),
    "two-by-two/cover-all": Oracle(0.0857, 4e6),
    "hit-or-miss": Oracle(0.0271, 5e5),
    "prisoner/two-rows": Oracle(0.0145, 1e6),
    "prisoner/one-row": Oracle(0.3487, 1e6),
    "labyrinth": Oracle(0.0183, 5e5),
}


def count_autoplay_wins(game: str, deal_count: int, *options: str) -> int:
    """Return how many of deals 1 to `deal_count` `montecarlo autoplay` wins."""
    arguments = ["autoplay", "--game", game, "--deals", f"1-{deal_count}", "--json", *options]
    command = [sys.executable, "-m", "montecarlo", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        win_count = sum(json.loads(line)["outcome"] == "won" for line in process.stdout)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return win_count


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=ORACLES, metavar="ID")
    parser.add_argument("--deals", type=int, default=100_000, help="how many for each game")
    parser.add_argument("--jobs", help="how many cores to use")
    options = parser.parse_args()
    jobs = ["--jobs", options.jobs] if options.jobs else []
    status = 0
    for game in options.game or ORACLES:
        oracle, win_count = ORACLES[game], count_autoplay_wins(game, options.deals, *jobs)
        is_consistent = oracle.is_consistent(win_count, options.deals)
        rates_text = f"{win_count / options.deals:.3%} against {oracle.rate:.3%}"
        deviation_text = f"{oracle.compute_z_score(win_count, options.deals):+.1f} standard errors"
        print(
            f"{game}: {rates_text}, {deviation_text}: {'agrees' if is_consistent else 'DISAGREES'}",
            flush=True,
        )
        status |= not is_consistent
    return status


if __name__ == "__main__":
    raise SystemExit(main())
