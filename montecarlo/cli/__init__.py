"""The command line. It needs no display and never imports pygame."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from montecarlo import __version__
from montecarlo.cli.inputs import (
    EXIT_BAD_INPUT,
    choose_game_for_deal,
    expand_wildcards,
    load_record_file,
    parse_deal_argument,
    parse_game_argument,
    parse_language_argument,
    print_error,
)
from montecarlo.cli.streams import handle_output_errors, require_streams
from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session
from montecarlo.i18n import ENGLISH, use_language
from montecarlo.storage.files import EXPORT_SUFFIX

# Each key names a module of this package that defines `add_arguments(parser)` and
# `run_command(options)`.
COMMANDS = {
    "replay": "play each record and print the table it reaches",
    "solve": "say whether each game can be won, and how",
    "grade": "say whether each deal is easy, medium or hard",
    "hint": "give the window's hint for each last position",
    "autoplay": "follow the coach's hints to the end of each game",
    "odds": "give the chance of winning, and the chance after each move",
    "review": "judge every move by the chance that it gave away",
    "history": "list the results of the games that you have played",
    "puzzles": "list the puzzles",
    "games": "list the game ids",
    "languages": "list the language codes",
    "menu": "add the game to the Start menu or the applications menu, or remove it",
}
_EXIT_INTERRUPTED = 130


def run_subcommand(arguments: list[str]) -> int:
    """Run the subcommand named by `arguments[0]`, and return its exit status."""
    name, *command_arguments = arguments
    command = import_module(f"{__name__}.{name}")
    parser = ArgumentParser(f"montecarlo {name}", description=COMMANDS[name].capitalize() + ".")
    command.add_arguments(parser)
    try:
        with handle_output_errors():
            require_streams()
            options = parser.parse_intermixed_args(command_arguments)
            if "files" in options:
                options.files = [
                    match for name in options.files for match in expand_wildcards(name)
                ]
            status: int = command.run_command(options)
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    return status


def _parse_puzzle_number(text: str) -> int:
    from montecarlo.training import parse_puzzle_number

    try:
        return parse_puzzle_number(text).number or 0
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


class LaunchArguments(NamedTuple):
    target: Session | Game | Path | int | None  # An int is a puzzle. None resumes the last game.
    language: str  # "" without `--language`.


def parse_launch_arguments(arguments: list[str]) -> LaunchArguments:
    """Parse the window's `arguments`. Exit with status 2 if they or their record are invalid."""
    parser = ArgumentParser(
        "montecarlo",
        description="Monte Carlo Solitaire. With no arguments, resume the last game.",
        epilog="commands:\n"
        + "\n".join(f"  {name:10}{description}" for name, description in COMMANDS.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a game record to open")
    parser.add_argument("--game", type=parse_game_argument, metavar="ID", help="the game to play")
    parser.add_argument("--deal", type=parse_deal_argument, metavar="N", help="the deal to play")
    parser.add_argument(
        "--puzzle", type=_parse_puzzle_number, metavar="N", help="the puzzle to solve"
    )
    drop_help = "open FILE as if dropped on the window, which then shows any fault in it"
    parser.add_argument("--drop", action="store_true", help=drop_help)
    parser.add_argument(
        "--language",
        type=parse_language_argument,
        metavar="CODE",
        help="the window's language, for this launch only",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    with handle_output_errors():  # For --help and --version.
        options = parser.parse_args(arguments)
    with use_language(options.language or ENGLISH):  # For an error in the record.
        return LaunchArguments(_get_launch_target(options, parser), options.language or "")


def _get_launch_target(
    options: Namespace, parser: ArgumentParser
) -> Session | Game | Path | int | None:
    game: Game | None = options.game
    if options.puzzle:
        if options.file or game or options.deal:
            parser.error("a puzzle has its own game and deal: give --puzzle alone")
        return int(options.puzzle)
    if options.file is None:
        if not options.deal:
            return game
        deal_game = choose_game_for_deal(options.deal, game, parser.error)
        return Session(deal_game, deal_game.make_numbered_deal(options.deal))
    if options.deal:
        parser.error("a record names its own deal: give FILE or --deal, not both")
    if options.drop or options.file.lower().endswith(EXPORT_SUFFIX):
        return Path(options.file)
    try:
        return load_record_file(options.file, game)
    except RecordError as error:
        print_error(error)
        sys.exit(EXIT_BAD_INPUT)
