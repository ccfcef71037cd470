"""Heuristics and node limits of the generic search. One unit of value is one point of score."""

from collections.abc import Callable
from typing import Any, NamedTuple

from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.generic import heuristics
from montecarlo.analysis.search.generic.heuristics import KnownPile
from montecarlo.engine.game import Game
from montecarlo.engine.position import Move, Position


class SearchConfig[GameT: Game](NamedTuple):
    """A position's value is the sum of its cached pile values plus `position_heuristic`."""

    pile_heuristic: Callable[[GameT, KnownPile], float] = heuristics.evaluate_as_zero
    position_heuristic: Callable[[GameT, Position], float] = heuristics.evaluate_score
    move_cost: float = 0.01
    # Priority penalty per doubling of the visit count of a node's rarest changed pile.
    repetition_penalty: float = 1
    plan_node_limit: int = 8_000
    # Further nodes to search after the best line so far that reveals a card.
    stall_node_limit: int = 500
    # Node limit for proving a shuffle winnable. If 0, only precomputed deals are offered.
    deal_node_limit: int = 0
    # Returns one of the given moves that loses no win, so that the others can be pruned, or None.
    find_dominant_move: Callable[[GameT, Position, list[Move]], Move | None] = (
        heuristics.find_safe_move
    )
    compares_tops_only: bool = False  # Whether piles with the same top card are equivalent.


_NODE_LIMIT_KEYS = "plan_node_limit", "stall_node_limit", "deal_node_limit"
_PILE_HEURISTICS: dict[str, Callable[..., Callable[[Any, KnownPile], float]]] = {
    "building": heuristics.BuildingHeuristic,
    "clearing": heuristics.ClearingHeuristic,
    "height": heuristics.HeightHeuristic,
}


def create_search_config(parameters: Parameters) -> SearchConfig[Any]:
    """Return a config with the node limits, weights and pile heuristic of `parameters`."""
    fields = {key: parameters[key] for key in _NODE_LIMIT_KEYS if key in parameters}
    for section, create_heuristic in _PILE_HEURISTICS.items():
        if section in parameters:
            fields["pile_heuristic"] = create_heuristic(**parameters[section])
    return SearchConfig(**fields, **parameters.get("generic", {}))
