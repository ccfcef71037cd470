"""Rules that several building games share, and the explanation of what a pile accepts."""

from collections.abc import Sequence

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import ACE, Card
from montecarlo.games.building.base.build_rules import BuildRule, SuitRule
from montecarlo.i18n import LazyText, format_alternatives, gettext, lazy_gettext

GOAL_TEXT = lazy_gettext(
    "Build the four foundations up in suit, from ace to king, to win. Cards never leave them."
)
ALTERNATING_RUNS_TEXT = lazy_gettext(
    "Build the columns down in alternating colours. A run moves as one, whole or in part, and any "
    "card or run may fill an empty column."
)
SUIT_RUNS_TEXT = lazy_gettext(
    "Build the columns down in any suit. Only a descending run of one suit moves as one."
)
DRAW_ONE_TEXT = lazy_gettext(
    "The stock turns one card at a time to the waste, whose top card may be played."
)
ONE_PASS_TEXT = lazy_gettext("You go through the stock only once.")
THREE_PASSES_TEXT = lazy_gettext("You go through the stock up to three times.")

# Keyed by the signs of the accepted cards' rank offsets.
_ANY_SUIT_EXPLANATIONS: dict[tuple[int, ...], LazyText] = {
    (-1,): lazy_gettext("{card} takes only a card one rank lower"),
    (0,): lazy_gettext("{card} takes only a card of the same rank"),
    (1,): lazy_gettext("{card} takes only a card one rank higher"),
    (-1, 1): lazy_gettext("{card} takes only a card one rank higher or lower"),
}


def format_card_alternatives(cards: Sequence[Card]) -> str:
    """Return `cards` as a disjunction, without duplicates.

    >>> format_card_alternatives([Card(6, "H", 1), Card(6, "H", 2), Card(6, "D", 1)])
    '6♥ or 6♦'
    """
    return format_alternatives(dict.fromkeys(format_cards([card]) for card in cards))


def explain_accepted_cards(top: Card, accepted_cards: Sequence[Card], rule: BuildRule) -> str:
    """Return the message that only `accepted_cards`, which follow from `rule`, can go on `top`."""
    card = format_cards([top])
    if not accepted_cards:
        return gettext("Nothing can go on {card}", card=card)
    if rule.suit_rule is not SuitRule.ANY:
        # Translators: Only {cards}, such as "6♥ or 6♦", can be put on {card}.
        return gettext(
            "{card} takes only {cards}", card=card, cards=format_card_alternatives(accepted_cards)
        )
    if all(accepted_card.rank == ACE for accepted_card in accepted_cards):
        return gettext("{card} takes only an ace", card=card)
    signs = {(other.rank > top.rank) - (other.rank < top.rank) for other in accepted_cards}
    return _ANY_SUIT_EXPLANATIONS[tuple(sorted(signs))].format(card=card)
