"""Checks the dedicated solvers against the engine's rules and other programs' results."""

import json

import pytest

from montecarlo import analysis
from montecarlo.analysis import Solvability, run_to_completion
from montecarlo.games import GAMES
from tests.analysis.replay import is_winning_line
from tests.support import play_random_moves

CLEARING_GAME_IDS = ["golf", "christmas-trees", "pyramid/classic", "pyramid/relaxed", "old-friend"]
SOLVER_GAME_IDS = [*CLEARING_GAME_IDS, "klondike/draw-three", "klondike/draw-one", "freecell"]


def deal_opening_position(game, number):
    return game.deal_cards(game.make_numbered_deal(number).cards)


@pytest.mark.parametrize("game_id", ["golf", "pyramid/classic", *SOLVER_GAME_IDS[5:7]])
def test_solvability_matches_other_programs(game_id, vectors_directory):
    game, reference = (
        GAMES[game_id],
        json.loads((vectors_directory / "classics.json").read_text())[game_id],
    )
    node_limit = 5_000 if game_id.startswith("klondike") else None  # Its hard deals take seconds.
    match_count = 0
    for number in set(range(reference["first"], reference["first"] + 13)) - set(
        reference["undecided"]
    ):
        solvability, line, _ = run_to_completion(
            analysis.solve_position(game, deal_opening_position(game, number), node_limit)
        )
        if solvability is not Solvability.UNKNOWN:
            assert (solvability is Solvability.UNWINNABLE) == (number in reference["unwinnable"])
            assert not line or is_winning_line(game, deal_opening_position(game, number), line)
            match_count += 1
    assert match_count >= (8 if node_limit else 13)


@pytest.mark.parametrize("game_id", SOLVER_GAME_IDS)
def test_small_node_limit_returns_unknown(game_id):
    game = GAMES[game_id]
    number = next(
        number
        for number in range(1, 20)
        if run_to_completion(
            analysis.solve_position(game, deal_opening_position(game, number))
        ).solvability
        is Solvability.WINNABLE
    )
    assert run_to_completion(
        analysis.solve_position(game, deal_opening_position(game, number), 10)
    )[:2] == (Solvability.UNKNOWN, ())


@pytest.mark.parametrize("game_id", ["klondike/draw-three", "klondike/draw-one", "klondike/vegas"])
def test_klondike_relaxation_proves_loss_within_ten_nodes(game_id):
    game = GAMES[game_id]
    assert (
        run_to_completion(
            analysis.solve_position(game, deal_opening_position(game, 1_000_017), 10)
        ).solvability
        is Solvability.UNWINNABLE
    )


@pytest.mark.parametrize(("game_id", "number"), [("golf", 2), ("pyramid/classic", 2)])
def test_loss_analysis_finds_losing_move(game_id, number):
    session = play_random_moves(GAMES[game_id], number, 400)
    game, loss_analysis = (
        session.game,
        run_to_completion(analysis.analyze_loss(session.game, session.positions)),
    )
    last_winnable, first_lost = session.positions[
        loss_analysis.losing_move_index : loss_analysis.losing_move_index + 2
    ]
    assert is_winning_line(game, last_winnable, loss_analysis.line)
    assert (
        run_to_completion(analysis.solve_position(game, first_lost)).solvability
        is Solvability.UNWINNABLE
    )
