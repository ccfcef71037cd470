"""The search model for Four Bases: ranks only, with stock moves merged into the next play."""

from collections.abc import Iterable, Iterator

from montecarlo.analysis.games.four_bases.weights import FourBasesWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.matching.four_bases import FourBases

# (sorted foundation ranks, talon ranks in dealing order, waste size, redeals left).
type State = tuple[bytes, bytes, int, int]
type Step = tuple[int, int]  # (number of stock moves, foundation rank to play on).


class FourBasesModel(SearchModel[State, Step]):
    expansions_per_yield = 10

    def __init__(self, game: FourBases, position: Position, weights: FourBasesWeights) -> None:
        self._game, self._position, self._skip_cost = game, position, weights.skipped_card
        ranks = {card.rank: card for card in game.deck}
        self._adjacent_ranks = {
            rank: [other for other, top in ranks.items() if game.can_play_on(card, top)]
            for rank, card in ranks.items()
        }
        waste, stock = (
            position.piles[pile].cards for pile in (game.talon.waste_index, game.talon.stock_index)
        )
        assert game.talon.pass_limit
        self.start = (
            bytes(sorted(position.piles[pile].cards[-1].rank for pile in game.foundations)),
            bytes(card.rank for card in waste + stock[::-1]),
            len(waste),
            game.talon.pass_limit - 1 - position.pass_count,
        )
        self.stage_count = len(waste + stock) + 1

    def generate_successors(self, state: State) -> Iterator[Successor[Step, State]]:
        tops, cards, waste_size, redeals = state
        adjacent, size = self._adjacent_ranks, len(cards)
        rank_counts = {rank: cards.count(rank) for rank in adjacent}
        # Each card must be played on an adjacent rank, and can be covered only once.
        if any(
            rank_counts[a] > sum([rank_counts[b] + tops.count(b) for b in adjacent[a]])
            for a in adjacent
        ):
            return
        imbalance = sum(
            [(rank_counts[a] - rank_counts[b]) ** 2 for a in adjacent for b in adjacent[a] if a < b]
        )
        for index, rank in enumerate(cards):
            # Play a card in the first pass that reaches it, since the stock can still be turned
            # afterward.
            deal_count, redeals_left = index + 1 - waste_size, redeals
            if deal_count < 0:
                deal_count, redeals_left = deal_count + size + 1, redeals - 1
            for top in adjacent[rank]:
                if redeals_left >= 0 and top in tops:
                    new_tops = bytes(sorted(tops.replace(bytes([top]), bytes([rank]), 1)))
                    child = new_tops, cards[:index] + cards[index + 1 :], index, redeals_left
                    imbalance_delta = sum(
                        [
                            1 + 2 * (rank_counts[other] - rank_counts[rank])
                            for other in adjacent[rank]
                        ]
                    )
                    cost = (
                        self._skip_cost * (index - redeals_left * size)
                        + imbalance
                        + imbalance_delta
                    )
                    yield (deal_count, top), child, self.stage_count - size, cost

    def is_won(self, state: State) -> bool:
        return not state[1]

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        for deal_count, top in steps:
            tops = {position.piles[pile].cards[-1].rank: pile for pile in game.foundations}
            for _ in range(deal_count):
                yield DEAL
                position = apply_move(game, position, DEAL)
            yield (move := Move(position.piles[game.talon.waste_index].cards[-1:], tops[top]))
            position = apply_move(game, position, move)
