"""Commands whose standard streams are full or closed."""

import json
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def run_in_shell(line):
    command = ["sh", "-c", f'"$0" "$1" {line}', sys.executable, ROOT / "main.py"]
    return subprocess.run(command, input="deal: 1", capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("command", ["games", "replay -", "solve --deals 1-9 --jobs 2"])
@pytest.mark.parametrize(
    ("output", "expected_error"),
    [
        (">/dev/full", "No space left on device"),
        (">&-", "It is closed"),
        ("1</dev/null", "Bad file descriptor"),
    ],
)
@pytest.mark.thorough
def test_unwritable_output_prints_a_one_line_error(command, output, expected_error):
    process = run_in_shell(f"{command} {output}")
    assert (process.returncode, process.stderr) == (
        1,
        f"montecarlo: cannot write the output: {expected_error}\n",
    )


def test_a_closed_input_is_bad_input():
    process = run_in_shell("replay - <&-")
    assert (process.returncode, process.stderr) == (2, "montecarlo: -: standard input is closed\n")


def test_a_closed_error_stream_leaves_the_results_clean():
    process = run_in_shell("solve --deals 1-2 --json 2>&-")
    assert [json.loads(line)["deal"] for line in process.stdout.splitlines()] == ["1", "2"]
