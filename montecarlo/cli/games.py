"""`montecarlo games`: lists the game ids."""

import json
from argparse import ArgumentParser, Namespace
from itertools import chain

from montecarlo.games import GAMES
from montecarlo.games.search import find_games


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--search", metavar="TEXT", help="only the games that this name finds, in any language"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per game")


def run_command(options: Namespace) -> int:
    width = max(map(len, GAMES))
    games = GAMES.values() if options.search is None else chain(*find_games(options.search))
    for game in games:
        if options.json:
            print(
                json.dumps({"game": game.id, "name": str(game.name), "summary": str(game.summary)})
            )
        else:
            print(f"{game.id:{width}}  {game.summary}")
    return 0
