"""Explains the moves of cards in the matching games: runs, discards and merges."""

from collections.abc import Sequence
from itertools import takewhile

from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step, list_legal_steps
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.i18n import LazyText, lazy_gettext, lazy_ngettext

_MAX_LISTED_CARDS = 6
# Translators: In Accordion: {card} can then be put on the card {target}.
_REACH_TEMPLATE = lazy_gettext("This brings {card} within reach of {target}.")


def explain_adjacent_rank_move(game: AdjacentRankGame, steps: Sequence[Step]) -> Explanation:
    step = steps[0]
    if len(game.foundations) > 1:
        return _explain_foundation_choice(game, steps)
    run = list(takewhile(lambda later: later.move.cards, steps))
    if len(run) > 1:
        return _explain_run(run)
    if explanation := _explain_uncovering(game, steps):
        return explanation
    if step.empties_column:
        return format_sentence(
            lazy_gettext("{card} is the last card of its column."), card=step.card
        )
    template = (
        lazy_gettext("{card} is the only card that fits on {target}.")
        if len(list_legal_steps(game, step.position)) == 1
        else lazy_gettext("Of the cards that fit on {target}, {card} looks the best to play.")
    )
    return format_sentence(template, card=step.card, target=step.target)


def _explain_run(run: Sequence[Step]) -> Explanation:
    cards, reveal_count = [step.card for step in run], run[-1].reveal_count
    if len(run) > _MAX_LISTED_CARDS:
        # Translators: A run is cards played one after another. {cards} lists the first four.
        template = lazy_ngettext(
            "Play a run of {count} card, starting {cards}.",
            "Play a run of {count} cards, starting {cards}.",
            len(run),
        )
        return format_sentence(template, cards=cards[: _MAX_LISTED_CARDS - 2])
    if reveal_count > 1:
        # Translators: A run is cards played one after another. {cards} lists them.
        template = lazy_ngettext(
            "Play the run {cards}, which turns up {count} card.",
            "Play the run {cards}, which turns up {count} cards.",
            reveal_count,
        )
    elif reveal_count:
        # Translators: A run is cards played one after another. {cards} lists them.
        template = lazy_gettext("Play the run {cards}, which turns up a card.")
    else:
        # Translators: A run is cards played one after another. {cards} lists them.
        template = lazy_gettext("Play the run {cards}.")
    return format_sentence(template, cards=cards)


def _explain_foundation_choice(game: AdjacentRankGame, steps: Sequence[Step]) -> Explanation:
    """Explain a move from the waste to one of several foundations."""
    step = steps[0]
    if follower := next((later for later in steps[1:] if later.target == step.card), None):
        return format_sentence(lazy_gettext("This makes room for {card}."), card=follower.card)
    for other in list_legal_steps(game, step.result):
        if other.card in step.cards_below:
            return format_sentence(
                lazy_gettext("This frees {card}, which can be played too."), card=other.card
            )
    tops = [step.result.piles[index].cards[-1] for index in game.foundations]
    ranks = {card.rank for card in game.deck for top in tops if game.can_play_on(card, top)}
    # Translators: {count} is how many ranks could be played next.
    template = lazy_ngettext(
        "With {card} on {target}, the foundations take {count} rank.",
        "With {card} on {target}, the foundations take {count} different ranks.",
        len(ranks),
    )
    return format_sentence(template, card=step.card, target=step.target)


def explain_discard(game: ClearingGame, steps: Sequence[Step]) -> Explanation:
    step = steps[0]
    if explanation := _explain_uncovering(game, steps):
        return explanation
    if len(step.move.cards) == 1:
        return format_sentence(
            # Translators: It is discarded without a partner, as a king is in Pyramid.
            lazy_gettext("{card} goes alone, so there is no reason to keep it."),
            card=step.card,
        )
    remaining_cards = (
        card
        for slot, pile in zip(game.slots, step.result.piles, strict=True)
        if slot.role is not Role.DISCARDS
        for card in pile.cards
    )
    if not any(game.is_match(step.card, card) for card in remaining_cards):
        return format_sentence(
            # Translators: The two cards or tiles of the suggested pair.
            lazy_gettext("These two have no other partners left, so nothing is lost.")
        )
    if step.reveals_unseen_card:
        return format_sentence(
            lazy_gettext("Taking this pair turns up the next card of the stock.")
        )
    # Translators: The pair is of cards or tiles. Free means not covered or blocked.
    return format_sentence(lazy_gettext("This takes the pair while both are free."))


def _explain_uncovering(game: ClearingGame, steps: Sequence[Step]) -> Explanation | None:
    """Explain `steps[0]` by the cards that it frees, turns up or digs towards, if any."""
    step = steps[0]
    known_cards = {card for pile in step.position.piles for card in pile.face_up_cards}
    available_before = game.get_available_cards(step.position)
    freed_cards = [
        card
        for card in game.get_available_cards(step.result)
        if card in known_cards and card not in available_before
    ]
    for move in [later.move for later in steps[1:]] or game.get_legal_moves(step.result):
        if len(move.cards) == 2 and known_cards.issuperset(move.cards):
            for card, partner in (move.cards, move.cards[::-1]):
                if card in freed_cards:
                    template = (
                        # Translators: The other is an identical tile or card.
                        lazy_gettext("This frees {card}, to pair with another.")
                        if card.face == partner.face
                        # Translators: {card} and {partner} are cards or tiles.
                        else lazy_gettext("This frees {card}, to pair with {partner}.")
                    )
                    explanation = format_sentence(template, card=card, partner=partner)
                    return explanation._replace(cards=(card, partner))
    if step.reveal_count:
        template = _select_reveal_template(game, step.reveal_count)
        return format_sentence(template, card=_find_revealing_card(step))
    if freed_cards:
        *others, last = freed_cards
        template = (
            # Translators: {cards} is one or more cards or tiles, with commas between them.
            lazy_gettext("This frees {cards} and {card}.")
            if others
            else lazy_gettext("This frees {card}.")
        )
        return format_sentence(template, cards=others, card=last)
    if covered_card := _find_covered_card(game, step):
        return format_sentence(lazy_gettext("This digs towards {card}."), card=covered_card)
    if last_cover := _find_last_cover(game, step):
        return format_sentence(
            lazy_gettext("This leaves only {card} on a face-down card."), card=last_cover
        )
    return None


def _select_reveal_template(game: ClearingGame, count: int) -> LazyText:
    if game.has_tiles:
        if count == 1:
            return lazy_gettext("This shows a hidden tile.")
        return lazy_ngettext(
            "This shows {count} hidden tile.", "This shows {count} hidden tiles.", count
        )
    if count == 1:
        return lazy_gettext("This turns up the card under {card}.")
    return lazy_ngettext("This turns up {count} card.", "This turns up {count} cards.", count)


def _find_revealing_card(step: Step) -> Card:
    """Return the card of `step` whose own pile turns one up, or else its first card."""
    pile_indices, piles = step.position.get_pile_indices(), step.position.piles
    return max(step.move.cards, key=lambda card: piles[pile_indices[card]].hidden_count > 0)


def _find_last_cover(game: ClearingGame, step: Step) -> Card | None:
    """Return the face-up card that alone still covers a face-down one that `step` uncovers."""
    piles = step.result.piles
    for index, covers in game.covering_piles.items():
        if piles[index].hidden_count and step.source in covers and not game.has_tiles:
            match [piles[cover] for cover in covers if piles[cover].cards]:
                case [pile] if pile.face_up_cards:
                    return pile.top
    return None


def _find_covered_card(game: ClearingGame, step: Step) -> Card | None:
    """Return the face-up card with the fewest covers left, of those that `step` partly uncovers."""
    pile_indices, piles = step.position.get_pile_indices(), step.result.piles
    sources = {pile_indices[card] for card in step.move.cards}
    cover_counts = {
        piles[index].cards[-1]: sum(bool(piles[cover].cards) for cover in covers)
        for index, covers in game.covering_piles.items()
        if piles[index].face_up_cards and not sources.isdisjoint(covers)
    }
    return min(cover_counts, key=cover_counts.__getitem__, default=None)


def explain_merge(game: Game, steps: Sequence[Step]) -> Explanation:
    """Explain a move in a line of piles that closes up, as in Accordion."""
    step = steps[0]
    merges_before = {(other.card, other.target) for other in list_legal_steps(game, step.position)}
    merges = {(other.card, other.target) for other in list_legal_steps(game, step.result)}
    planned_merges = [(later.card, later.target) for later in steps[1:]]
    new_merges = merges - merges_before
    for card, target in planned_merges:
        if (card, target) in new_merges:
            return format_sentence(_REACH_TEMPLATE, card=card, target=target)
    for card, target in planned_merges:
        if _get_distance(step.result, card, target) < _get_distance(step.position, card, target):
            template = lazy_gettext(
                "This brings {card} closer to {target}, which it goes on later."
            )
            return format_sentence(template, card=card, target=target)
    for card, target in sorted(new_merges):
        return format_sentence(_REACH_TEMPLATE, card=card, target=target)
    # Translators: In Accordion: {card} is put on the card {target}.
    template = lazy_gettext("This covers {target}, which looks less useful than {card}.")
    return format_sentence(template, card=step.card, target=step.target)


def _get_distance(position: Position, card: Card, target: Card | None) -> int:
    top_cards = [pile.top for pile in position.piles]
    return top_cards.index(card) - top_cards.index(target)
