"""What a move in a building game gave up, as a fact that the player could see."""

from collections.abc import Sequence

from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Position
from montecarlo.engine.slots import Role
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.i18n import lazy_gettext

# Translators: "That" is the player's move, which used the place where {card} could go.
_TOOK_PLACE = lazy_gettext("That took the place of {card}.")
_TOOK_PLACE_OF_COVER = lazy_gettext("That took the place of {card}, which lies on a hidden card.")
_TOOK_PLACE_OF_UNSEEN = lazy_gettext("That took the place of {card}, which had yet to turn up.")
# Translators: The stock turns in threes, so taking a card changes which ones come up.
_REGROUPED_STOCK = lazy_gettext("That regrouped the stock, and put {card} out of reach.")
_REGROUPED_UNSEEN_STOCK = lazy_gettext("That regrouped the stock before you had seen all of it.")
# Translators: A space is an empty column.
_USED_COLUMN = lazy_gettext("That used up a space that was worth keeping.")
_COVERED_TARGET = lazy_gettext("That covered {card}.")
# Translators: There is now one card fewer on which {card} could be put.
_LOST_BASE = lazy_gettext("That left {card} with one card fewer to go on.")
# Translators: There is now one card fewer on which {card} could be put.
_LOST_BASE_OF_UNSEEN = lazy_gettext(
    "That left {card}, which had yet to turn up, with one card fewer to go on."
)
# Translators: The player dealt a row onto cards that could have been moved.
_COVERED_MOVES = lazy_gettext("That covered a useful move before you had made it.")


def describe_drawback(
    game: BuildingGame, played: Step, better: Sequence[Step]
) -> Explanation | None:
    """Return a sentence on what `played` prevents, preferably in the line `better`, or None."""
    if played.move == DEAL:
        is_premature = game.covering_stock_index is not None and better[0].move != DEAL
        return format_sentence(_COVERED_MOVES) if is_premature else None
    for step in better:
        if takes_destination(played, step):
            return format_sentence(_TOOK_PLACE, card=step.card)
    can_regroup = game.draw_count > 1 and played.source_role is Role.WASTE
    if can_regroup and (explanation := _describe_regrouping(game, played, better)):
        return explanation
    if played.destination_role is Role.FOUNDATION:
        return _describe_lost_base(game, played, better)
    assert played.move.to_pile is not None
    if better[0].move.cards == played.move.cards and played.target:
        return format_sentence(_COVERED_TARGET, card=played.target)
    rivals = game.get_accepted_cards(played.position, played.move.to_pile) or ()
    rivals = [card for card in rivals if not _has_other_destination(played, card)]
    if card := _find_blocked_card(played, rivals):
        is_unseen = card in played.position.get_unseen_cards()
        template = _TOOK_PLACE_OF_UNSEEN if is_unseen else _TOOK_PLACE_OF_COVER
        return format_sentence(template, card=card)
    is_column_used = played.destination_role is Role.COLUMN and not played.target
    if is_column_used and all(step.move_key != played.move_key for step in better):
        return format_sentence(_USED_COLUMN) if played.result.piles[played.source].cards else None
    return None


def takes_destination(played: Step, other: Step) -> bool:
    """Return whether `played` puts a different card where `other` needs to go."""
    return (
        played.destination_role is Role.COLUMN
        and (played.move.to_pile, played.target) == (other.move.to_pile, other.target)
        and played.card != other.card
        and not _has_other_destination(played, other.card)
    )


def _has_other_destination(played: Step, card: Card) -> bool:
    """Return whether a column like the one that `played` fills still accepts `card`."""
    game, result = played.game, played.result
    assert isinstance(game, BuildingGame)
    is_destination_empty = played.target is None
    return any(
        card in (game.get_accepted_cards(result, index) or ())
        for index, (slot, pile) in enumerate(zip(game.slots, result.piles, strict=True))
        if slot.role is Role.COLUMN and (not pile.cards) == is_destination_empty
    )


def _describe_lost_base(
    game: BuildingGame, played: Step, better: Sequence[Step]
) -> Explanation | None:
    """Name a card that could have gone on the card that `played` puts on a foundation."""
    successors, piles = game.tableau_successors[played.card], played.result.piles
    waste_cards = piles[game.talon.waste_index].cards if game.talon else ()
    planned_cards = [step.card for step in better if step.target == played.card]
    candidates = [*planned_cards, _find_blocked_card(played, successors), *reversed(waste_cards)]
    if not (card := next((card for card in candidates if card in successors), None)):
        return None
    is_unseen = card in played.position.get_unseen_cards()
    return format_sentence(_LOST_BASE_OF_UNSEEN if is_unseen else _LOST_BASE, card=card)


def _describe_regrouping(
    game: BuildingGame, played: Step, better: Sequence[Step]
) -> Explanation | None:
    assert game.talon
    unseen = played.position.get_unseen_cards()
    if unseen.intersection(played.position.piles[game.talon.stock_index].cards):
        return None if game.talon.pass_limit else format_sentence(_REGROUPED_UNSEEN_STOCK)
    reachable_before = _list_reachable_cards(game, played.position)
    lost_cards = {*reachable_before} - {played.card, *_list_reachable_cards(game, played.result)}
    planned_cards = (step.card for step in better if step.move.cards and step.card in lost_cards)
    lowest_card = min(filter(None, lost_cards), key=lambda card: (card.rank, card), default=None)
    if card := next(planned_cards, lowest_card):
        return format_sentence(_REGROUPED_STOCK, card=card)
    return None


def _list_reachable_cards(game: BuildingGame, position: Position) -> list[Card | None]:
    """Return each card that turning the stock, with no other move, brings to the waste's top."""
    assert game.talon
    top_cards = {}
    while position not in top_cards:
        top_cards[position] = position.piles[game.talon.waste_index].top
        if game.talon.can_deal(position):
            position = apply_move(game, position, DEAL)
    return list(top_cards.values())


def _find_blocked_card(played: Step, candidates: Sequence[Card]) -> Card | None:
    """Return one of `candidates` that lies directly on a hidden card, or else an unseen one."""
    piles, unseen = played.position.piles, played.position.get_unseen_cards()
    covers = {card for pile in piles if pile.hidden_count for card in pile.face_up_cards[:1]}
    blocked = (card for group in (covers, unseen) for card in candidates if card in group)
    return next((card for card in blocked if card.face != played.card.face), None)
