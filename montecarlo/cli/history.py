"""`montecarlo history`: lists the stored results."""

import json
import sqlite3
from argparse import ArgumentParser, Namespace
from contextlib import closing

from montecarlo.cli.inputs import parse_game_argument, print_error
from montecarlo.storage.attempts import Ending
from montecarlo.storage.files import get_data_directory
from montecarlo.storage.integrity import NewerFormatError, describe_error
from montecarlo.storage.recovery import read_snapshot
from montecarlo.storage.statistics import Result, iter_all_results


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=parse_game_argument, metavar="ID", help="only this game's results"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per game")


def run_command(options: Namespace) -> int:
    directory = get_data_directory()
    try:
        snapshot = read_snapshot(directory)
    except (NewerFormatError, OSError, sqlite3.Error) as error:
        print_error(OSError(f"cannot read {directory}: {describe_error(error)}"))
        return 1
    if snapshot.defect:
        print_error(OSError(f"{snapshot.defect} {snapshot.outcome}"))
    with closing(snapshot.database):
        for result in iter_all_results(snapshot.database, options.game and options.game.id):
            print(_format_json(result) if options.json else _format_line(result))
    return 0


def _format_json(result: Result) -> str:
    return json.dumps(
        {
            **{name: value for name, value in result._asdict().items() if name != "attempt_id"},
            "grade": result.grade or None,
            "deal": result.deal and str(result.deal),
            "finished": result.finished.astimezone().isoformat(timespec="seconds"),
            "daily": result.daily and result.daily.isoformat(),
        }
    )


def _format_line(result: Result) -> str:
    conditions = {
        result.ending.value: True,
        "unaided": result.unaided and result.ending is Ending.WON,
        f"score {result.score}": True,
        f"{result.seconds or 0:.0f} s": result.seconds is not None,
        f"daily deal of {result.daily}": result.daily,
        "the coach moved": result.coached,
        "not counted": not result.counted,
    }
    deal = f"deal {result.deal}" if result.deal else "given cards"
    details = ", ".join(text for text, applies in conditions.items() if applies)
    return f"{result.finished:%Y-%m-%d %H:%M} {result.game}, {deal}: {details}"
