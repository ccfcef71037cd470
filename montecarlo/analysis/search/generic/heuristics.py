"""Evaluation functions for piles and positions, where higher is better, and dominant-move rules."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from montecarlo.analysis.search.column_weights import ColumnWeights
from montecarlo.engine.cards import ACE, KING, Card
from montecarlo.engine.game import Game
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Role
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.games.matching.base.pairs import PairingGame

CARDS_PER_KIND = 4


class KnownPile(NamedTuple):
    """The known part of a pile: `cards` omits the unseen cards, and `height` counts them."""

    pile_index: int
    role: Role
    cards: list[Card]
    height: int
    hidden_count: int


def evaluate_as_zero(game: Game, pile: KnownPile) -> float:
    return 0


def evaluate_score(game: Game, position: Position) -> float:
    return game.get_score(position)


def find_safe_move(game: Game, position: Position, moves: list[Move]) -> Move | None:
    """Return the game's safe move if it is in `moves`, or None.

    The query is slow, so it is skipped unless some move goes to a foundation.
    """
    slots = game.slots
    if any(
        move.to_pile is not None and slots[move.to_pile].role is Role.FOUNDATION for move in moves
    ):
        return safe if (safe := game.find_safe_move(position)) in moves else None
    return None


@dataclass(frozen=True)
class HeightHeuristic:
    """Penalizes a column or reserve by its squared height, so that tall piles are played first."""

    squared_height: float

    def __call__(self, game: Game, pile: KnownPile) -> float:
        is_counted = pile.role in (Role.COLUMN, Role.RESERVE)
        return -self.squared_height * pile.height**2 if is_counted else 0


@dataclass(frozen=True, kw_only=True)
class BuildingHeuristic(ColumnWeights[float]):
    """Pile heuristic for building games. Each field is the cost of one occurrence of a feature."""

    hidden: float = 0  # A face-down card.
    hidden_depth: float = 0  # Per face-down card, for each face-down card beneath it.
    column: float = 0  # A non-empty column.
    off_tableau: float = 0  # A card in a free cell, the stock or the waste.

    def __call__(self, game: BuildingGame, pile: KnownPile) -> float:
        if pile.role in (Role.FREE_CELL, Role.STOCK, Role.WASTE):
            return -self.off_tableau * pile.height
        if pile.pile_index not in game.columns or not pile.height:
            return 0
        cards = [card for card in pile.cards if card.rank]
        cost = (
            self.column
            + self.hidden * pile.hidden_count
            + self.hidden_depth * math.comb(pile.hidden_count, 2)
        )
        for lower_card, upper_card in pairwise(cards):
            if upper_card not in game.run_successors[lower_card]:
                is_built = upper_card in game.tableau_successors[lower_card]
                cost += self.compute_break_cost(upper_card.rank, lower_card.rank, is_built)
        if self.blocker or self.buried_card or self.blocker_rank:
            ranks = [card.rank for card in cards]
            for index, rank in enumerate(ranks):
                cost += self.compute_blocker_cost(rank, ranks[:index])
        return -cost


@dataclass(frozen=True)
class ClearingHeuristic:
    """Pile heuristic for clearing games. Each field is a cost per remaining tableau card."""

    card: float = 0  # Unconditional.
    height: float = 0  # For each card in its pile.
    cover: float = 0  # For each pile that it covers, directly or indirectly.
    end_rank: float = 0  # If it is an ace or a king.

    def __call__(self, game: ClearingGame, pile: KnownPile) -> float:
        if pile.role in (Role.STOCK, Role.WASTE) or pile.pile_index not in game.covering_piles:
            return 0
        covered_piles = {pile.pile_index}
        for pile_index in reversed(game.covering_piles):
            if covered_piles.intersection(game.covering_piles[pile_index]):
                covered_piles.add(pile_index)
        cost_per_card = (
            self.card + self.height * pile.height + self.cover * (len(covered_piles) - 1)
        )
        end_rank_count = sum(card.rank in (ACE, KING) for card in pile.cards)
        return -cost_per_card * pile.height - self.end_rank * end_rank_count


def find_kind_clearing_move(
    game: PairingGame, position: Position, moves: list[Move]
) -> Move | None:
    """Return a pair of a kind whose remaining cards can all be removed now, or None."""
    discarded_counts = Counter(map(game.get_match_key, position.piles[-1].cards))
    move_counts = Counter(game.get_match_key(move.cards[0]) for move in moves)
    for move in moves:
        kind = game.get_match_key(move.cards[0])
        if move_counts[kind] == math.comb(CARDS_PER_KIND - discarded_counts[kind], 2):
            return move
    return None
