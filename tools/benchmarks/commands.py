"""Benchmarks of the command line, on one core and on several."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from montecarlo.engine.game import Game
from montecarlo.engine.position import Move, Position
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.records.format import MAX_MOVES, format_record
from montecarlo.records.lenient_parser import MAX_BYTES
from tools.art.screenshot import play_greedy_session
from tools.benchmarks.end_to_end import read_resident_megabytes
from tools.benchmarks.report import format_milliseconds, measure_seconds, print_heading, print_row

_FIRST_DEAL = 444_000_001


def _measure_command(*command: str | Path) -> tuple[float, float]:
    """Run `command`, and return (elapsed seconds, peak sampled resident megabytes)."""
    start, peak_megabytes = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
            with suppress(OSError, IndexError):  # The process has just exited.
                peak_megabytes = max(peak_megabytes, read_resident_megabytes(process.pid))
    return time.perf_counter() - start, peak_megabytes


def _make_deals_option(count: int) -> tuple[str, str]:
    return "--deals", f"{_FIRST_DEAL}-{_FIRST_DEAL + count - 1}"


def benchmark_commands(command: str, temp_directory: Path) -> None:
    print_heading("Command line", "one core", "two cores", "speed-up")
    for name, count in (("solve", 20_000), ("autoplay", 120)):
        one_core_seconds, two_core_seconds = (
            _measure_command(command, name, *_make_deals_option(count), "--jobs", jobs)[0]
            for jobs in "12"
        )
        print_row(
            f"{name}, {count:,} deals",
            f"{one_core_seconds:.1f} s",
            f"{two_core_seconds:.1f} s",
            f"{one_core_seconds / two_core_seconds:.2f}",
        )
    for count in (1000, 100_000):
        print_row(
            f"solve, {count:,} deals: peak memory, all processes",
            f"{_measure_command(command, 'solve', *_make_deals_option(count))[1]:.0f} MB",
        )
    records = {
        "a game": format_record(play_greedy_session(GAMES["monte-carlo"], _FIRST_DEAL, 40)),
        "5,000 moves of Klondike": "game: klondike\ndeal: 1\nmoves:" + " deal" * 5000,
    }
    for name, text in records.items():
        print_row(
            f"replay, {name}", format_milliseconds(_measure_replay(command, temp_directory, text))
        )
    for name, texts in (
        ("text", _generate_malformed_records()),
        ("game", _generate_long_illegal_records()),
    ):
        times = {kind: _measure_replay(command, temp_directory, text) for kind, text in texts}
        for kind in sorted(times, key=times.__getitem__)[-3:]:
            print_row(f"refuse a {name}: {kind}", format_milliseconds(times[kind]))


def _measure_replay(command: str, temp_directory: Path, text: str) -> float:
    """Return the seconds that the replay command takes on the record `text`."""
    (temp_directory / "record").write_text(text, "utf-8")
    return measure_seconds(
        lambda: subprocess.run([command, "replay", temp_directory / "record"], capture_output=True)
    )


def _generate_malformed_records() -> Iterator[tuple[str, str]]:
    """Yield (label, text): a megabyte of each invalid fragment, as the title and after each key."""
    fragments = {
        "wrong moves": "2C ",
        "one word": "a",
        "digits": "1",
        "marks": "> ",
        "blank lines": "\n",
        "short lines": "a\n",
        "long lines": "7x to a as " * 4 + "\n",
        "lines of near moves": "7x " * 14 + "\n",
        "comments": "#a\n",
        "keys": "game: ",
        "unknown keys": "gxmx: a\n",
        "names of games": " ".join(GAMES) + " well, a fan ",
        "accents": "\u0301\u0316",
        "every letter": "".join(map(chr, range(0x10000, 0x4C000))),
    }
    for name, fragment in fragments.items():
        text = fragment * ((MAX_BYTES - 50) // len(fragment.encode()))
        yield f"{name}, title", f"{text}\ndeal: 1\nmoves: 2C"
        yield f"{name}, deal", f"moves: 2C\ndeal: 1\n{text}"
        yield f"{name}, moves", f"deal: 1\nmoves: 2C\n{text}"


def _generate_long_illegal_records() -> Iterator[tuple[str, str]]:
    """Yield (label, text): records of maximum length whose last move is illegal.

    Games that cannot last that long are skipped.
    """
    for game in GAMES.values():
        if session := next(
            filter(None, (_play_to_move_limit(game, number) for number in range(1, 9))), None
        ):
            header = f"game: {game.id}\ndeal: {session.deal.number}\nmoves:\n"
            yield game.id, header + "\n".join(map(str, session.moves)) + "\nJK-JK"
            short_moves = map(
                partial(_format_shortest_move, game), session.positions, session.moves, strict=False
            )
            yield f"{game.id}, typed", header + "\n".join(short_moves) + "\nJK-JK"


def _play_to_move_limit(game: Game, deal_number: int) -> Session | None:
    """Return a session of `MAX_MOVES - 1` random moves, or None if the game ends earlier."""
    session, random = Session(game, game.make_numbered_deal(deal_number)), Random(deal_number)
    while session.cursor < MAX_MOVES - 1:
        moves = session.get_legal_moves()
        # The game Memory ends unless the player keeps turning cards that do not match.
        moves = moves if game.can_lose else moves[:1] + moves[-1:]
        if not moves:
            return None
        session.play_legal_move(random.choice(moves))
    return session


def _format_shortest_move(game: Game, position: Position, move: Move) -> str:
    """Format `move` without its destination if that is unambiguous: the slowest form to parse."""
    same_card_moves = [
        other for other in game.get_legal_moves(position) if other.cards == move.cards
    ]
    return str(move._replace(to_pile=None) if move.cards and len(same_card_moves) == 1 else move)
