"""The weights of Paganini. Their values are in the JSON files."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from montecarlo.engine.position import Position
from montecarlo.games.building.paganini import Paganini


class PaganiniWeights(NamedTuple):
    """The cost of each feature of a state."""

    misplaced: int  # Per card outside its final cell.
    distance: int  # Per column between a card and its final cell.
    repetition_penalty: int  # Per doubling of the number of times that a step was generated.


@dataclass(frozen=True)
class LinkHeuristic:
    """For the generic search: the score, plus a reward for cards in sequence anywhere."""

    link: float  # Per card directly after its predecessor.

    def __call__(self, game: Paganini, position: Position) -> float:
        pairs = pairwise(pile.cards for pile in position.piles)
        link_count = sum(
            left != () and right == game.foundation_successors[left[0]] != ()
            for left, right in pairs
        )
        return game.get_score(position) + self.link * link_count
