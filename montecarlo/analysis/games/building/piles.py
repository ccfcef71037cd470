"""Facts about single piles and the foundations, which the building games' model caches."""

from collections.abc import Callable, Set
from typing import NamedTuple

from montecarlo.analysis.games.building.card_classes import CardClasses

type RemainingSequences = tuple[bytes, ...]  # The card classes that each foundation still needs.


class FoundationInfo(NamedTuple):
    sequences_after: dict[int, RemainingSequences]  # The result of playing each playable card.
    safe: Set[int]
    remaining_count: int


class MovableRun(NamedTuple):
    """A run, the pile beneath it, the cost saved by moving it, and whether it splits a run."""

    run: bytes
    remainder: bytes
    saving: int
    is_split: bool


class PileCostCache(dict[bytes, int]):
    """Pile costs, each computed on demand from the cost of the pile without its top card."""

    def __init__(self, compute_card_cost: Callable[[bytes, int], int]) -> None:
        self._compute_card_cost, self[b""] = compute_card_cost, 0

    def __missing__(self, pile: bytes) -> int:
        cost = self[pile] = self[pile[:-1]] + self._compute_card_cost(pile[:-1], pile[-1])
        return cost


def compute_foundation_info(classes: CardClasses, sequences: RemainingSequences) -> FoundationInfo:
    # If two foundations accept a card, the one with more cards remaining gets it. If the other had
    # to overtake it, they can swap roles when they are level.
    sequences_after = {
        sequence[0]: tuple(sorted([*sequences[:index], sequence[1:], *sequences[index + 1 :]]))
        for index, sequence in sorted(enumerate(sequences), key=lambda item: len(item[1]))
        if sequence
    }
    # A card is safe if its whole class can go to the foundations now, and every card that could be
    # built on it is safe.
    needed_later = set(b"".join([sequence[1:] for sequence in sequences]))
    safe = set(sequences_after)
    successors = classes.tableau_successors
    while unsafe := {
        card for card in safe if card in needed_later or needed_later & successors[card]
    }:
        needed_later |= unsafe
        safe -= unsafe
    return FoundationInfo(sequences_after, safe, sum(map(len, sequences)))


def list_movable_runs(
    classes: CardClasses, column_costs: PileCostCache, pile: bytes
) -> list[MovableRun]:
    """Return each movable run at the top of `pile`, shortest first."""
    runs = []
    for start in reversed(range(len(pile))):
        remainder, run = pile[:start], pile[start:]
        is_split = bool(remainder) and run[0] in classes.run_successors[remainder[-1]]
        runs.append(
            MovableRun(run, remainder, column_costs[pile] - column_costs[remainder], is_split)
        )
        if not is_split:
            break
    return runs
