import json
import re
from functools import reduce
from hashlib import sha256
from itertools import chain, combinations, pairwise

import pytest

from montecarlo.analysis import Solvability, format_percent, run_to_completion, solve_position
from montecarlo.engine.cards import RANK_LETTERS, RANKS, get_rank_name
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import (
    SIX_BY_SIX,
    STANDARD,
    STOCK,
    VARIANTS,
)
from montecarlo.training import LESSONS, MoveResult, Theme, build_strategy_help
from montecarlo.training.exercise import pack_session
from montecarlo.training.lesson_diagrams import LESSON_DIAGRAMS, OTHER_CELL, REACHABLE_CELL
from montecarlo.training.win_rates import STRATEGY_PATH, get_strategy_win_rate
from tests.support import parse_session
from tools.data.puzzles.blind_policies import play_graded_move
from tools.data.puzzles.lessons import is_theme_example
from tools.data.puzzles.positions import MODEL
from tools.data.puzzles.verification import can_win, find_errors
from tools.data.solver.strategy import build_rule_sets, make_initial_states, play_games

EXERCISES = {
    exercise.key.removeprefix("lesson/"): (exercise, definition)
    for lesson in LESSONS
    for exercise, definition in zip(lesson.exercises, lesson.definitions, strict=True)
}
parametrize_exercises = pytest.mark.parametrize(
    ("exercise", "definition"), EXERCISES.values(), ids=EXERCISES
)


def discard_and_consolidate(position, discards):
    """Play `discards`, given as rank letters or full moves, and consolidate if there were any."""
    for token in discards.split():
        move = next(
            move for move in STANDARD.get_legal_moves(position) if str(move).startswith(token)
        )
        position = apply_move(STANDARD, position, move)
    return apply_move(STANDARD, position, DEAL) if discards else position


def get_rank_letters(position):
    return "".join(str(card)[0] for card in STANDARD.get_grid(position) if card)


def test_there_are_eight_short_lessons_under_keys_that_never_change():
    keys = "picture distances leave three last-pair interlock wait endgame"
    assert [lesson.key for lesson in LESSONS] == [f"lesson/{key}" for key in keys.split()]
    assert [len(lesson.required_exercises) for lesson in LESSONS] == [3, 2, 3, 2, 2, 3, 2, 3]
    required = [item for lesson in LESSONS for item in lesson.required_exercises]
    games = "\n".join(f"{item.key} {pack_session(item.create_session())}" for item in required)
    assert sha256(games.encode()).hexdigest()[:16] == "6722acafc71fd513"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.theme)
def test_lesson_leads_from_endgames_to_a_full_grid_with_a_stock(lesson):
    positions = [exercise.create_session().position for exercise in lesson.exercises]
    assert [bool(p.piles[STOCK].cards) for p in positions] == [False] * (len(positions) - 1) + [
        True
    ]


# For each diagram after a theme's first: the cell numbers taken from the first, and the ranks that
# then touch.
DIAGRAM_ASSERTIONS = {
    Theme.PICTURE: [("2-3 4-5", ""), ("2-3", "8Q")],
    Theme.LEAVE: [("3-4 6-7", "6"), ("3-4", "9J")],
    Theme.THREE: [("1-7", ""), ("3-7", "K")],
    Theme.LAST_PAIR: [("3-4 6-7", ""), ("3-4", "8K")],
    Theme.INTERLOCK: [("2-3", "")],
    Theme.WAIT: [("8-9", "8")],
    Theme.ENDGAME: [("3-4 6-7", "9"), ("3-4 6-7 2-5", "Q")],
}


@pytest.mark.parametrize("theme", DIAGRAM_ASSERTIONS)
def test_lesson_diagrams_follow_from_the_first(theme):
    first, *others = LESSON_DIAGRAMS[theme]
    for diagram, (taken, adjacent_ranks) in zip(others, DIAGRAM_ASSERTIONS[theme], strict=True):
        pairs = [tuple(int(number) - 1 for number in pair.split("-")) for pair in taken.split()]
        assert {*pairs[:2]} <= {*STANDARD.adjacent_cells}
        assert all(first.cells[i] == first.cells[j] for i, j in pairs)
        remaining = (cell for i, cell in enumerate(first.cells) if i not in chain(*pairs))
        assert "".join(remaining).ljust(len(first.cells), OTHER_CELL) == diagram.cells
        moves = STANDARD.get_legal_moves(diagram.create_position())
        assert sorted(str(move)[0] for move in moves if move.cards) == [*adjacent_ranks]


@pytest.mark.parametrize("diagram", LESSON_DIAGRAMS[Theme.DISTANCES])
def test_distance_diagram_lights_the_cells_that_touch(diagram):
    start = diagram.cells.index("Q")
    lit_cells = [i for i, cell in enumerate(diagram.cells) if cell == REACHABLE_CELL]
    assert lit_cells == [j for i, j in STANDARD.adjacent_cells if i == start]
    assert re.findall(r"\d", str(diagram.caption)) == [str(cell - start) for cell in lit_cells]


@parametrize_exercises
def test_exercise_demonstrates_its_theme_and_is_valid(exercise, definition):
    position = exercise.create_session().position
    assert list(find_errors(exercise)) == []
    assert position.piles[STOCK].cards or is_theme_example(
        exercise.theme, MODEL.encode_position(position)
    )
    assert {*exercise.cards} <= {*STANDARD.get_grid(position)}
    text = f"{exercise.goal} {exercise.success_text}"
    mentioned_ranks = (
        rank for rank in RANKS if re.search(rf"\b{get_rank_name(rank)}(e?s| of \w+s)\b", text)
    )
    assert {RANK_LETTERS[rank - 1] for rank in mentioned_ranks} <= {*get_rank_letters(position)}


@parametrize_exercises
def test_defined_answer_is_correct(exercise, definition):
    session = exercise.create_session()
    move = next(move for move in session.get_legal_moves() if str(move) == definition.answer)
    assert play_graded_move(exercise, session, move).result is MoveResult.GO_ON
    assert play_graded_move(exercise, session, DEAL).result is not MoveResult.WRONG


# What the exercise texts state: (key, discards before consolidating, ranks then adjacent, distances
# of last pairs).
LESSON_ASSERTIONS = [
    ("picture/1", "", "6A", {"T": 7}),
    ("picture/1", "A", "6T", {"T": 5}),
    ("picture/1", "6", "AT", {"T": 5}),
    ("picture/1", "6 A", "", {}),
    ("picture/2", "J", "23A", {}),
    ("picture/2", "5", "3AJ", {}),
    ("picture/2", "5 J", "", {}),
    ("picture/3", "5 7", "", {}),
    ("distances/1", "", "59", {"4": 3, "7": 4}),
    ("distances/1", "5", "479", {"4": 1, "7": 4}),
    ("distances/1", "9", "5", {}),
    ("distances/1", "5 9", "4", {"7": 2}),
    ("distances/2", "", "25", {"3": 4}),
    ("distances/2", "2", "356", {"3": 4}),
    ("distances/2", "5", "26", {"3": 3}),
    ("leave/1", "", "4T", {}),
    ("leave/1", "4", "36T", {}),
    ("leave/1", "T", "6", {}),
    ("leave/1", "4 T", "3", {}),
    ("leave/2", "3", "56K", {}),
    ("leave/2", "5", "6", {}),
    ("leave/2", "3 5", "K", {}),
    ("leave/3", "A", "25", {}),
    ("leave/3", "8", "2", {}),
    ("leave/3", "8 A", "5", {}),
    ("three/1", "2C-2S", "A", {"A": 1}),
    ("three/1", "2D-2S", "", {}),
    ("three/2", "2S-2H", "2A", {}),
    ("last-pair/1", "T", "7Q", {"Q": 5}),
    ("last-pair/1", "T A", "7J", {"Q": 3}),
    ("last-pair/2", "J", "2K", {"2": 5}),
    ("last-pair/2", "J K", "45", {"2": 3}),
    ("interlock/1", "3", "7T", {"7": 4}),
    ("interlock/1", "T", "38", {"J": 2, "7": 2}),
    ("interlock/2", "Q", "69T", {"9": 4}),
    ("interlock/2", "T", "Q", {"9": 3, "A": 2}),
    ("interlock/3", "JS-JC", "4", {"Q": 2, "J": 2}),
    ("wait/1", "J", "67", {}),
    ("endgame/1", "", "49A", {}),
    ("endgame/1", "4", "29A", {}),
    ("endgame/2", "9", "4T", {}),
    ("endgame/2", "8", "4T", {}),
    ("endgame/2", "9 8", "", {}),
    ("endgame/3", "", "69K", {}),
]


@pytest.mark.parametrize(
    ("key", "discards", "adjacent_ranks", "distances_by_rank"), LESSON_ASSERTIONS
)
def test_what_a_lesson_says_of_the_cards_is_true(key, discards, adjacent_ranks, distances_by_rank):
    position = discard_and_consolidate(EXERCISES[key][0].create_session().position, discards)
    grid = get_rank_letters(position)
    assert sorted(str(move)[0] for move in STANDARD.get_legal_moves(position)) == sorted(
        adjacent_ranks
    )
    assert {
        rank: grid.rindex(rank) - grid.index(rank) for rank in distances_by_rank
    } == distances_by_rank
    assert all(grid.count(rank) == 2 for rank in distances_by_rank)


# The same for full grids, counting only the cards in view at the start: (key, discards of each
# turn, ranks then adjacent, distances).
FULL_GRID_ASSERTIONS = [
    ("picture/4", ["5"], "AQ", {}),
    ("picture/4", ["A"], "", {}),
    ("picture/4", ["A 5"], "", {}),
    ("distances/3", [], "5J", {"4": 4}),
    ("distances/3", ["J"], "45", {"4": 4}),
    ("distances/3", ["5"], "J", {"4": 3}),
    ("leave/4", ["Q"], "3AT", {}),
    ("leave/4", ["T"], "AQ", {}),
    ("leave/4", ["T Q"], "3A", {}),
    ("three/3", ["QD"], "258", {}),
    ("three/3", ["QH"], "58", {}),
    ("last-pair/3", ["3"], "456", {"4": 4}),
    ("last-pair/3", ["6"], "3", {"4": 3}),
    ("interlock/4", ["9"], "7", {"9": 2, "8": 2}),
    ("endgame/4", ["K"], "2", {}),
    ("endgame/4", ["2"], "K", {}),
    ("endgame/4", ["K", "2D-2H"], "Q", {}),
    ("endgame/4", ["2", "K"], "", {}),
]


@pytest.mark.parametrize(("key", "turns", "adjacent_ranks", "distances"), FULL_GRID_ASSERTIONS)
def test_what_a_lesson_says_of_a_full_grid_is_true(key, turns, adjacent_ranks, distances):
    start = EXERCISES[key][0].create_session().position
    position = reduce(discard_and_consolidate, turns, start)
    visible_cards = {*STANDARD.get_grid(start)}
    moves = [move for move in STANDARD.get_legal_moves(position) if {*move.cards} <= visible_cards]
    assert sorted({str(move)[0] for move in moves}) == [*adjacent_ranks]
    grid = "".join(str(card)[0] for card in STANDARD.get_grid(position) if card in visible_cards)
    assert {rank: grid.rindex(rank) - grid.index(rank) for rank in distances} == distances


@pytest.mark.parametrize("key", ["wait/1", "wait/2"])
def test_deferrable_pair_must_be_deferred_and_stays_adjacent(key):
    exercise, definition = EXERCISES[key]
    session = exercise.create_session()
    deferred_move, *_ = session.get_legal_moves()
    assert deferred_move.cards == exercise.cards
    assert deferred_move in STANDARD.get_legal_moves(
        discard_and_consolidate(session.position, definition.answer)
    )
    session.play_move(deferred_move)
    assert play_graded_move(exercise, session, DEAL).result is MoveResult.WRONG


@pytest.mark.parametrize(("key", "winner"), [("endgame/1", "4"), ("endgame/3", "K")])
def test_only_one_of_seven_rounds_wins(key, winner):
    position = EXERCISES[key][0].create_session().position
    pairs = [str(move)[0] for move in STANDARD.get_legal_moves(position)]
    rounds = [" ".join(round_) for count in (1, 2, 3) for round_ in combinations(pairs, count)]
    assert len(rounds) == 7
    assert [
        round_ for round_ in rounds if can_win(STANDARD, discard_and_consolidate(position, round_))
    ] == [winner]


@pytest.mark.parametrize(
    ("game", "distances"), [(STANDARD, {1, 4, 5, 6}), (SIX_BY_SIX, {1, 5, 6, 7})]
)
def test_stated_adjacent_distances_match_the_rules(game, distances):
    assert {last - first for first, last in game.adjacent_cells} == distances


def test_each_rule_gains_and_together_they_win_seven_deals_in_ten():
    win_rates = [get_strategy_win_rate(STANDARD, last) for last in (None, *Theme)]
    for lesson, (before, current) in zip(LESSONS, pairwise(win_rates), strict=True):
        assert re.findall(r"\d+%", lesson.gain_text) == [
            format_percent(before),
            format_percent(current),
        ]
        assert round(100 * current) > round(100 * before)
    assert win_rates[-1] >= 0.7


@pytest.mark.parametrize(
    "game",
    [game for game in VARIANTS if game.id in json.loads(STRATEGY_PATH.read_text("utf-8"))],
    ids=lambda game: game.id,
)
def test_stored_win_rates_match_the_current_rules(game):
    stored = json.loads(STRATEGY_PATH.read_text("utf-8"))[game.id]
    count = 25 if game is STANDARD else 2
    states = make_initial_states(game, range(stored["first"], stored["first"] + count))
    for name, rules in build_rule_sets().items():
        actual = "".join(str(int(won)) for won in play_games(game, rules, states))
        assert actual == stored["sample"][name][:count], name


@pytest.mark.parametrize(
    "game", [game for game in VARIANTS if game.can_lose], ids=lambda game: game.id
)
def test_strategy_help_diagrams_show_a_loss_and_a_win(game):
    diagram_sets = [section.diagrams for section in build_strategy_help(game) if section.diagrams]
    assert diagram_sets
    for before, losing, winning in diagram_sets:
        assert sorted(before.position.cards) == sorted(game.deck)
        assert (
            run_to_completion(solve_position(game, losing.position)).solvability
            is Solvability.UNWINNABLE
        )
        assert can_win(game, winning.position)
        assert all(
            {*diagram.cards} <= {*game.get_grid(diagram.position)}
            for diagram in (before, losing, winning)
        )


def test_other_games_have_no_strategy_help():
    assert build_strategy_help(parse_session("game: golf deal: 1").game) == []
