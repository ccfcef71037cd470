"""`montecarlo puzzles`: lists the puzzles."""

from argparse import ArgumentParser, Namespace

from montecarlo.cli.output import format_json_line
from montecarlo.records.format import format_record
from montecarlo.training import iter_puzzle_entries


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per puzzle")


def run_command(options: Namespace) -> int:
    for entry in iter_puzzle_entries():
        number, theme, rating, is_rated, _ = entry
        if options.json:
            session = entry.create_exercise().create_session()
            fields = {"number": number, "theme": theme, "rating": rating, "rated": is_rated}
            print(format_json_line(session, **fields, record=format_record(session)))
        else:
            print(f"{number:<6}{theme:11}{'rated' if is_rated else 'unrated':8}{rating}")
    return 0
