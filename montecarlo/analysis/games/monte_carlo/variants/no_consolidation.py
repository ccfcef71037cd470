"""Hints for No-Consolidation, which state the deductions that win every constructed deal."""

from montecarlo.analysis.games.monte_carlo.exact_outcomes import RoundPlan, find_exact_plan
from montecarlo.analysis.games.monte_carlo.hints import MonteCarloHintPolicy
from montecarlo.analysis.games.monte_carlo.rounds import EMPTY_ROUND, Round
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.games.monte_carlo.variants.deduction import DeductiveSolver, Flaw
from montecarlo.analysis.results import Hint
from montecarlo.analysis.tasks import Task
from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.games.monte_carlo import STOCK
from montecarlo.i18n import lazy_gettext

_UNKNOWN_PROBABILITY = 0.5
# Translators: {pair} is two cards, and {trap} the two that it would be wrong to take.
_AVOIDS_STRANDING_TEXT = lazy_gettext(
    "Take {pair}: after {trap}, the other two of that rank could not be paired."
)
# Translators: {pair} is two cards, such as "Q♠ Q♥". They are the last two of their rank.
_LAST_TWO_TEXT = lazy_gettext("Take {pair}: they are the last two, so nothing else needs them.")
# Translators: {pair} is two cards, such as "Q♠ Q♥". To touch is to be adjacent.
_BOTH_ADJACENT_TEXT = lazy_gettext("Take {pair}: the other two of that rank touch as well.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
_MORE_IN_STOCK_TEXT = lazy_gettext(
    "Take {pair}: it is safe, since more of that rank are still in the stock."
)
# Translators: {pair} is two cards, and {last} the stock's last card. A partner matches it.
_OPENS_GAP_TEXT = lazy_gettext("Take {pair}: the last card, {last}, will then land by a partner.")
# Translators: {last} is the stock's last card. It lands next to a card that matches it.
_DEAL_LAST_CARD_TEXT = lazy_gettext(
    "Deal now: the last card, {last}, fills the first gap, by a partner."
)


class DeductiveHintPolicy(MonteCarloHintPolicy):
    # Translators: To deal is to fill the gaps from the stock.
    forced_deal_text = lazy_gettext("Nothing is left to discard, so deal.")
    # Translators: To deal is to fill the gaps from the stock.
    winning_deal_text = lazy_gettext("Dealing now keeps a sure win.")

    def __init__(self, solver: MonteCarloSolver) -> None:
        super().__init__(solver)
        self._deductive_solver = DeductiveSolver(solver.model)

    def _find_plan(self, state: bytes) -> Task[RoundPlan]:
        """Plan one discard at a time, preferring one that shares a card with a losing discard."""
        discard_masks = self._model.get_discard_masks(state)
        if self._deductive_solver.get_last_stock_kind(state):
            if (winning_mask := self._deductive_solver.find_winning_discard(state)) is None:
                return RoundPlan(0, _make_single_discard_round(next(iter(discard_masks), 0)))
            return RoundPlan(1, _make_single_discard_round(winning_mask))
        exact_plan = yield from find_exact_plan(self._solver, state)
        if exact_plan and exact_plan.win_probability and len(state) > self._model.cell_count:
            return exact_plan
        losing_discards = self._find_losing_discards(state)
        safe_masks = [
            discard_mask for discard_mask in discard_masks if discard_mask not in losing_discards
        ] or discard_masks
        discard_mask = max(
            safe_masks,
            key=lambda discard_mask: any(
                discard_mask & losing_mask for losing_mask in losing_discards
            ),
            default=0,
        )
        return RoundPlan(
            exact_plan.win_probability if exact_plan else _UNKNOWN_PROBABILITY,
            _make_single_discard_round(discard_mask),
        )

    def _explain_choice(
        self, masked: MaskedPosition, move: Move, plan: RoundPlan
    ) -> Task[Hint | None]:
        yield
        stock = masked.piles[STOCK].cards
        if len(stock) == 1:
            return self._explain_last_card(masked, move, stock[0])
        if stock and plan.win_probability == 1:
            return None
        state, pair = self._model.encode_position(masked), format_cards(move.cards)
        rank, moves_by_mask = move.cards[0].rank, self._get_discard_moves(masked)
        cards = tuple(card for card in self._get_visible_cards(masked) if card.rank == rank)
        if losing_discards := [
            moves_by_mask[losing_mask]
            for losing_mask in self._find_losing_discards(state)
            if losing_mask & plan.round[0]
        ]:
            reason = _AVOIDS_STRANDING_TEXT.format(
                trap=format_cards(losing_discards[0].cards), pair=pair
            )
        elif any(card.rank == rank for card in stock):
            reason = _MORE_IN_STOCK_TEXT.format(pair=pair)
        else:
            reason = (_LAST_TWO_TEXT if len(cards) == 2 else _BOTH_ADJACENT_TEXT).format(pair=pair)
        return Hint(move, reason, cards=cards)

    def _explain_last_card(self, masked: MaskedPosition, move: Move, last_card: Card) -> Hint:
        same_rank_cards = [
            card for card in self._get_visible_cards(masked) if card.rank == last_card.rank
        ]
        pair = format_cards(move.cards)
        template = _OPENS_GAP_TEXT if move.cards else _DEAL_LAST_CARD_TEXT
        reason = template.format(pair=pair, last=format_cards([last_card]))
        return Hint(move, reason, cards=tuple(dict.fromkeys([*move.cards, *same_rank_cards])))

    def _find_losing_discards(self, state: bytes) -> list[int]:
        discard_masks = self._model.get_discard_masks(state)
        return [
            discard_mask
            for discard_mask in discard_masks
            if self._deductive_solver.find_flaw(state, discard_mask) is not Flaw.NONE
        ]


def _make_single_discard_round(discard_mask: int) -> Round:
    return (discard_mask, (discard_mask,)) if discard_mask else EMPTY_ROUND
