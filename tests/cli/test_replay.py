import json
import os
import subprocess
import sys

import pytest

from montecarlo.cli import parse_launch_arguments
from montecarlo.games import GAMES
from tests.conftest import ROOT
from tests.support import parse_session, run_cli

RECORD = "deal: 1\nmoves: KD-KC"


@pytest.fixture
def record_path(tmp_path):
    path = tmp_path / "partie très 好.patience"
    path.write_text(RECORD)
    return path


def test_replay_prints_the_table(record_path):
    lines = run_cli("replay", record_path).stdout.splitlines()
    assert lines[:3] == [
        "monte-carlo, deal 1: playing after 1 move",
        "JD 2D 9H JC 5D",
        "7H 7C 5H -- --",
    ]
    assert lines[6] == "stock 27, discards 2"


def test_json_lists_the_cells_first_and_hides_the_stock():
    result = json.loads(run_cli("replay", "--json", "-", input=RECORD).stdout)
    assert (result["game"], result["deal"], result["outcome"]) == ("monte-carlo", "1", "playing")
    assert result["piles"][7:11] == [["5H"], [], [], ["9S"]]
    assert result["piles"][25:] == [["##"] * 27, ["KD", "KC"]]


def test_a_bad_file_is_named_and_the_others_are_still_played(record_path, tmp_path):
    result = run_cli("replay", tmp_path / "absent", "--json", record_path)
    assert result.returncode == 2
    assert result.stderr == f"montecarlo: {tmp_path / 'absent'}: No such file or directory\n"
    assert json.loads(result.stdout)["score"] == 2


def test_games_lists_each_id_first():
    assert [line.split()[0] for line in run_cli("games").stdout.splitlines()] == list(GAMES)


def test_piped_output_is_utf_8_in_any_locale():
    assert "5×5" in run_cli("games", env=os.environ | {"PYTHONIOENCODING": "cp1251"}).stdout


@pytest.mark.parametrize("command", ["replay", "solve"])
def test_wildcards_are_expanded_where_the_shell_has_not(tmp_path, command):
    (directory := tmp_path / "[games]").mkdir()
    for deal in (2, 1):
        (directory / f"{deal}.patience").write_text(f"deal: {deal}")
    process = run_cli(command, "--json", directory / "*.patience", directory / "?.txt")
    assert [json.loads(line)["deal"] for line in process.stdout.splitlines()] == ["1", "2"]
    assert "?.txt: No such file or directory" in process.stderr
    assert process.returncode == 2


def test_commands_do_not_import_pygame(record_path):
    imports = run_cli(
        "replay", record_path, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    assert "montecarlo.engine" in imports
    assert "pygame" not in imports


def test_a_closed_pipe_ends_a_command_quietly(record_path):
    command = [sys.executable, ROOT / "main.py", "replay", *[record_path] * 1000]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_arguments_are_parsed_to_a_launch_target(record_path):
    assert parse_launch_arguments([str(record_path)]).target == parse_session(RECORD)
    assert parse_launch_arguments(["--game", "monte-carlo/6x6"]).target is GAMES["monte-carlo/6x6"]
    launch_target = parse_launch_arguments(["--game", "monte-carlo/6x6", "--deal", "7"]).target
    assert launch_target == parse_session("game: monte-carlo/6x6\ndeal: 7")


def test_export_file_is_passed_to_the_window(tmp_path):
    export_path = tmp_path / "games.montecarlo"
    assert parse_launch_arguments([str(export_path)]).target == export_path


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["--deal", "0"], "whole number"),
        (["--game", "poker"], "unknown game 'poker'"),
        (["absent.patience"], "No such file"),
        (["a.patience", "--deal", "3"], "not both"),
    ],
)
def test_bad_arguments_open_no_window(arguments, expected_error):
    result = run_cli(*arguments)
    assert result.returncode == 2
    assert expected_error in result.stderr
