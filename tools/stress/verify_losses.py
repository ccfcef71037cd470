"""Check announced losses against the solver: `python -m tools.stress.verify_losses [ID ...]`.

Exits with status 1 if the solver wins a position that a hint or the dead-end notice called lost.
"""

from argparse import ArgumentParser
from collections import Counter
from itertools import count
from time import process_time

from montecarlo.analysis import SearchStatus, is_stuck, run_to_completion, solve_position
from montecarlo.cli.hint import get_hint
from montecarlo.cli.inputs import parse_game_argument
from montecarlo.engine.game import Game, Outcome
from montecarlo.engine.session import Session
from montecarlo.games import GAMES

GAMES_WITH_CHOICES = [game for game in GAMES.values() if not game.is_self_playing]


def verify_game(session: Session) -> Counter[str]:
    """Follow the hints to the end, and solve each announced loss that still has a legal move.

    Return counts of the game's result, and of each `Solvability` that the solver gave.
    """
    game = session.game
    counts = Counter(games=1)
    while session.outcome is Outcome.PLAYING:
        is_announced_dead_end = run_to_completion(is_stuck(game, session.position))
        hint = get_hint(session)
        if is_announced_dead_end or hint.is_proved_loss:
            counts[run_to_completion(solve_position(game, session.position)).solvability.value] += 1
        if hint.move is None:
            counts["gave up"] += hint.status is SearchStatus.INCONCLUSIVE
            break
        session.play_move(hint.move)
    counts["won"] += session.outcome is Outcome.WON
    return counts


def verify_deals(game: Game, first_deal: int, min_games: int, seconds: float) -> Counter[str]:
    """Verify at least `min_games` deals, and more until `seconds` of CPU time are used."""
    deadline = process_time() + seconds
    total: Counter[str] = Counter()
    for number in count(first_deal):
        if total["games"] >= min_games and process_time() >= deadline:
            break
        counts = verify_game(Session(game, game.make_numbered_deal(number)))
        if counts["winnable"]:
            print(f"{game.id}, deal {number}: solve wins a position announced as lost")
        total += counts
    return total


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=parse_game_argument, metavar="ID")
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--deals", type=int, default=5, help="the fewest deals for each game")
    parser.add_argument("--seconds", type=float, default=8, help="the CPU time for each game")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for game in options.games or GAMES_WITH_CHOICES:
        counts = verify_deals(game, options.first, options.deals, options.seconds)
        print(game.id, dict(counts), flush=True)
        total += counts
    print(f"Total, in {process_time():.0f} s of CPU time:", dict(total))
    raise SystemExit(1 if total["winnable"] else 0)


if __name__ == "__main__":
    main()
