"""The weights of Mahjong. Their values are in the JSON files."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from montecarlo.analysis.search.generic.heuristics import (
    CARDS_PER_KIND,
    KnownPile,
)
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role
from montecarlo.games.matching.mahjong import Mahjong


class MahjongWeights(NamedTuple):
    """The costs of removing a pair."""

    tile: int  # Per remaining tile.
    open_kind: int  # Per kind with one pair left.
    free_tile: int  # Per free tile of the pair's kind.


@dataclass(frozen=True)
class LayerHeuristic:
    """For the generic search: penalizes a tile by its layer, since a higher tile covers more."""

    layer: float

    def __call__(self, game: Mahjong, pile: KnownPile) -> float:
        if pile.role is Role.DISCARDS or not pile.height:
            return 0
        return -self.layer * game.locations[pile.pile_index].z


@dataclass(frozen=True)
class OpenKindHeuristic:
    """For the generic search: penalizes each partly removed kind, whose last pair is fixed."""

    open_kind: float

    def __call__(self, game: Mahjong, position: Position) -> float:
        discarded_counts = Counter(map(game.get_match_key, position.piles[-1].cards))
        return -self.open_kind * sum(count < CARDS_PER_KIND for count in discarded_counts.values())
