"""The weights of the building games' model. Their values are in the JSON files."""

from dataclasses import dataclass

from montecarlo.analysis.games.building.card_classes import CardClasses
from montecarlo.analysis.search.column_weights import ColumnWeights


@dataclass(frozen=True, kw_only=True)
class BuildingWeights(ColumnWeights[int]):
    """The cost of each feature of a state, and two search options."""

    card: int = 0  # Per card not on a foundation.
    column: int = 0  # Per non-empty column.
    depth: int = 0  # Per column card, for each card beneath it.
    off_tableau: int = 0  # Per card in the stock or the waste.
    waste_break: int = 0  # Per waste card that the card beneath cannot be built on.
    # Per waste card, for each four ranks by which those beneath it are lower.
    waste_buried: int = 0
    # Per doubling of the visit count of a move's rarest resulting pile.
    repetition_penalty: int = 0
    move_cost: int = 0
    # Whether a foundation move starts a new stage even while cards remain to be dealt.
    has_eager_stages: bool = False
    # Whether a run is split only to play the card beneath to a foundation. This may miss a win.
    prunes_run_splits: bool = False

    def compute_column_cost(self, classes: CardClasses, pile: bytes, top: int) -> int:
        """Return the cost added by putting the card `top` on the column `pile`."""
        if not pile:
            return self.card + self.column
        cost, ranks = self.card + self.depth * len(pile), classes.ranks
        if top not in classes.run_successors[pile[-1]]:
            is_built = top in classes.tableau_successors[pile[-1]]
            cost += self.compute_break_cost(ranks[top], ranks[pile[-1]], is_built)
        return cost + self.compute_blocker_cost(ranks[top], pile.translate(ranks))

    def compute_waste_cost(self, classes: CardClasses, pile: bytes, top: int) -> int:
        """Return the cost added by putting the card `top` on the waste `pile`."""
        cost = self.card + self.off_tableau
        if pile and pile[-1] not in classes.tableau_successors[top]:
            cost += self.waste_break
        if self.waste_buried:
            rank, ranks_beneath = classes.ranks[top], pile.translate(classes.ranks)
            total_difference = sum([rank - lower for lower in ranks_beneath if lower < rank])
            cost += self.waste_buried * total_difference // 4
        return cost
