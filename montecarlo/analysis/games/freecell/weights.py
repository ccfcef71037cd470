"""The weights of FreeCell. Their values are in the JSON files."""

from dataclasses import dataclass

from montecarlo.analysis.search.column_weights import ColumnWeights
from montecarlo.engine.position import Position
from montecarlo.games.building.base.building import BuildingGame


@dataclass(frozen=True, kw_only=True)
class FreeCellWeights(ColumnWeights[int]):
    """The cost of each feature of a state."""

    card: int  # Per card in a column.
    column: int  # Per non-empty column.
    low_bottom: int  # Per rank by which a column's bottom card is below king.
    cell: int  # Per occupied cell.
    squared_cells: int  # Times the square of the number of occupied cells.
    covering_card: int  # Per card above one that a foundation accepts.
    repetition_penalty: int  # Per doubling of the visit count of the rarest changed column.
    move_cost: int


@dataclass(frozen=True)
class CoveringHeuristic:
    """For the generic search: the foundations' card count, less a cost for covering the next."""

    covering_card: float

    def __call__(self, game: BuildingGame, position: Position) -> float:
        foundation_piles = [position.piles[index].cards for index in game.foundations]
        playable_cards = {
            card
            for cards in foundation_piles
            for card in (game.foundation_successors[cards[-1]] if cards else game.aces)
        }
        depth = 0
        for index in game.columns:
            cards = position.piles[index].cards
            for card in playable_cards.intersection(cards):
                depth += len(cards) - 1 - cards.index(card)
        return sum(map(len, foundation_piles)) - self.covering_card * depth
