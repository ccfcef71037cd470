"""Argument types and record loading that several subcommands share."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from montecarlo.engine.deals import MicrosoftNumber, parse_deal_number
from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.i18n import LANGUAGES
from montecarlo.records.format import make_deal_from_number
from montecarlo.records.game_lookup import GameLookup
from montecarlo.records.lenient_parser import FREECELL_ID, load_record
from montecarlo.storage.files import describe_open_error

EXIT_BAD_INPUT = 2
_WILDCARDS = {"*", "?"}


def parse_game_argument(text: str) -> Game:
    """Argparse type: return the game that `text` names."""
    try:
        return GameLookup(GAMES).get_game(text)
    except RecordError as error:
        raise ArgumentTypeError(str(error)) from None


def parse_deal_argument(text: str) -> int:
    """Argparse type: return the deal number in `text`."""
    try:
        return parse_deal_number(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def choose_game_for_deal(
    number: int, requested_game: Game | None, on_error: Callable[[str], object]
) -> Game:
    """Return `requested_game`, or else FreeCell for a Microsoft `number`, or else the default.

    Call `on_error` with a message if the game has no such Microsoft deal.
    """
    if not isinstance(number, MicrosoftNumber):
        return requested_game or DEFAULT_GAME
    game = requested_game or GAMES[FREECELL_ID]
    try:
        make_deal_from_number(number, game)
    except ValueError as error:
        on_error(str(error))
    return game


def expand_wildcards(pattern: str) -> list[str]:
    """Return the paths that match `pattern`, or else `[pattern]`. Windows shells do not glob."""
    if not _WILDCARDS & set(pattern) or os.path.lexists(pattern):
        return [pattern]
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207 (it may be absolute)


def load_record_file(name: str, game: Game | None = None) -> Session:
    """Load the record in file `name`, or in standard input for "-".

    Raise `RecordError` if it is unreadable or invalid, or if `game` is given and differs.
    """
    if name == "-" and sys.stdin is None:
        raise RecordError("-: standard input is closed")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            session = load_record(file, GAMES, game or DEFAULT_GAME, is_game_requested=bool(game))
    except OSError as error:
        raise RecordError(f"{name}: {describe_open_error(Path(name), error)}") from None
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None
    if game and session.game != game:
        raise RecordError(f"{name}: this is a record of {session.game.id}, not {game.id}")
    return session


def print_error(error: Exception) -> None:
    print(f"montecarlo: {error}", file=sys.stderr)


def parse_language_argument(text: str) -> str:
    """Return the key of `LANGUAGES` that `text` names, in any case and with "-" or "_"."""
    for language in LANGUAGES:
        if language.lower() == text.lower().replace("-", "_"):
            return language
    raise ArgumentTypeError(f"there is no language {text!r}; choose from {', '.join(LANGUAGES)}")
