"""`montecarlo solve` and `montecarlo autoplay`, run as subprocesses."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import count, islice

import pytest

from montecarlo import cli
from montecarlo.analysis import solve_position
from montecarlo.cli import parallel
from montecarlo.cli.batch import parse_deal_range
from montecarlo.cli.output import format_rate
from montecarlo.cli.solve import _format_summary
from tests.conftest import ROOT
from tests.support import parse_session, run_cli

ENDLESS_COMMAND = [
    sys.executable,
    ROOT / "main.py",
    "solve",
    "--deals",
    f"1-{10**20 - 1}",
    "--jobs",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and terminals")


def run_json(*arguments, **options):
    process = run_cli(*arguments, "--json", **options)
    assert process.returncode == 0, process.stderr
    return [json.loads(line) for line in process.stdout.splitlines()]


def replay_to_outcome(result, previous_moves=""):
    moves = " ".join([previous_moves, *result["moves"]])
    return parse_session(f"game: {result['game']}\ndeal: {result['deal']}\nmoves: {moves}").outcome


@pytest.mark.thorough
def test_solve_keeps_input_order_whatever_the_number_of_jobs():
    serial_results, parallel_results = (
        run_json("solve", "--deals", "1-60", "--jobs", jobs) for jobs in "13"
    )
    assert serial_results == parallel_results
    assert [result["deal"] for result in serial_results] == [str(number) for number in range(1, 61)]
    assert serial_results[9] == {
        "game": "monte-carlo",
        "deal": "10",
        "verdict": "unwinnable",
        "moves": [],
    }
    assert all(
        (replay_to_outcome(result) == "won") == (result["verdict"] == "winnable")
        for result in serial_results
    )


@pytest.mark.thorough
def test_autoplay_is_the_same_whatever_the_jobs_or_the_hash_seed():
    arguments = "autoplay", "--game", "monte-carlo/rank-or-suit", "--deals", "1-2", "--jobs"
    serial_results, parallel_results = (
        run_json(*arguments, n, env={**os.environ, "PYTHONHASHSEED": n}) for n in "12"
    )
    assert serial_results == parallel_results
    assert [replay_to_outcome(result) for result in serial_results] == [
        result["outcome"] for result in serial_results
    ]


@pytest.mark.parametrize("command", ["solve", "autoplay"])
@pytest.mark.thorough
def test_record_is_continued_from_its_last_position(command):
    (result,) = run_json(command, "-", input="deal: 1\nmoves: KD-KC")
    assert replay_to_outcome(result, previous_moves="KD-KC") == result.get("outcome", "won")


@pytest.mark.thorough
def test_autoplay_plays_a_lost_game_out_and_gives_the_rate():
    lines = run_cli("autoplay", "--deals", "10").stdout.splitlines()
    heading, outcome, moves = lines[0].split(": ")
    assert (heading, outcome) == ("monte-carlo, deal 10", "lost")
    assert parse_session(f"deal: 10\nmoves: {moves}").outcome == "lost"
    assert lines[1] == "Won: 0 of 1, 0.0% (95% interval 0.0% to 79.3%)"


def test_rate_uses_the_wilson_interval():
    assert format_rate(81, 263) == "81 of 263, 30.8% (95% interval 25.5% to 36.6%)"


def test_a_small_budget_gives_unknown():
    assert run_json("solve", "--deals", "1", "--budget", "2")[0]["verdict"] == "unknown"


def test_node_limit_is_overridden_only_by_the_budget_option(monkeypatch):
    node_limits = []

    def record_node_limit(game, position, node_limit):
        node_limits.append(node_limit)
        return solve_position(game, position, 1)

    monkeypatch.setattr("montecarlo.cli.solve.solve_position", record_node_limit)
    for node_limit in ([], ["--budget", "3000000"]):
        cli.run_subcommand(["solve", "--game", "golf", "--deals", "1", *node_limit])
    assert node_limits == [None, 3_000_000]


def test_unknown_deals_are_not_counted_as_unwinnable():
    assert _format_summary(Counter(winnable=3, unwinnable=1, unknown=6)) == (
        f"Winnable: {format_rate(3, 4)} of those decided; "
        "1 unwinnable, 6 unknown, so 30.0% to 90.0% of all 10"
    )
    assert (
        _format_summary(Counter(winnable=3))
        == f"Winnable: {format_rate(3, 3)}; 0 unwinnable, 0 unknown"
    )
    assert _format_summary(Counter(unknown=2)) == "Winnable: none decided; 0 unwinnable, 2 unknown"


def test_unambiguous_comma_is_a_thousands_separator():
    assert parse_deal_range("1,000 - 2,000") == range(1000, 2001)


def test_a_bad_file_is_named_and_the_others_are_still_solved(tmp_path):
    process = run_cli("solve", tmp_path / "absent", "-", input="deal: 10")
    assert process.returncode == 2
    assert "absent" in process.stderr
    assert process.stdout.startswith("monte-carlo, deal 10: unwinnable\n")


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ([], "either FILE or --deals"),
        (["a.patience", "--deals", "1"], "either FILE or --deals"),
        (["--deals", "9-3"], "try 3-9"),
        (["--deals", "0-3"], "whole number"),
        (["--deals", "100,200"], "without commas"),
        (["--deals", "100 200"], "without commas"),
        (["--deals", "1-5,100"], "without commas"),
        (["--deals", "1-"], "whole number"),
        (["--deals", "1", "--jobs", "0"], "from 1 up"),
    ],
)
@pytest.mark.thorough
def test_invalid_arguments_are_rejected(arguments, expected_error):
    process = run_cli("solve", *arguments)
    assert (process.returncode, process.stdout) == (2, "")
    assert expected_error in process.stderr


@pytest.mark.parametrize("jobs", "12")
def test_an_endless_range_starts_and_a_closed_pipe_ends_it_quietly(jobs):
    with subprocess.Popen(
        [*ENDLESS_COMMAND, jobs], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().startswith(b"monte-carlo, deal 1: winnable")
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
@pytest.mark.parametrize("jobs", "12")
def test_ctrl_c_ends_every_process_quietly(jobs):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ENDLESS_COMMAND, jobs], start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers, which share them, have gone too.
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
def test_ctrl_c_while_the_workers_start_ends_every_process_quietly():
    script = (
        "import os, signal, sys; from montecarlo import cli;"
        "os.register_at_fork(after_in_child=lambda: os.killpg(0, signal.SIGINT));"
        "sys.exit(cli.run_subcommand(['solve', '--deals', '1-999', '--jobs', '2']))"
    )
    command = [sys.executable, "-c", script]
    result = subprocess.run(
        command, cwd=ROOT, capture_output=True, start_new_session=True, timeout=60
    )
    assert (result.returncode, result.stderr) == (130, b"")


BUSY_WORKERS_SCRIPT = """
import os
from montecarlo.cli import parallel

def work(_):
    os.write(1, b"busy\\n")
    while True:
        pass

if __name__ == "__main__":
    list(parallel.map_in_batches(work, range(2), process_count=2))
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_busy_workers_end_with_their_command(tmp_path, name):
    (script := tmp_path / "busy.py").write_text(BUSY_WORKERS_SCRIPT)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options["env"] = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, script], start_new_session=True, **options) as process:
        try:
            assert process.stdout.read(10) == b"busy\nbusy\n"
            process.send_signal(getattr(signal, name))
            # The pipes close when the workers have gone.
            _, stderr = process.communicate(timeout=20)
            assert stderr == b"" or sys.platform != "linux"  # Spawning leaks named semaphores.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@posix_only
def test_progress_shows_on_a_terminal_and_stays_out_of_the_results():
    import termios

    master_fd, terminal_fd = os.openpty()
    termios.tcsetwinsize(terminal_fd, (24, 80))
    command = [sys.executable, ROOT / "main.py", "solve", "--deals", "1-9", "--json"]
    output = subprocess.check_output(command, stderr=terminal_fd)
    assert b"0/9" in os.read(master_fd, 4096)
    assert len([json.loads(line) for line in output.splitlines()]) == 9
    os.close(master_fd)
    os.close(terminal_fd)


@pytest.mark.thorough
def test_workers_can_be_spawned_as_on_windows_and_macos():
    script = (
        "from montecarlo import cli; from montecarlo.cli import parallel;"
        "parallel._START_METHOD = 'spawn';"
        "cli.run_subcommand(['solve', '--deals', '1-9', '--jobs', '2'])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert output == run_cli("solve", "--deals", "1-9", "--jobs", "1").stdout


@pytest.mark.filterwarnings("ignore:.*is multi-threaded")  # Under xdist; the command is not.
def test_task_read_ahead_is_bounded():
    tasks = count()
    batches = parallel.map_in_batches(abs, tasks, process_count=2)
    results = [result for batch in islice(batches, 200) for result in batch]
    batches.close()
    assert results == list(range(len(results)))
    assert next(tasks) - len(results) < 20_000
