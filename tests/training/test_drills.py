import re
from random import Random

import pytest

from montecarlo.engine.card_text import parse_cards
from montecarlo.engine.position import Move
from montecarlo.games.monte_carlo import STANDARD, STOCK
from montecarlo.training import DrillKind, create_drill
from montecarlo.training.drills import DRILL_LEVEL_COUNT
from montecarlo.training.turns import play_turn

parametrize_levels = pytest.mark.parametrize("level", range(DRILL_LEVEL_COUNT))


def iter_drills(kind, level):
    """Yield drills, each with its position before and after its discards and a consolidation."""
    for seed in range(6):
        drill = create_drill(kind, level, Random(seed))
        before = drill.exercise.create_session().position
        assert bool(before.piles[STOCK].cards) == (level == DRILL_LEVEL_COUNT - 1)
        yield drill, before, play_turn(STANDARD, before, drill.discards)[1]


def parse_cell_indices(text):
    return [int(number) - 1 for number in re.findall(r"\d+\b(?![♣♠♥♦])", text)]


@parametrize_levels
def test_landing_answer_is_the_cell_in_which_the_card_lands(level):
    for drill, before, after in iter_drills(DrillKind.LANDING, level):
        (card,), (answer,) = parse_cards(str(drill.exercise.goal)), drill.answers
        start, end = before.get_pile_indices()[card], after.get_pile_indices()[card]
        assert start != end == before.get_pile_indices()[answer]
        assert parse_cell_indices(drill.format_explanation(answer)) == [start, end]


@parametrize_levels
def test_exactly_one_marked_pair_comes_to_touch(level):
    for drill, before, after in iter_drills(DrillKind.TOUCHING, level):
        marked_cards = drill.exercise.cards
        pairs = [m for m in STANDARD.get_legal_moves(after) if {*m.cards} <= {*marked_cards}]
        assert pairs == [Move(drill.answers)]
        assert pairs[0] not in STANDARD.get_legal_moves(before)
        assert len(marked_cards) == 2 * len({card.rank for card in marked_cards}) >= 4
        for card in marked_cards:
            text = drill.format_explanation(card)
            assert ("do not touch" in text) == (card not in drill.answers)
            cells = [after.get_pile_indices()[named] for named in parse_cards(text)]
            assert parse_cell_indices(text) == cells
