"""Serializes a launch target, so that a second instance can pass it to the running one."""

from pathlib import Path

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.i18n import LANGUAGES
from montecarlo.records.format import format_record
from montecarlo.storage.attempts import load_session

type LaunchTarget = Session | Game | Path | int | None  # An int is a puzzle number.


def encode_request(launch_target: LaunchTarget, language: str = "") -> str:
    """`language` is the value of `--language`, or "" if it was not given."""
    return f"language {language} " * bool(language) + _encode_target(launch_target)


def decode_request(request: str) -> tuple[LaunchTarget, str]:
    """Return the launch target and the language in `request`: None and "" unless valid."""
    language = ""
    if request.startswith("language "):
        language, _, request = request.removeprefix("language ").partition(" ")
    return _decode_target(request), language if language in LANGUAGES else ""


def _encode_target(launch_target: LaunchTarget) -> str:
    match launch_target:
        case Session():
            return f"record {format_record(launch_target, include_undone=True)}"
        case Game():
            return f"game {launch_target.id}"
        case int():
            return f"puzzle {launch_target}"
        case Path():
            return f"file {launch_target.absolute()}"
    return "show"


def _decode_target(request: str) -> LaunchTarget:
    kind, _, payload = request.partition(" ")
    if kind == "record":
        try:
            return load_session(payload)
        except RecordError:
            return None
    if kind == "puzzle":
        from montecarlo.training import count_puzzles

        return int(payload) if payload in map(str, range(1, count_puzzles() + 1)) else None
    return Path(payload) if kind == "file" else GAMES.get(payload)
