"""Common arguments and the parallel batch runner of the subcommands that analyze games."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import lru_cache, partial
from typing import NamedTuple

from montecarlo.cli.inputs import (
    EXIT_BAD_INPUT,
    choose_game_for_deal,
    load_record_file,
    parse_deal_argument,
    parse_game_argument,
    parse_language_argument,
    print_error,
)
from montecarlo.cli.output import format_heading, format_json_line
from montecarlo.cli.parallel import map_in_batches
from montecarlo.engine.deals import Deal, MicrosoftNumber
from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.i18n import ENGLISH, use_language

# Returns (result label, report text) for a session. It is sent to workers, so it must be picklable.
type Reporter = Callable[[Session], tuple[str, str]]
type _Batch = list[tuple[str, str]]


class _GameTask(NamedTuple):
    """A game in a form that is cheap to pickle. The worker shuffles a numbered `deal` itself."""

    game_id: str
    deal: Deal | int
    moves: tuple[Move, ...] = ()


def add_arguments(parser: ArgumentParser, *, allows_deals: bool = True) -> None:
    nargs = "*" if allows_deals else "+"
    parser.add_argument("files", nargs=nargs, metavar="FILE", help="a record; - is standard input")
    if allows_deals:
        parser.add_argument(
            "--deals", type=_parse_deal_bounds, metavar="A-B", help="a deal, or a range"
        )
        parser.add_argument(
            "--game", type=parse_game_argument, metavar="ID", help="the game to deal"
        )
    parser.add_argument(
        "--jobs", type=parse_positive_int, metavar="N", help="processes (default: all cores)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per game")
    parser.set_defaults(refuse=parser.error, deals=None, game=None, language=ENGLISH)


def add_language_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=parse_language_argument,
        default=ENGLISH,
        metavar="CODE",
        help="the language of the sentences (default: English)",
    )


def parse_positive_int(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18 and int(text)):
        raise ArgumentTypeError("expected a whole number from 1 up")
    return int(text)


def run_batch(
    options: Namespace,
    reporter: Reporter,
    format_summary: Callable[[Counter[str]], str],
    explain_unsupported: Callable[[Game], str | None] = lambda _: None,
) -> int:
    """Print each game's report and then a summary. Return the exit status."""
    status, result_counts = print_reports(options, reporter, explain_unsupported)
    if result_counts:
        print(format_summary(result_counts), file=sys.stderr if options.json else sys.stdout)
    return status


def print_reports(
    options: Namespace,
    reporter: Reporter,
    explain_unsupported: Callable[[Game], str | None] = lambda _: None,
) -> tuple[int, Counter[str]]:
    """Print a report for each game, and return (exit status, count of each result label).

    A game for which `explain_unsupported` returns a reason is rejected as bad input.
    """
    if bool(options.files) == bool(options.deals):
        options.refuse("give either FILE or --deals")
    status = 0
    tasks: Iterable[_GameTask]
    if deals := options.deals:
        first_deal, last_deal = deals
        game = choose_game_for_deal(first_deal, options.game, options.refuse)
        if reason := explain_unsupported(game):
            options.refuse(reason)
        game_count = last_deal - first_deal + 1
        tasks = (
            _GameTask(game.id, type(first_deal)(number))
            for number in range(first_deal, last_deal + 1)
        )
    else:
        tasks = []
        for name in options.files:
            try:
                session = load_record_file(name, options.game)
                if reason := explain_unsupported(session.game):
                    raise RecordError(f"{name}: {reason}")
                tasks.append(_GameTask(session.game.id, session.deal, tuple(session.played_moves)))
            except RecordError as error:
                print_error(error)
                status = EXIT_BAD_INPUT
        game_count = len(tasks)
    cpu_count = os.process_cpu_count() or 1
    # Many more processes than CPUs only waste memory, and Windows allows about sixty.
    process_count = min(options.jobs or cpu_count, 60 if sys.platform == "win32" else 8 * cpu_count)
    result_counts: Counter[str] = Counter()
    run_reporter = partial(_run_reporter, reporter, options.language)
    with closing(map_in_batches(run_reporter, tasks, process_count)) as batches:
        for batch in _iter_with_progress(batches, game_count):
            result_counts.update(result for result, _ in batch)
            print("\n".join(line for _, line in batch), flush=True)
    return status, result_counts


def parse_deal_range(text: str) -> range:
    first_deal, last_deal = _parse_deal_bounds(text)
    return range(first_deal, last_deal + 1)


def _parse_deal_bounds(text: str) -> tuple[int, int]:
    """Return the first and last deal of "A-B" or "A". In "ms1-1000", both are Microsoft numbers."""
    start, dash, end = text.replace("–", "-").partition("-")
    # "2,000" is unambiguous, but "100,200" could be a list.
    if re.search(r"\d[,\s]+[1-9]", text):
        raise ArgumentTypeError("give one deal or one range, such as 100-200, without commas")
    first_deal, last_deal = parse_deal_argument(start), parse_deal_argument(end if dash else start)
    if isinstance(first_deal, MicrosoftNumber):
        last_deal = parse_deal_argument(f"ms{int(last_deal)}")
    elif isinstance(last_deal, MicrosoftNumber):
        raise ArgumentTypeError(f"a range has one kind of number; try ms{first_deal}-{last_deal}")
    if last_deal < first_deal:
        raise ArgumentTypeError(f"the range runs backwards; try {last_deal}-{first_deal}")
    return first_deal, last_deal


def _run_reporter(reporter: Reporter, language: str, task: _GameTask) -> tuple[str, str]:
    game = GAMES[task.game_id]
    deal = game.make_numbered_deal(task.deal) if isinstance(task.deal, int) else task.deal
    session = Session(game, deal)
    for move in task.moves:
        session.play_move(move)
    with use_language(language):
        return reporter(session)


def format_result(
    session: Session, moves: Iterable[Move], label: str, as_json: bool, **json_fields: object
) -> str:
    """Return one line in which `moves` follow `json_fields` (JSON) or `label` (text)."""
    move_names = list(map(_format_move, moves))
    if as_json:
        return format_json_line(session, **json_fields, moves=move_names)
    return f"{format_heading(session)}: {label}" + f": {' '.join(move_names)}" * bool(move_names)


_format_move = lru_cache(maxsize=4096)(Move.__str__)


def _iter_with_progress(batches: Iterator[_Batch], total: int) -> Iterator[_Batch]:
    """Yield `batches`, and show a progress bar on stderr if that is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from batches
        return

    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would be running when the workers are forked.
    is_stdout_terminal = sys.stdout.isatty()
    with tqdm(total=total, unit=" games", leave=False, miniters=1, dynamic_ncols=True) as bar:
        for batch in batches:
            with tqdm.external_write_mode() if is_stdout_terminal else nullcontext():
                yield batch
            bar.update(len(batch))
