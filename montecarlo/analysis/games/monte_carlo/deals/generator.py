"""Generates No-Consolidation deals that need no guess, by reverse play from an empty grid.

Each planned pair is discarded in the round in which it appears, since a player could not know
to defer it. The daily deals depend on the exact sequence of random calls made here.
"""

from random import Random

from montecarlo.analysis.games.monte_carlo.variants.deduction import DeductiveSolver, Flaw
from montecarlo.analysis.results import Difficulty
from montecarlo.analysis.tasks import Task
from montecarlo.engine.cards import RANKS, Card
from montecarlo.engine.deals import Deal, pick_integer_below, shuffle_items
from montecarlo.games.monte_carlo import MonteCarlo

type CellPair = tuple[int, int]
# For each two planned pairs whose cards are ever adjacent: whether that happens only in the round
# that discards both.
type PairAdjacencies = dict[frozenset[int], bool]

# The number of pairs discarded before each deal, ahead of a final round of twelve. A deal brings
# two cards for each discarded pair, so a round has at most twice the pairs of the previous one.
# Fourteen pairs exhaust the stock; thirteen leave its last card, whose partner remains in the grid.
_SCHEDULES = ((3, 4, 7), (2, 4, 8), (1, 2, 4, 7))
_LAST_CARD_SCHEDULES = ((2, 4, 7), (3, 4, 6))
_FLAW_BY_DIFFICULTY = {
    Difficulty.EASY: Flaw.STRANDS_CARDS,
    Difficulty.MEDIUM: Flaw.GAP_TOO_EARLY,
    Difficulty.HARD: Flaw.NO_WINNING_GAP,
}
_MAX_DECOYS = 3


def construct_deal(solver: DeductiveSolver, difficulty: Difficulty, rng: Random) -> Task[Deal]:
    """Return a deal of `difficulty` (any grade for WINNABLE) with at least one losing pair."""
    model = solver.model
    required_flaw = (
        _FLAW_BY_DIFFICULTY.get(difficulty) or shuffle_items(_FLAW_BY_DIFFICULTY.values(), rng)[0]
    )
    while True:
        yield
        if deal := _try_construct_deal(
            model.game, rng, leaves_last_card=required_flaw is not Flaw.STRANDS_CARDS
        ):
            hardest_flaw = yield from solver.find_hardest_flaw(
                model.encode_position(model.game.deal_cards(deal.cards))
            )
            if hardest_flaw is required_flaw:
                return deal


def _try_construct_deal(game: MonteCarlo, rng: Random, *, leaves_last_card: bool) -> Deal | None:
    """Return a random candidate deal, or None if its rounds could not be laid out."""
    # The stock size is odd, so the last round omits one cell: a gap, or the last card's partner.
    odd_cell = (
        game.cell_count
        - 1
        - pick_integer_below(
            game.cell_count - game.column_count if leaves_last_card else game.column_count, rng
        )
    )
    if not (plan := _plan_rounds(game, odd_cell, rng, leaves_last_card=leaves_last_card)):
        return None
    # Before ranks are assigned, pair n consists of the card ids 2n and 2n + 1.
    card_ids = iter(range(len(game.deck)))
    grid = {odd_cell: next(card_ids)} if leaves_last_card else {}
    stock = [next(card_ids)] if leaves_last_card else []
    adjacencies: PairAdjacencies = {}
    later_pairs: set[int] = set()
    for cell_pairs in plan:
        cells = [cell for cell_pair in cell_pairs for cell in cell_pair]
        stock[:0] = [grid[cell] for cell in sorted(cells) if cell in grid]
        grid.update(zip(cells, card_ids, strict=False))
        for a, b in game.adjacent_cells:
            if a in grid and b in grid:
                pairs = frozenset((grid[a] // 2, grid[b] // 2))
                adjacencies[pairs] = pairs.isdisjoint(later_pairs)
        later_pairs.update(card_id // 2 for card_id in grid.values())
    cards = _assign_cards(game, adjacencies, rng)
    return Deal(
        tuple(
            cards[card_id] for card_id in [*(grid[cell] for cell in range(game.cell_count)), *stock]
        )
    )


def _assign_cards(game: MonteCarlo, adjacencies: PairAdjacencies, rng: Random) -> dict[int, Card]:
    """Map card ids to cards, giving each rank to two planned pairs.

    Two adjacent pairs of one rank form a decoy: a legal pair that is not in the plan. A decoy is
    fair only if all four cards are visible, so other pairs of one rank are kept apart if possible.
    """
    pairs = shuffle_items(range(len(game.deck) // 2), rng)
    rank_groups: list[frozenset[int]] = []
    for group in shuffle_items((group for group, is_fair in adjacencies.items() if is_fair), rng):
        if len(rank_groups) < _MAX_DECOYS and len(group) == 2 and group.issubset(pairs):
            rank_groups.append(group)
            pairs = [pair for pair in pairs if pair not in group]
    while pairs:
        first = pairs.pop()
        second = next(
            (pair for pair in pairs if frozenset((first, pair)) not in adjacencies), pairs[0]
        )
        pairs.remove(second)
        rank_groups.append(frozenset((first, second)))
    cards: dict[int, Card] = {}
    for group, rank in zip(rank_groups, shuffle_items(RANKS, rng), strict=True):
        rank_cards = shuffle_items([card for card in game.deck if card.rank == rank], rng)
        card_ids = (2 * pair + offset for pair in sorted(group) for offset in (0, 1))
        cards.update(zip(card_ids, rank_cards, strict=True))
    return cards


def _plan_rounds(
    game: MonteCarlo, odd_cell: int, rng: Random, *, leaves_last_card: bool
) -> list[list[CellPair]] | None:
    """Return the cell pairs of each round, last round first, or None if they do not fit."""
    plan = [
        _select_disjoint_pairs(
            [cell_pair for cell_pair in game.adjacent_cells if odd_cell not in cell_pair], rng
        )
    ]
    if len(plan[0]) < game.cell_count // 2:
        return None
    for pair_count in reversed(
        shuffle_items(_LAST_CARD_SCHEDULES if leaves_last_card else _SCHEDULES, rng)[0]
    ):
        cell_pairs = shuffle_items(game.adjacent_cells, rng)
        required_pair = None
        # The stock runs out just before `odd_cell` in this deal.
        if len(plan) == 1 and not leaves_last_card:
            cell_pairs = [cell_pair for cell_pair in cell_pairs if max(cell_pair) <= odd_cell]
            required_pair = next(cell_pair for cell_pair in cell_pairs if odd_cell in cell_pair)
        if not (
            selected := _select_covering_pairs(plan[-1], pair_count, required_pair, cell_pairs)
        ):
            return None
        plan.append(selected)
    return plan


def _select_disjoint_pairs(cell_pairs: list[CellPair], rng: Random) -> list[CellPair]:
    """Return random disjoint cell pairs. Choosing in reading order seldom isolates a cell."""
    covered: set[int] = set()
    tiling = []
    for cell_pair in sorted(shuffle_items(cell_pairs, rng), key=min):
        if covered.isdisjoint(cell_pair):
            covered.update(cell_pair)
            tiling.append(cell_pair)
    return tiling


def _select_covering_pairs(
    later_pairs: list[CellPair],
    pair_count: int,
    required_pair: CellPair | None,
    cell_pairs: list[CellPair],
) -> list[CellPair] | None:
    """Return `pair_count` disjoint cell pairs that overlap all of `later_pairs`, or None.

    No later pair is then available before its round. `required_pair`, if given, is selected first.
    """
    uncovered = {cell: pair for pair in later_pairs for cell in pair}
    selected: list[CellPair] = []
    while cell_pairs and len(selected) < pair_count:
        a, b = required_pair or max(
            cell_pairs, key=lambda cell_pair: len({*map(uncovered.get, cell_pair)} - {None})
        )
        required_pair = None
        selected.append((a, b))
        cell_pairs = [
            cell_pair for cell_pair in cell_pairs if a not in cell_pair and b not in cell_pair
        ]
        uncovered = {
            cell: pair for cell, pair in uncovered.items() if a not in pair and b not in pair
        }
    return selected if len(selected) == pair_count and not uncovered else None
