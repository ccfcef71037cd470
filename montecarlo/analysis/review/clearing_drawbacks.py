"""What a move in Golf's or Pyramid's family gave up, as a fact that the player could work out."""

from itertools import combinations

from montecarlo.analysis.search.cover_graph import build_cover_graph, list_cover_masks
from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.i18n import lazy_gettext

_NO_BASE = lazy_gettext("That left {card} with no card that it could go on.")
# Translators: A partner is a matching card. To meet is to be free at the same time.
_NO_PARTNER = lazy_gettext("That left {card} with no partner that it can meet.")
# Translators: {cards} is two or more cards. A partner is a matching card.
_TOO_FEW_PARTNERS = lazy_gettext("That left {cards} with too few partners that they can meet.")
# Translators: {partner} is a card that matches {card}.
_ONE_PARTNER = lazy_gettext("That left {partner} as the only partner that {card} can meet.")


def describe_drawback(game: ClearingGame, played: Step) -> Explanation | None:
    """Return a sentence on a card that `played` strands, or nearly strands, or None."""
    if isinstance(game, AdjacentRankGame):
        return _describe_missing_base(game, played)
    before, after = (
        _find_partners(game, position) for position in (played.position, played.result)
    )
    affected = [card for card in after if after[card] != before[card]]
    for count in range(1, len(affected) + 1):
        for cards in combinations(affected, count):
            partners = set[Card]().union(*(after[card] for card in cards))
            if len(partners) < count:
                template = _NO_PARTNER if count == 1 else _TOO_FEW_PARTNERS
                return format_sentence(template, card=cards[0], cards=list(cards))
    for card in affected:
        if len(after[card]) == 1:
            return format_sentence(_ONE_PARTNER, card=card, partner=min(after[card]))
    return None


def _describe_missing_base(game: AdjacentRankGame, played: Step) -> Explanation | None:
    result = played.result
    bases = {*result.cards} - {
        card for index in game.foundations for card in result.piles[index].cards[:-1]
    }
    unseen = played.position.get_unseen_cards()
    for card, _ in build_cover_graph(game, result):
        if card not in unseen and not any(game.can_play_on(card, base) for base in bases):
            return format_sentence(_NO_BASE, card=card)
    return None


def _find_partners(game: ClearingGame, position: Position) -> dict[Card, set[Card]]:
    """Return each tableau card's remaining matches, except those that lie over or under it."""
    piles = zip(game.slots, position.piles, strict=True)
    remaining = {
        card for slot, pile in piles if slot.role is not Role.DISCARDS for card in pile.cards
    }
    nodes = build_cover_graph(game, position)
    return {
        node.card: {card for card in remaining if game.is_match(node.card, card)}
        - {other.card for index, other in enumerate(nodes) if (above | below) >> index & 1}
        for node, above, below in zip(nodes, *list_cover_masks(nodes), strict=True)
    }
