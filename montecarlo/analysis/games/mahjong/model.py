"""The search model for Mahjong. Bit i of a state is set while pile i holds a tile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from montecarlo.analysis.games.mahjong.weights import MahjongWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.position import Move, Position
from montecarlo.games.matching.mahjong import Mahjong

type Step = list[int]  # Tile bits, removed two at a time.
# (own bit, masks of the tiles above, to the left and to the right).
type _Tile = tuple[int, int, int, int]


class MahjongModel(SearchModel[int, Step]):
    expansions_per_yield = 1

    def __init__(self, game: Mahjong, position: Position, weights: MahjongWeights) -> None:
        self._weights = weights
        self._tiles = {
            1 << pile_index: position.piles[pile_index].cards[0]
            for pile_index in game.get_occupied_indices(position)
        }
        kinds: defaultdict[int, list[_Tile]] = defaultdict(list)
        for pile_index in game.get_occupied_indices(position):
            kinds[game.get_match_key(self._tiles[1 << pile_index])].append(
                (1 << pile_index, *game.neighbor_masks[pile_index])
            )
        self._kinds = list(kinds.values())
        self.start = sum(self._tiles)
        self.stage_count = len(kinds) + 1

    def generate_successors(self, state: int) -> Iterator[Successor[Step, int]]:
        safe_tiles: list[int] = []
        # If every remaining tile of a kind is free, removing them loses no win.
        while kinds := self._group_remaining_tiles(state):
            availability = [(_list_free_tiles(state, kind), len(kind)) for kind in kinds]
            clearable = [
                tile for free, count in availability if len(free) == count for tile in free
            ]
            if not clearable:
                break
            safe_tiles += clearable
            state ^= sum(clearable)
        else:
            yield safe_tiles, state, 0, 0
            return
        if _can_win_relaxation(state, kinds):
            open_kind_count = sum(len(kind) == 2 for kind in kinds)
            stage = len(self._kinds) - len(kinds) + open_kind_count + 1
            weights = self._weights
            state_cost = weights.tile * state.bit_count() + weights.open_kind * open_kind_count
            for free, _ in availability:
                cost = state_cost + weights.free_tile * len(free)
                for pair in combinations(free, 2):
                    yield [*safe_tiles, *pair], state ^ sum(pair), stage, cost

    def _group_remaining_tiles(self, state: int) -> list[list[_Tile]]:
        """Return the tiles of `state` grouped by kind, omitting empty groups."""
        kinds = ([tile for tile in kind if state & tile[0]] for kind in self._kinds)
        return list(filter(None, kinds))

    def is_won(self, state: int) -> bool:
        return not state

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        tiles = (self._tiles[bit] for step in steps for bit in step)
        return map(Move, zip(tiles, tiles, strict=True))


def _list_free_tiles(state: int, tiles: list[_Tile]) -> list[int]:
    """Return the bits of the `tiles` that are uncovered and have an open side in `state`."""
    return [
        bit
        for bit, above, left, right in tiles
        if not (state & above or (state & left and state & right))
    ]


def _can_win_relaxation(state: int, kinds: list[list[_Tile]]) -> bool:
    """Return whether a relaxed game is winnable: after a kind's first pair, tiles go singly.

    No move can lose that game, so one greedy playout decides it.
    """
    pending = [(kind, 2) for kind in kinds]
    while pending:
        previous_state, current, pending = state, pending, []
        for kind, required_count in current:
            if len(free := _list_free_tiles(state, kind)) < required_count:
                pending.append((kind, required_count))
                continue
            state ^= sum(free)
            if len(free) < len(kind):
                pending.append(([tile for tile in kind if state & tile[0]], 1))
        if state == previous_state:
            return False
    return True
