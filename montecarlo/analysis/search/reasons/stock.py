"""Explains turning the stock and dealing a row."""

from collections.abc import Sequence
from itertools import takewhile

from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Gain, Step, list_legal_steps
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Role
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.i18n import LazyText, lazy_gettext, lazy_ngettext

_TALON_ROLES = (Role.STOCK, Role.WASTE)
_TURN_TEMPLATES = {
    1: lazy_gettext("Turn the stock once to reach {card}."),
    2: lazy_gettext("Turn the stock twice to reach {card}."),
}


def explain_deal(game: Game, steps: Sequence[Step]) -> Explanation:
    """Explain `steps[0]`, a `DEAL`. Turns that lead to a known card are explained as one."""
    step = steps[0]
    if game.covering_stock_index is not None:
        return _explain_row(game, step)
    turn_count = len(list(takewhile(lambda later: later.move == DEAL, steps)))
    # Moves on the table may come between the turns and the play of the card that they reach.
    for goal in takewhile(lambda later: later.move != DEAL, steps[turn_count:]):
        if explanation := _explain_turns(goal, turn_count, is_next=goal is steps[turn_count]):
            return explanation
    piles = zip(game.slots, step.position.piles, strict=True)
    if not any(slot.role is Role.STOCK and pile.cards for slot, pile in piles):
        return format_sentence(lazy_gettext("The stock is used up, so turn the waste over."))
    if not (alternatives := list_legal_steps(game, step.position)):
        return format_sentence(lazy_gettext("No card can be played, so turn the stock."))
    # The move that a player is most likely to expect comes first.
    declined = min(
        alternatives,
        key=lambda other: (
            other.gain in (None, Gain.EMPTY_COLUMN),
            other.source_role is not Role.WASTE,
            not other.gain,
        ),
    )
    return format_sentence(
        _select_declined_template(game, declined),
        card=declined.card,
        partner=declined.move.cards[-1],
        target=declined.target,
    )


def _select_declined_template(game: Game, declined: Step) -> LazyText:
    """Return the template for turning the stock although the move `declined` is legal."""
    if not declined.gain:
        if declined.source_role is Role.WASTE and declined.target:
            return lazy_gettext(
                "{card} fits on {target}, but looks better left for now. Turn the stock."
            )
        return lazy_gettext("No move on the table looks useful yet, so turn the stock.")
    if len(declined.move.cards) == 2:
        # Translators: "Pair" is a verb: the two cards match.
        return lazy_gettext(
            "{card} and {partner} pair, but look more useful later, so turn the stock."
        )
    if isinstance(game, AdjacentRankGame):
        return lazy_gettext("{card} fits, but looks more useful later, so turn the stock.")
    if declined.gain is Gain.FOUNDATION and declined.source_role is Role.COLUMN:
        return lazy_gettext(
            "{card} could go to a foundation, but may be needed in a column. Turn the stock."
        )
    if declined.gain is Gain.EMPTY_COLUMN and not _can_fill_column(game, declined):
        return lazy_gettext(
            "Moving {card} would empty a column, but no card is ready for it. Turn the stock."
        )
    return lazy_gettext("{card} could move now, but it looks better to turn the stock first.")


def _can_fill_column(game: Game, step: Step) -> bool:
    """Return whether a card can move to the column that `step` empties, without leaving another."""
    return any(
        later.source_role is not Role.COLUMN or later.result.piles[later.source].cards
        for later in list_legal_steps(game, step.result)
        if later.move.to_pile == step.source
    )


def _explain_turns(goal: Step, turn_count: int, *, is_next: bool) -> Explanation | None:
    """Explain the `turn_count` turns before `goal`. Return None if it uses no card of theirs.

    `is_next` is whether `goal` directly follows the turns.
    """
    piles = zip(goal.game.slots, goal.position.piles, strict=True)
    talon_tops = {pile.top for slot, pile in piles if slot.role in _TALON_ROLES}
    card, *partners = sorted(goal.move.cards, key=lambda card: card not in talon_tops)
    if card not in talon_tops:
        return None
    if not is_next:
        # Translators: "It" is the card that turning the stock reaches.
        use = lazy_gettext("You will need it soon.")
    elif partners:
        # Translators: "It" is the card that turning the stock reaches. {partner} is a card.
        use = lazy_gettext("It pairs with {partner}.")
    elif goal.destination_role is None:
        # Translators: "It" is a card that is discarded without a partner.
        use = lazy_gettext("It goes alone.")
    elif goal.destination_role is Role.FOUNDATION and isinstance(goal.game, BuildingGame):
        # Translators: "It" is the card that turning the stock reaches.
        use = lazy_gettext("It goes to a foundation.")
    else:
        use = (
            # Translators: "It" is a card, which can be put on the card {partner}.
            lazy_gettext("It goes on {partner}.")
            if goal.target
            # Translators: "It" is a card. A space is an empty column or pile.
            else lazy_gettext("It fills a space.")
        )
    template = _TURN_TEMPLATES.get(
        turn_count,
        lazy_ngettext(
            "Turn the stock {count} time to reach {card}.",
            "Turn the stock {count} times to reach {card}.",
            turn_count,
        ),
    )
    return (
        format_sentence(template, card=card)
        .append(format_sentence(use, partner=next(iter(partners), goal.target)))
        ._replace(repeat_count=turn_count)
    )


def _explain_row(game: Game, step: Step) -> Explanation:
    if not (alternatives := list_legal_steps(game, step.position)):
        # Translators: To deal is to add a row of cards from the stock.
        return format_sentence(lazy_gettext("No card can move, so deal."))
    if declined := next((other for other in alternatives if other.gain), None):
        # Translators: To deal is to add a row of cards from the stock.
        template = lazy_gettext("{card} could move now, but it looks better to deal first.")
        return format_sentence(template, card=declined.card)
    # Translators: To deal is to add a row of cards from the stock.
    return format_sentence(lazy_gettext("The moves that are left only shift cards about, so deal."))


def find_regrouped_card(game: BuildingGame, steps: Sequence[Step]) -> Card | None:
    """Return the plan's next card from the waste, if only `steps[0]` lets turning reach it."""
    if not game.talon or game.draw_count == 1 or steps[0].source_role is not Role.WASTE:
        return None
    waste_steps = (step for step in steps[1:] if step.move.cards and step.source_role is Role.WASTE)
    if not (next_step := next(waste_steps, None)):
        return None
    position, visited = steps[0].position, set()
    while position not in visited and game.talon.can_deal(position):
        visited.add(position)
        position = apply_move(game, position, DEAL)
        if position.piles[game.talon.waste_index].top == next_step.card:
            return None
    return next_step.card
