"""Hints from a masked position, whose stock holds the unseen cards in sorted order."""

from abc import ABC, abstractmethod

from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
from montecarlo.analysis.games.monte_carlo.exact_outcomes import (
    RoundPlan,
    prove_visible_loss,
)
from montecarlo.analysis.games.monte_carlo.explanations.formatting import (
    Explanation,
    explain_difference,
)
from montecarlo.analysis.games.monte_carlo.explanations.round_outcome import RoundOutcome
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.results import Hint, SearchStatus
from montecarlo.analysis.tasks import Task
from montecarlo.engine.card_text import format_cards, format_moves
from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL, MaskedPosition, Move
from montecarlo.games.monte_carlo import Consolidation
from montecarlo.i18n import LazyText, lazy_gettext, ngettext

WON_TEXT = lazy_gettext("The table is clear.")
NO_MOVE_TEXT = lazy_gettext("No move is left.")
# The window title reports the loss, so these give only its cause.
NO_WINNING_LINE_TEXT = lazy_gettext("No order of play clears the table.")
# Translators: The game is lost in whichever order the stock's cards lie.
ALL_ORDERS_LOSE_TEXT = lazy_gettext("Every order of the stock loses.")
# Translators: {pair} and {second} are two cards each.
_INTERLOCK_TEXT = lazy_gettext(
    "{pair} and {second} are in each other's way: neither pair can touch until the other is gone."
)
_STRANDED_TEXT = lazy_gettext("There is no way to pair all of {cards}.")
# Translators: {cards} is two or more cards of one rank.
_COLUMNS_APART_TEXT = lazy_gettext(
    "{cards} lie too many columns apart for all of them to be paired."
)
_NO_MATCH_TEXT = lazy_gettext("{card} has no match left.")

# Translators: {pair} is two cards, such as "Q♠ Q♥".
_ONLY_MOVE_TEXT = lazy_gettext("Take {pair}: there is no other move.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
_SURE_WIN_TEXT = lazy_gettext("Taking {pair} keeps a sure win.")
# Translators: {pairs} is several pairs of cards.
_ANY_ORDER_TEXT = lazy_gettext("Take {pairs}, in any order: that is all there is to take.")
_MAX_ALTERNATIVES = 6


class MonteCarloHintPolicy(ABC):
    """The hints that all variants share: for lost games, forced moves and proved wins."""

    forced_deal_text: LazyText
    winning_deal_text: LazyText

    def __init__(self, solver: MonteCarloSolver) -> None:
        self._solver = solver
        self._model = solver.model
        self._game = solver.model.game

    @abstractmethod
    def _find_plan(self, state: bytes) -> Task[RoundPlan]: ...

    @abstractmethod
    def _explain_choice(
        self, masked: MaskedPosition, move: Move, plan: RoundPlan
    ) -> Task[Hint | None]:
        """Return a hint that contrasts `move` with an alternative, or None for a proved win."""

    def find_hint_move(self, masked: MaskedPosition) -> Task[Move | None]:
        """Return the hint's move, even in a lost game, or None if no move is legal."""
        moves = self._game.get_legal_moves(masked)
        if len(moves) <= 1:
            return next(iter(moves), None)
        return self._get_first_move(
            masked, (yield from self._find_plan(self._model.encode_position(masked)))
        )

    def find_hint(self, masked: MaskedPosition) -> Task[Hint]:
        if not (moves := self._game.get_legal_moves(masked)):
            if self._game.is_won(masked):
                return Hint(None, str(WON_TEXT))
            return Hint(None, str(NO_MOVE_TEXT), SearchStatus.PROVED_LOSS)
        plan = yield from self._find_plan(self._model.encode_position(masked))
        move, is_forced = self._get_first_move(masked, plan), len(moves) == 1
        if not plan.win_probability:
            reason, cards = yield from self._explain_loss(masked)
            return Hint(move, reason, SearchStatus.PROVED_LOSS, cards)
        if not is_forced and (hint := (yield from self._explain_choice(masked, move, plan))):
            return hint
        if move == DEAL:
            return Hint(move, str(self.forced_deal_text if is_forced else self.winning_deal_text))
        pair = format_cards(move.cards)
        return Hint(
            move,
            (_ONLY_MOVE_TEXT if is_forced else _SURE_WIN_TEXT).format(pair=pair),
            cards=move.cards,
        )

    def _get_first_move(self, masked: MaskedPosition, plan: RoundPlan) -> Move:
        _, discard_masks = plan.round
        return self._get_discard_moves(masked)[discard_masks[0]] if discard_masks else DEAL

    def _explain_loss(self, masked: MaskedPosition) -> Task[tuple[str, tuple[Card, ...]]]:
        """Return the text that explains a proved loss, and the visible cards that it refers to."""
        state = self._model.encode_position(masked)
        if not (blocking_kinds := (yield from prove_visible_loss(self._solver, state))):
            is_order_known = self._model.is_order_known(state[self._model.cell_count :])
            return str(NO_WINNING_LINE_TEXT if is_order_known else ALL_ORDERS_LOSE_TEXT), ()
        cards = self._solver.loss_detector.select_blocking_cards(
            blocking_kinds, self._get_visible_cards(masked)
        )
        if self._solver.loss_detector.depends_on_order:
            pair, second = format_cards(cards[::2]), format_cards(cards[1::2])
            return _INTERLOCK_TEXT.format(pair=pair, second=second), cards
        if self._game.consolidation is Consolidation.IN_COLUMNS:
            return _COLUMNS_APART_TEXT.format(cards=format_cards(cards)), cards
        if not self._game.has_consolidation:
            return _STRANDED_TEXT.format(cards=format_cards(cards)), cards
        if len(blocking_kinds) == 1 == len(cards):
            return _NO_MATCH_TEXT.format(card=format_cards(cards)), cards
        if len(blocking_kinds) == 1:
            return str(ALL_ORDERS_LOSE_TEXT), cards
        text = ngettext(
            "{count} card matches only itself, so one must be left over.",
            "{count} cards match only each other, so one must be left over.",
            len(blocking_kinds),
        )
        return text, cards

    def _get_discard_moves(self, masked: MaskedPosition) -> dict[int, Move]:
        return self._model.get_discard_moves(self._game.get_grid(masked))

    def _get_visible_cards(self, masked: MaskedPosition) -> list[Card]:
        return [card for card in self._game.get_grid(masked) if card]


class ProbabilityHintPolicy(MonteCarloHintPolicy):
    """Maximizes the estimated win probability, in the variants that consolidate."""

    forced_deal_text = lazy_gettext("Nothing is left to discard, so consolidate.")
    winning_deal_text = lazy_gettext("Consolidating now keeps a sure win.")

    def __init__(self, estimator: WinProbabilityEstimator) -> None:
        super().__init__(estimator.solver)
        self._estimator = estimator

    def find_alternative(self, masked: MaskedPosition) -> Task[RoundPlan | None]:
        """Return the best plan after the most obvious alternative not proved to win, or None.

        The alternatives are the discards that the hint's round omits, starting with those that it
        makes impossible, and then consolidating at once.
        """
        state, moves_by_mask = self._model.encode_position(masked), self._get_discard_moves(masked)
        plan = yield from self._find_plan(state)
        cell_mask, discard_masks = plan.round
        remaining_pairs = RoundOutcome(self._model, masked, plan.round).pairs

        def rank_alternative(discard_mask: int) -> tuple[bool, ...]:
            is_trap = bool(
                self._solver.loss_detector.find_visible_blocking_kinds(
                    state, discard_mask | cell_mask
                )
            )
            return (
                bool(discard_mask & cell_mask),
                is_trap,
                moves_by_mask[discard_mask] not in remaining_pairs,
            )

        alternative_masks = sorted(
            (mask for mask in moves_by_mask if mask not in discard_masks),
            key=rank_alternative,
            reverse=True,
        )
        if discard_masks and DEAL in self._game.get_legal_moves(masked):
            alternative_masks.append(0)
        for discard_mask in alternative_masks[:_MAX_ALTERNATIVES]:
            if (
                alternative := (
                    yield from self._estimator.find_plan_with_discard(state, discard_mask)
                )
            ).win_probability < 1:
                return alternative
        return None

    def explain_difference(self, masked: MaskedPosition, worse: RoundPlan) -> Task[Explanation]:
        """Explain why the hint's round is better than the round of `worse`."""
        better = yield from self._find_plan(self._model.encode_position(masked))
        return (yield from explain_difference(self._estimator, masked, better, worse))

    def _find_plan(self, state: bytes) -> Task[RoundPlan]:
        return self._estimator.get_best_plan(state)

    def _explain_choice(
        self, masked: MaskedPosition, move: Move, plan: RoundPlan
    ) -> Task[Hint | None]:
        discards = RoundOutcome(self._model, masked, plan.round).discards
        if alternative := (yield from self.find_alternative(masked)):
            explanation = yield from self.explain_difference(masked, alternative)
            _, text, subject, _ = explanation.format_for_hint()
            mentioned_moves = (*discards, *explanation.comparison.worse.discards)
        elif (
            len(discards) > 1
            and len(discards) == len(self._game.get_legal_moves(masked))
            and plan.win_probability < 1
        ):
            text, subject = (
                _ANY_ORDER_TEXT.format(pairs=format_moves(discards)),
                (),
            )
            mentioned_moves = discards
        else:
            return None
        cards = dict.fromkeys(
            [*subject, *(card for discard in mentioned_moves for card in discard.cards)]
        )
        return Hint(move, text, cards=tuple(cards))
