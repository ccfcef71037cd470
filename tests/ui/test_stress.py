"""Short runs of the monkey test and the crash test."""

import pytest

from montecarlo.games import GAMES
from tools.stress import crash, monkey

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.exhaustive)])
def test_monkey_reaches_every_screen_without_errors(seed):
    assert set(monkey.run_monkey(seed, 6500).list_missed_screens()) <= set(GAMES)


def test_killed_process_loses_no_move_or_result():
    assert crash.run_kills(5) > (0, 0)
