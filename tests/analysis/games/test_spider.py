"""Spider's search model omits moves, so exhausting it must never be reported as a loss."""

import pytest

from montecarlo import analysis
from montecarlo.analysis import Solvability, run_to_completion
from montecarlo.games import GAMES
from tests.analysis.replay import is_winning_line
from tests.games.helpers import make_session_with_piles


@pytest.mark.parametrize(
    "game_id", ["spider/two-suits", pytest.param("spider/four-suits", marks=pytest.mark.thorough)]
)
def test_solver_wins_deal(game_id):
    game = GAMES[game_id]
    opening = game.deal_cards(game.make_numbered_deal(1_000_001).cards)
    assert is_winning_line(
        game, opening, run_to_completion(analysis.solve_position(game, opening, 30_000)).moves
    )


def test_position_needing_run_split_is_not_unwinnable():
    # The ace is dealt only once the run has been spread over every column.
    run, stock = " ".join(f"{rank}S.1" for rank in "KQJT98765432"), "AS.1 /"
    discarded = " ".join(
        card.notation for card in GAMES["spider"].deck if card.notation not in run + stock
    )
    session = make_session_with_piles("spider", {0: run, 10: stock, 11: discarded})
    solvability, line, _ = run_to_completion(
        analysis.solve_position(session.game, session.position)
    )
    assert solvability is not Solvability.UNWINNABLE
    assert solvability is Solvability.UNKNOWN or is_winning_line(
        session.game, session.position, line
    )
