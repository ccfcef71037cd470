"""Guarantees of the analysis API that hold for every game."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from montecarlo import analysis
from montecarlo.analysis import Hint, Solvability, run_to_completion
from montecarlo.analysis.search.generic import GenericAnalyzer
from montecarlo.analysis.tasks import make_completed_task
from montecarlo.cli.autoplay import find_next_hint_move
from montecarlo.engine.position import Position
from montecarlo.games import GAMES
from tests.conftest import ROOT
from tests.games.helpers import permute_unseen_cards
from tests.support import play_random_moves


class SpyAnalyzer:
    """Records every position that it receives, and suggests the last legal move."""

    def __init__(self, game):
        self.game, self.received_positions = game, []

    def find_hint(self, masked, history):
        self.received_positions += [*history, masked]
        return make_completed_task(Hint(self.game.get_legal_moves(masked)[-1], "It is the last."))

    def fork_hint_state(self):
        return self

    def adopt_hint_state(self, fork):
        pass

    def is_stuck(self, masked):
        self.received_positions.append(masked)
        return make_completed_task(False)


@pytest.fixture
def install_spy(monkeypatch):
    def install_for_game(game):
        spy = SpyAnalyzer(game)
        monkeypatch.setattr(analysis, "_get_analyzer", lambda _: spy)
        analysis._get_masker.cache_clear()
        return spy

    yield install_for_game
    analysis._get_masker.cache_clear()


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_analyzer_input_is_independent_of_unseen_card_order(game, install_spy):
    real_positions = [
        position
        for position in play_random_moves(game, 1, 8).positions
        if game.get_legal_moves(position)
    ]
    rng = random.Random(1)
    for *history, position in (
        real_positions,
        [permute_unseen_cards(real_position, rng)[0] for real_position in real_positions],
    ):
        spy = install_spy(game)
        move = run_to_completion(analysis.find_hint(game, position, history)).move
        run_to_completion(analysis.is_stuck(game, position))
        assert spy.received_positions == [
            real_position.mask_unseen_cards()
            for real_position in [*real_positions, real_positions[-1]]
        ]
        assert move == game.get_legal_moves(position)[-1]


def test_a_hint_does_not_mask_the_whole_history(monkeypatch):
    session = play_random_moves(GAMES["klondike"], 1, 300)
    while (
        session.position.get_unseen_cards()
        == session.positions[session.cursor - 1].get_unseen_cards()
    ):
        session.undo_move()
    session.moves[:0], session.positions[:0] = session.moves[:1] * 999, session.positions[:1] * 999
    session.cursor += 999
    masked_positions, original_mask = [], Position.mask_unseen_cards
    monkeypatch.setattr(
        Position,
        "mask_unseen_cards",
        lambda self: masked_positions.append(self) or original_mask(self),
    )
    assert find_next_hint_move(session)
    assert 0 < len(masked_positions) < 100


@pytest.mark.parametrize(
    ("node_limit", "expected_node_count"),
    [(50, 50), (None, 50_000), pytest.param(52_000, 52_000, marks=pytest.mark.exhaustive)],
)
@pytest.mark.thorough
def test_search_stops_at_node_limit(node_limit, expected_node_count):
    game = GAMES["picture-gallery"]
    solution = run_to_completion(
        analysis.solve_position(
            game, game.deal_cards(game.make_numbered_deal(1_000_007).cards), node_limit
        )
    )
    assert solution.solvability is Solvability.UNKNOWN
    assert expected_node_count <= solution.node_count < expected_node_count + 100


def test_unregistered_game_is_an_error():
    with pytest.raises(LookupError, match=r"canfield has no analyzer"):
        analysis.describe_difficulties(replace(GAMES["klondike"], id="canfield"))


def test_missing_deal_node_limit_is_named_in_error():
    analyzer = GenericAnalyzer(replace(GAMES["klondike"], id="canfield"), {})
    with pytest.raises(LookupError, match="canfield needs a `deal_node_limit`"):
        analysis.run_to_completion(
            analyzer.generate_deal(analysis.Difficulty.WINNABLE, random.Random(1))
        )


def list_modules_loaded_by(function_name):
    script = f"""
import sys
from montecarlo import analysis
from montecarlo.games import DEFAULT_GAME as game
position = game.deal_cards(game.make_numbered_deal(1).cards)
analysis.run_to_completion(analysis.{function_name}(game, position))
print(*sys.modules)
"""
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()


def test_monte_carlo_loads_no_other_game_or_generic_search():
    forbidden = (
        "analysis.search.generic",
        "games.building",
        "games.matching",
        "games.self_playing",
    )
    assert [
        name
        for name in list_modules_loaded_by("find_hint")
        if any(part in name for part in forbidden)
    ] == []


def test_resuming_monte_carlo_loads_no_solver():
    assert [
        name
        for name in list_modules_loaded_by("is_stuck")
        if ".analysis.games.monte_carlo." in name
    ] == []
