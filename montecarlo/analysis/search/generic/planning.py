"""Planning and solving with the generic best-first search."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from montecarlo.analysis.results import Solution, Solvability
from montecarlo.analysis.search.generic.best_first import BestFirstSearch, Node
from montecarlo.analysis.search.generic.config import SearchConfig
from montecarlo.analysis.tasks import Task
from montecarlo.engine.game import Game
from montecarlo.engine.position import MaskedPosition, Move, Position
from montecarlo.i18n import LazyText

_MAX_NODE_LIMIT_FACTOR = 4  # Multiplies `plan_node_limit` while no progress is found.


class Plan(NamedTuple):
    """A line of moves. `is_proved_loss` means that no order of the unseen cards can be won.

    `reason` explains a first move whose purpose the line does not show. `fallback_moves` lead to
    the best unexpanded node of a search that reached its node limit, and need not make progress.
    """

    moves: tuple[Move, ...] = ()
    is_proved_loss: bool = False
    reason: LazyText | None = None
    fallback_moves: tuple[Move, ...] = ()


def find_plan[GameT: Game](
    game: GameT,
    config: SearchConfig[GameT],
    masked: MaskedPosition,
    excluded: Sequence[MaskedPosition],
    skip: Collection[Move] = (),
    *,
    accept_any: bool = False,
    is_lost: bool = False,
) -> Task[Plan]:
    """Return a win, or else the best line that reveals a card, or else one to a better position.

    Each is bounded progress, so following plans terminates. If `is_lost`, or if the search proves
    a loss, only a higher score counts as better. Lines avoid the `excluded` positions. With
    `accept_any`, the first line that reveals a card or raises the score is returned.
    """
    search = BestFirstSearch(game, config, masked, masked.get_unseen_cards(), skip)
    for earlier_position in excluded:
        search.exclude_position(earlier_position)
        yield
    node_limit, score = config.plan_node_limit * _MAX_NODE_LIMIT_FACTOR, game.get_score(masked)
    best_node = scoring_node = search.root
    revealing_node: Node | None = None
    for result in search:
        yield
        if accept_any and (
            sufficient_node := revealing_node or (scoring_node.parent and scoring_node)
        ):
            return Plan(sufficient_node.line)
        if not result:
            if search.node_count >= node_limit:
                target = revealing_node or (
                    scoring_node if is_lost else _truncate_line(search.root, best_node)
                )
                return Plan(target.line, is_lost, fallback_moves=search.current_node.line)
            continue
        node, position = result
        if node.has_revealed:
            if not revealing_node or node.value > revealing_node.value:
                revealing_node = node
                node_limit = min(
                    search.node_count + config.stall_node_limit, config.plan_node_limit
                )
        elif game.is_won(position):
            return Plan(node.line)
        else:
            if node.value > best_node.value:
                best_node, node_limit = node, min(node_limit, config.plan_node_limit)
            is_better = not scoring_node.parent or node.value > scoring_node.value
            if is_better and game.get_score(position) > score:
                scoring_node = node
    if revealing_node:
        return Plan(revealing_node.line, is_lost)
    # Exhaustion is a proof only if no position was excluded, so search again without `excluded`.
    is_unproved = search.frontier.has_hit_excluded and not is_lost
    if is_unproved and (
        skip or not (yield from find_plan(game, config, masked, ())).is_proved_loss
    ):
        return Plan(best_node.line)
    return Plan(scoring_node.line, is_proved_loss=not skip)


def _truncate_line(root: Node, best: Node) -> Node:
    """Return the first node on the path to `best` with over a third of its gain in value.

    The end of an unfinished search is often a dead end, so the caller replans before it.
    """
    threshold = root.value + (best.value - root.value) / 3
    node = best
    while node.parent:
        if node.value > threshold:
            best = node
        node = node.parent
    return best


def solve_position[GameT: Game](
    game: GameT, config: SearchConfig[GameT], start: Position, node_limit: int
) -> Task[Solution]:
    """Search from `start` with every card known, for about `node_limit` nodes at most."""
    if game.is_won(start):
        return Solution(Solvability.WINNABLE)
    search = BestFirstSearch(game, config, start, frozenset())
    reported_count = 0
    for result in search:
        yield search.node_count - reported_count
        reported_count = search.node_count
        if not result:
            if search.node_count >= node_limit:
                return Solution(Solvability.UNKNOWN, node_count=search.node_count)
        elif game.is_won(result[1]):
            return Solution(Solvability.WINNABLE, result[0].line, search.node_count)
    return Solution(Solvability.UNWINNABLE, node_count=search.node_count)
