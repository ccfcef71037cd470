"""Turns plans into hints, and caches them for as long as the player follows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from montecarlo.analysis.masking import map_hint_by_index
from montecarlo.analysis.results import Hint, SearchStatus
from montecarlo.analysis.search.generic import hint_text
from montecarlo.analysis.search.generic.line_simplification import simplify_line
from montecarlo.analysis.search.generic.planning import Plan
from montecarlo.analysis.search.reasons import explain_step
from montecarlo.analysis.search.reasons.sentences import format_sentence
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.analysis.tasks import Task, collect_items
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL, MaskedPosition, Position

# Fallback moves need not make progress. So that hints terminate, none is planned once this many
# moves have neither revealed a card nor raised the score.
_STALL_MOVE_LIMIT = 60

# Explaining every move of a long plan at once would delay its first hint, and fix its language.
type LazyHint = Callable[[], Hint]


class Planner(Protocol):
    def __call__(
        self,
        masked: MaskedPosition,
        excluded: Sequence[MaskedPosition],
        *,
        accept_any: bool = False,
    ) -> Task[Plan]:
        """Return a plan. With `accept_any`, the caller only tests whether it has a move."""


@dataclass
class _CachedLine:
    """The hints and positions of one game, from the request made after `start` moves."""

    start: int
    positions: list[MaskedPosition]
    hints: list[LazyHint] = field(default_factory=list)
    # Whether the last position reveals a card that is still unseen.
    ends_in_placeholder: bool = False

    def try_advance(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> bool:
        """Return whether play has followed this line, and if so store `masked` in it."""
        offset = len(history) - self.start
        if not 0 <= offset < len(self.positions):
            return False
        played_positions = [*history[self.start :], masked]
        # Compare by identity, so that another game of the same deal does not inherit these hints.
        if (
            played_positions[0] is not self.positions[0]
            or played_positions[:offset] != self.positions[:offset]
        ):
            return False
        if self.ends_in_placeholder and offset == len(self.hints):
            if _get_pile_sizes(masked) != _get_pile_sizes(self.positions[offset]):
                return False
            self.ends_in_placeholder = False
        elif masked != self.positions[offset]:
            return False
        self.positions[offset] = masked
        return True


@dataclass
class PlanCache:
    """Serves hints from the current plan, and calls `planner` when play leaves it."""

    game: Game
    planner: Planner
    _cached_line: _CachedLine | None = None

    def copy(self) -> PlanCache:
        """Return a cache with the same line, which changes independently of this one."""
        if line := self._cached_line:
            line = replace(line, positions=line.positions.copy(), hints=line.hints.copy())
        return replace(self, _cached_line=line)

    def find_hint(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> Task[Hint]:
        cached_line = self._cached_line
        if not cached_line or not cached_line.try_advance(masked, history):
            cached_line = self._cached_line = _CachedLine(len(history), [masked])
        offset = len(history) - cached_line.start
        if offset < len(cached_line.hints):
            return cached_line.hints[offset]()
        excluded = yield from list_repeatable_positions(masked, history)
        plan = yield from self.planner(masked, excluded)
        fallback_moves = plan.fallback_moves
        if not plan.moves and not plan.is_proved_loss and len(excluded) > offset:
            # Progress may require returning through positions that the player reached without
            # hints.
            plan = yield from self.planner(masked, excluded[:offset])
        if plan.moves:
            hints, positions = yield from self._explain_plan(masked, plan, excluded)
        elif plan.is_proved_loss:
            return Hint(None, str(hint_text.NO_USEFUL_MOVE), SearchStatus.PROVED_LOSS)
        elif fallback_moves and self._count_stalled_moves(masked, excluded) < _STALL_MOVE_LIMIT:
            hints, positions = yield from self._explain_plan(masked, Plan(fallback_moves), excluded)
            hints = [partial(_mark_as_guess, hint) for hint in hints]
        else:
            return Hint(None, str(hint_text.SEARCH_GAVE_UP), SearchStatus.INCONCLUSIVE)
        # Update without yielding, since the task may be canceled at any yield.
        cached_line.hints[offset:], cached_line.positions[offset:] = hints, positions
        cached_line.ends_in_placeholder = len(positions[-1].get_unseen_cards()) < len(
            masked.get_unseen_cards()
        )
        return hints[0]()

    def is_stuck(self, masked: MaskedPosition) -> Task[bool]:
        """Return whether the loss is proved and no plan has a move. The cache is unchanged."""
        cached_line = self._cached_line
        if cached_line and masked in cached_line.positions[: len(cached_line.hints)]:
            return False
        plan = yield from self.planner(masked, (), accept_any=True)
        return plan.is_proved_loss and not plan.moves

    def _count_stalled_moves(
        self, masked: MaskedPosition, repeatable_positions: Sequence[MaskedPosition]
    ) -> int:
        score = self.game.get_score(masked)
        return sum(self.game.get_score(position) >= score for position in repeatable_positions)

    def explain_alternative(self, masked: MaskedPosition, plan: Plan) -> Task[Hint]:
        """Return the hint for the first move of `plan`, which is not the best plan."""
        if plan.moves == (DEAL,):
            plan = plan._replace(reason=hint_text.ALTERNATIVE_DEAL)
        # Simplifying the line could bring a skipped move to the front.
        return self._make_hint(plan, (yield from self._list_steps(masked, plan)), 0, masked)

    def _list_steps(self, masked: MaskedPosition, plan: Plan) -> Task[list[Step]]:
        """Return the steps of `plan`, up to the first that reveals a card."""
        steps: list[Step] = []
        for move in plan.moves:
            steps.append(Step(self.game, steps[-1].result if steps else masked, move))
            if steps[-1].reveals_unseen_card:
                break
            yield
        return steps

    def _explain_plan(
        self, masked: MaskedPosition, plan: Plan, excluded: Sequence[MaskedPosition]
    ) -> Task[tuple[list[LazyHint], list[MaskedPosition]]]:
        """Return the hints and positions of `plan`, simplified unless that repeats a position."""
        planned_steps = yield from self._list_steps(masked, plan)
        for steps in ((yield from simplify_line(planned_steps)), planned_steps):
            results = yield from collect_items(step.result.mask_unseen_cards() for step in steps)
            if steps == planned_steps or len({*results} - {masked, *excluded}) == len(results) > 0:
                break
        positions = [masked, *results]
        hints: list[LazyHint] = [
            partial(self._make_hint, plan, steps, index, positions[index])
            for index in range(len(steps))
        ]
        return hints, positions

    def _make_hint(
        self, plan: Plan, steps: Sequence[Step], index: int, masked: MaskedPosition
    ) -> Hint:
        """Return the hint for `steps[index]`, whose position masks to `masked`."""
        step, last = steps[index], steps[-1]
        explanation = explain_step(self.game, steps[index:])
        if not index and plan.reason and step.move == plan.moves[0]:
            explanation = format_sentence(plan.reason)
        is_winning = not last.reveals_unseen_card and self.game.is_won(last.result)
        if not index and is_winning and step is not last:
            explanation = explanation.append(format_sentence(hint_text.WINNING_LINE))
        status = SearchStatus.PROVED_LOSS if plan.is_proved_loss else SearchStatus.OK
        hint = Hint(
            step.move, explanation.text, status, explanation.cards, explanation.repeat_count
        )
        # Masking renumbers the copies of a card, so map the hint by index.
        return map_hint_by_index(hint, step.position, masked)


def _mark_as_guess(get_hint: LazyHint) -> Hint:
    return Hint(get_hint().move, str(hint_text.BEST_GUESS), SearchStatus.INCONCLUSIVE)


def _get_pile_sizes(position: Position) -> list[tuple[int, int]]:
    """Return each pile's (size, face-down count), which a revealed card cannot affect."""
    return [(len(pile.cards), pile.hidden_count) for pile in position.piles]


def list_repeatable_positions(
    masked: MaskedPosition, history: Sequence[MaskedPosition]
) -> Task[list[MaskedPosition]]:
    """Return the positions since a card was last revealed, latest first. Only they can recur."""
    unseen_count = len(masked.get_unseen_cards())
    latest_first = []
    for position in reversed(history):
        if len(position.get_unseen_cards()) > unseen_count:
            break
        latest_first.append(position)
        yield
    return latest_first
