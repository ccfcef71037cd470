"""The weights of Crossroads. Their values are in the JSON files."""

from dataclasses import dataclass

from montecarlo.analysis.search.generic.heuristics import (
    KnownPile,
)
from montecarlo.engine.slots import Role
from montecarlo.games.matching.base.pairs import PairingGame

_ARM_COUNT = 4


@dataclass(frozen=True)
class CenterHeuristic:
    """Rewards a deep center pile while the arms could match each unpaired rank in it."""

    card: float  # Reward per card.
    overflow: float  # Cost per card from the first at which unpaired ranks outnumber the arms.
    max_unpaired: float  # Cost, times the highest number of unpaired ranks at any depth.
    unpaired: float  # Cost per unpaired rank.

    def __call__(self, game: PairingGame, pile: KnownPile) -> float:
        if pile.role is not Role.WASTE:
            return 0
        unpaired_ranks: set[int] = set()
        max_unpaired = overflow_count = 0
        for card in pile.cards:
            unpaired_ranks ^= {card.rank}
            max_unpaired = max(max_unpaired, len(unpaired_ranks))
            overflow_count += max_unpaired > _ARM_COUNT
        return (
            self.card * len(pile.cards)
            - self.overflow * overflow_count
            - self.max_unpaired * max_unpaired
            - self.unpaired * len(unpaired_ranks)
        )
