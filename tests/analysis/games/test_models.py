"""Checks the search models against an exhaustive search: no pruning rule may lose a win."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from montecarlo import analysis
from montecarlo.analysis import Solvability, run_to_completion
from montecarlo.analysis.registry import create_analyzer
from montecarlo.analysis.search.staged import StagedSearch
from montecarlo.cli.autoplay import play_hinted_moves
from montecarlo.engine.cards import number_copies
from montecarlo.engine.game import apply_move
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from montecarlo.games.matching.mahjong_layouts import TileLocation
from tests.analysis.games.small_games import make_small_game
from tests.analysis.replay import is_winning_line
from tests.support import parse_session
from tools.data.record_wins import get_win_path

SCALES = [1, pytest.param(8, marks=pytest.mark.thorough)]


def can_win(game, start, node_limit):
    """Return whether `start` is winnable, or None after `node_limit` positions."""
    deal_targets = getattr(game, "deal_target_piles", ())
    roles = {index: slot.role for index, slot in enumerate(game.slots) if index not in deal_targets}
    columns, foundations, discards = (
        [index for index in roles if roles[index] is role]
        for role in (Role.COLUMN, Role.FOUNDATION, Role.DISCARDS)
    )

    def make_key(position):
        """Ignore only the order of interchangeable piles, and of the cards out of play."""
        piles = position.piles
        fixed = (
            pile
            for index, pile in enumerate(piles)
            if index not in columns + foundations + discards
        )
        tops = sorted((len(piles[index].cards), piles[index].cards[-1:]) for index in foundations)
        return position.pass_count, *fixed, *tops, *sorted(piles[index] for index in columns)

    visited, stack = {make_key(start)}, [start]
    while stack and len(visited) <= node_limit:
        if game.is_won(position := stack.pop()):
            return True
        for move in reversed(game.get_legal_moves(position)):
            if (result_key := make_key(result := apply_move(game, position, move))) not in visited:
                visited.add(result_key)
                stack.append(result)
    return None if stack else False


def verify_model(game, positions, scale):
    """Replay each win and search each loss exhaustively. Fail unless `scale` of each occur."""
    counts, node_limit = Counter(), 200 * scale
    analyzer = create_analyzer(game)
    passes = analyzer.parameters["passes"]
    for number, position in enumerate(positions):
        model = analyzer.create_model(position, passes[-1 - number % len(passes)]["weights"])
        solvability, line, _ = run_to_completion(StagedSearch(model).find_solution(node_limit))
        if solvability is Solvability.WINNABLE:
            assert is_winning_line(game, position, line), position
            counts["won"] += 1
        elif solvability is Solvability.UNWINNABLE and model.is_complete:
            expected = can_win(game, position, node_limit)
            assert not expected, position
            counts["lost"] += expected is False
        if number >= 8 * scale and min(counts["won"], counts["lost"]) >= scale:
            return
    pytest.fail(f"Too few wins or too few losses were checked: {counts}")


def play_random_moves(game, position, max_moves, rng):
    for _ in range(rng.randrange(max_moves)):
        if legal_moves := game.get_legal_moves(position):
            position = apply_move(game, position, rng.choice(legal_moves))
    return position


def make_game_with_heights(game_id, ranks, heights):
    return replace(make_small_game(game_id, ranks, len(heights)), initial_heights=heights)


def make_two_deck_game(game):
    foundations = [slot for slot in game.slots if slot.role is Role.FOUNDATION]
    return replace(game, deck=number_copies(game.deck * 2), layout=(*game.slots, *foundations))


def make_small_mahjong(size):
    """Return a Mahjong game of `size` tiles, in layers of two rows of three."""
    tile_slots = tuple(
        TileLocation(2 * (index % 3), 2 * (index // 3 % 2), index // 6) for index in range(size)
    )
    game = GAMES["mahjong/mound"]
    return replace(game, locations=tile_slots, deck=game.deck[:size])


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    ("game_id", "max_moves_left", "max_random_moves"),
    [
        ("accordion", 12, 3),
        ("four-bases", 30, 14),
        ("paganini", 60, 40),
        ("picture-gallery", 70, 60),
        ("secret", 60, 40),
        ("troika", 50, 25),
        ("auld-lang-syne", 30, 14),
        ("interregnum", 30, 14),
        ("well/short", 40, 20),
        ("well/full", 50, 60),
    ],
)
def test_pruning_preserves_wins_in_endgames(game_id, max_moves_left, max_random_moves, scale):
    game, rng = GAMES[game_id], random.Random(1)
    line = parse_session(get_win_path(game).read_text()).positions[-max_moves_left:]
    endgames = (
        play_random_moves(game, rng.choice(line), max_random_moves, rng) for _ in range(100 * scale)
    )
    verify_model(game, endgames, scale)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    "game",
    [
        make_game_with_heights("carlton/full", 5, (5, 4, 4)),
        make_game_with_heights("fours", 5, (5, 5, 5)),
        make_game_with_heights("six-by-six", 5, (5, 5, 5)),
        make_game_with_heights("street", 5, (7, 7, 6)),
        make_game_with_heights("kings/up-only", 6, (7, 7, 6)),
        make_game_with_heights("troika", 6, (3,) * 8),
        make_small_mahjong(20),
        make_two_deck_game(make_game_with_heights("streets", 3, (9, 8))),
    ],
    ids=lambda game: str(game.name),
)
def test_pruning_preserves_wins_in_small_games(game, scale):
    rng = random.Random(1)
    shuffles = (rng.sample(game.deck, len(game.deck)) for _ in range(100 * scale))
    positions = (
        play_random_moves(game, game.deal_cards(tuple(cards)), 6, rng) for cards in shuffles
    )
    verify_model(game, positions, scale)


@pytest.mark.parametrize("game_id", ["six-by-six", "kings/up-or-down", "picture-gallery", "secret"])
def test_full_deal_is_won_by_default_and_unknown_at_small_node_limit(game_id):
    game = GAMES[game_id]
    opening = game.deal_cards(game.make_numbered_deal(1_000_001).cards)
    assert run_to_completion(analysis.solve_position(game, opening, 1_200))[:2] == (
        Solvability.UNKNOWN,
        (),
    )
    assert is_winning_line(
        game, opening, run_to_completion(analysis.solve_position(game, opening)).moves
    )


@pytest.mark.parametrize(("game_id", "number"), [("accordion", 1_000_004), ("troika", 1_000_009)])
def test_hints_win_open_game_that_generic_search_leaves_unknown(game_id, number):
    game = GAMES[game_id]
    session = Session(game, game.make_numbered_deal(number))
    assert (
        run_to_completion(analysis.solve_position(game, session.position, 1_000)).solvability
        is Solvability.UNKNOWN
    )
    assert play_hinted_moves(session)[0] == "won"


def test_hints_do_not_reverse_harmless_move():
    game = GAMES["street"]
    session = Session(game, game.make_numbered_deal(1))
    session.play_move(
        next(move for move in session.get_legal_moves() if move.to_pile in game.columns)
    )
    assert play_hinted_moves(session)[0] == "won"
    assert len(set(session.positions)) == len(session.positions)
