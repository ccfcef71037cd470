"""Drills: one-click questions about where cards land on consolidating. They need no search."""

from dataclasses import replace
from enum import StrEnum, auto
from itertools import combinations
from random import Random
from typing import NamedTuple

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move
from montecarlo.i18n import LazyText, join_sentences, lazy_gettext
from montecarlo.training.exercise import Exercise
from montecarlo.training.puzzles import iter_puzzle_entries

# Questions grow from two rows to a full grid with a stock. Each level is a range of cards in play.
_CARD_COUNTS_BY_LEVEL = (range(8, 11), range(12, 15), range(16, 21), range(22, 25), range(28, 53))
DRILL_LEVEL_COUNT = len(_CARD_COUNTS_BY_LEVEL)
_MAX_CHOICE_COUNT, _MAX_CHOICE_DISTANCE = 3, 7


class DrillKind(StrEnum):
    """The values are stored in progress records."""

    LANDING = auto()
    TOUCHING = auto()

    @property
    def key(self) -> str:
        return f"drill/{self}"

    @property
    def heading(self) -> str:
        return str(_DRILL_TEXTS[self][0])

    @property
    def rule(self) -> str:
        return str(_DRILL_TEXTS[self][1])


_DRILL_TEXTS = {
    DrillKind.LANDING: (
        # Translators: "It" is a card, after a consolidation.
        lazy_gettext("Where does it land?"),
        # Translators: A place is one step in the grid's reading order.
        lazy_gettext(
            "Cards close up in reading order. Each moves back one place for every card taken "
            "before it."
        ),
    ),
    DrillKind.TOUCHING: (
        # Translators: Which cards will be adjacent, after a consolidation.
        lazy_gettext("Which will touch?"),
        lazy_gettext(
            "Cards touch at a side or a corner. Work out where each one lands, and then compare."
        ),
    ),
}


class Drill(NamedTuple):
    """A question about the grid that `discards` and a consolidation leave.

    `explanations` has sentences for each card that can be chosen. `answers` are the right cards.
    """

    exercise: Exercise
    discards: tuple[Move, ...]
    answers: tuple[Card, ...]
    explanations: dict[Card, tuple[LazyText, ...]]

    def format_explanation(self, card: Card) -> str:
        return join_sentences(*self.explanations[card])


def create_drill(kind: DrillKind, level: int, rng: Random) -> Drill:
    """Return a random question at `level`, from 0 to `DRILL_LEVEL_COUNT - 1`.

    The positions are those of the unrated puzzles, so no rated puzzle is seen in advance.
    """
    entries = [
        entry
        for entry in iter_puzzle_entries()
        if not entry.is_rated and entry.card_count in _CARD_COUNTS_BY_LEVEL[level]
    ]
    build_drill = _build_landing_drill if kind is DrillKind.LANDING else _build_touching_drill
    while True:
        exercise = rng.choice(entries).create_exercise()
        session = exercise.create_session()
        before = [*filter(None, exercise.game.get_grid(session.position))]
        for _ in range(1 + (level + 1) // 2):
            if pairs := [move for move in session.get_legal_moves() if move.cards]:
                session.play_move(rng.choice(pairs))
        discards = tuple(session.played_moves[exercise.start_cursor :])
        after = [*filter(None, exercise.game.get_grid(session.position))]
        question = Drill(replace(exercise, key=kind.key, number=None), discards, (), {})
        if drill := build_drill(question, before, after, rng):
            return drill


def _build_landing_drill(
    drill: Drill, before: list[Card], after: list[Card], rng: Random
) -> Drill | None:
    """Ask about a card that moves, given the grid `before` and `after`. None if no card does."""
    if not (moved_cards := [card for card in after if before.index(card) != after.index(card)]):
        return None
    card = rng.choice(moved_cards)
    start, end = before.index(card), after.index(card)
    # Translators: Shaded cards are darkened, and marked cards are highlighted.
    goal = lazy_gettext(
        "Suppose that you take the shaded cards and consolidate. Where does {card} land? "
        "Choose that cell.",
        card=format_cards([card]),
    )
    # Translators: A place is one step in the grid's reading order.
    text = lazy_gettext(
        "{card} moves from cell {start} to cell {end}: "
        "back one place for each shaded card before it.",
        card=format_cards([card]),
        start=start + 1,
        end=end + 1,
    )
    return drill._replace(
        exercise=replace(drill.exercise, goal=goal, cards=(card,)),
        answers=(before[end],),
        explanations={
            other: (text,)
            if index == end
            else (lazy_gettext("You chose cell {number}.", number=index + 1), text)
            for index, other in enumerate(before)
            if other != card
        },
    )


def _build_touching_drill(
    drill: Drill, before: list[Card], after: list[Card], rng: Random
) -> Drill | None:
    """Ask about pairs of different ranks, of which one comes to touch. None if there are none."""

    def is_adjacent(pair: tuple[Card, Card], grid: list[Card]) -> bool:
        return tuple(map(grid.index, pair)) in drill.exercise.game.adjacent_cells

    def describe_pair(pair: tuple[Card, Card]) -> LazyText:
        first, second = pair
        values = {
            "first": format_cards([first]),
            "second": format_cards([second]),
            "first_cell": after.index(first) + 1,
            "second_cell": after.index(second) + 1,
        }
        if is_adjacent(pair, after):
            # Translators: {first} and {second} are cards. The cells are numbers.
            return lazy_gettext(
                "{first} and {second} end up in cells {first_cell} and {second_cell}, which touch.",
                **values,
            )
        # Translators: {first} and {second} are cards. The cells are numbers.
        return lazy_gettext(
            "{first} and {second} end up in cells {first_cell} and {second_cell}, "
            "which do not touch.",
            **values,
        )

    pairs = [
        (first, second)
        for (i, first), (j, second) in combinations(enumerate(after), 2)
        if first.rank == second.rank and j - i <= _MAX_CHOICE_DISTANCE
    ]
    rng.shuffle(pairs)
    joined_pairs = (p for p in pairs if is_adjacent(p, after) and not is_adjacent(p, before))
    if not (answer := next(joined_pairs, None)):
        return None
    decoys_by_rank = {
        pair[0].rank: pair
        for pair in pairs
        if pair[0].rank != answer[0].rank and not is_adjacent(pair, after)
    }
    if not (decoys := [*decoys_by_rank.values()][: _MAX_CHOICE_COUNT - 1]):
        return None
    text = describe_pair(answer)
    explanations: dict[Card, tuple[LazyText, ...]] = dict.fromkeys(answer, (text,))
    explanations |= {card: (describe_pair(pair), text) for pair in decoys for card in pair}
    # Translators: Shaded cards are darkened, and marked cards are highlighted.
    goal = lazy_gettext(
        "Suppose that you take the shaded cards and consolidate. Which two marked cards of one "
        "rank will then touch? Choose either of them."
    )
    return drill._replace(
        exercise=replace(drill.exercise, goal=goal, cards=tuple(explanations)),
        answers=answer,
        explanations=explanations,
    )
