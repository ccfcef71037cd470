"""Moves in words, with inline cards."""

from collections.abc import Sequence
from typing import NamedTuple

from montecarlo.analysis.move_evaluation import Line
from montecarlo.analysis.search.reasons.sentences import format_card
from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import DECK, Card
from montecarlo.engine.game import Game, apply_moves
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.slots import Role
from montecarlo.i18n import LazyText, format_list, lazy_gettext, lazy_pgettext


class StepText(NamedTuple):
    """A step as an item of a list, as what the player did, as advice, and as further advice."""

    label: str
    played: str
    better: str
    later: str = ""


# Each tuple has the templates of the fields of a `StepText`.
_TURN_STOCK = (
    # Translators: Turn cards from the stock to the waste. Space is tight.
    lazy_pgettext("move in a list", "Turn the stock"),
    lazy_gettext("You turned the stock."),
    lazy_gettext("It was better to turn the stock."),
)
_TURN_STOCK_TO_CARD = (
    # Translators: Turn the stock until {card} shows. Space is tight.
    lazy_pgettext("move in a list", "Turn to {card}"),
    lazy_gettext("You turned the stock to {card}."),
    lazy_gettext("It was better to turn the stock to {card}."),
)
_TURN_WASTE = (
    lazy_pgettext("move in a list", "Turn the waste over"),
    lazy_gettext("You turned the waste over."),
    lazy_gettext("It was better to turn the waste over."),
)
_DEAL_ROW = (
    # Translators: Deal one card from the stock onto each column.
    lazy_pgettext("move in a list", "Deal a row"),
    lazy_gettext("You dealt a row."),
    lazy_gettext("It was better to deal a row."),
)
_PLAY = (
    # Translators: Move {card} to the foundation. Space is tight.
    lazy_pgettext("move in a list", "Play {card}"),
    lazy_gettext("You played {card}."),
    lazy_gettext("It was better to play {card}."),
    # Translators: "From there" means "after the better move".
    lazy_gettext("From there you can play {card}."),
)
_DISCARD = (
    # Translators: {card} is a card or a pair. Space is tight.
    lazy_pgettext("move in a list", "Discard {card}"),
    # Translators: {card} is a card or a pair.
    lazy_gettext("You discarded {card}."),
    # Translators: {card} is a card or a pair.
    lazy_gettext("It was better to discard {card}."),
    # Translators: "From there" means "after the better move".
    lazy_gettext("From there you can discard {card}."),
)
_TO_FOUNDATION = (
    # Translators: Space is tight.
    lazy_pgettext("move in a list", "{card} to foundation"),
    lazy_gettext("You put {card} on a foundation."),
    lazy_gettext("It was better to put {card} on a foundation."),
    # Translators: "From there" means "after the better move".
    lazy_gettext("From there you can put {card} on a foundation."),
)
_TO_EMPTY_COLUMN = (
    # Translators: A space is an empty column or pile. Keep it short.
    lazy_pgettext("move in a list", "{card} to a space"),
    lazy_gettext("You moved {card} to an empty column."),
    lazy_gettext("It was better to move {card} to an empty column."),
    # Translators: "From there" means "after the better move".
    lazy_gettext("From there you can move {card} to an empty column."),
)
_TO_FREE_CELL = (
    # Translators: Space is tight.
    lazy_pgettext("move in a list", "{card} to a free cell"),
    lazy_gettext("You moved {card} to a free cell."),
    lazy_gettext("It was better to move {card} to a free cell."),
)
_TO_SPACE = (
    lazy_pgettext("move in a list", "{card} to a space"),
    lazy_gettext("You moved {card} to a space."),
    lazy_gettext("It was better to move {card} to a space."),
)
_TO_EMPTY_PILE = {Role.COLUMN: _TO_EMPTY_COLUMN, Role.FREE_CELL: _TO_FREE_CELL}
_REDEAL = (
    # Translators: Gather the cards and deal them again.
    lazy_pgettext("move in a list", "Redeal"),
    lazy_gettext("You redealt."),
    lazy_gettext("It was better to redeal."),
)
_BUILD = (
    # Translators: One card is put on another. Space is tight.
    lazy_pgettext("move in a list", "{card} on {target}"),
    lazy_gettext("You put {card} on {target}."),
    lazy_gettext("It was better to put {card} on {target}."),
    # Translators: "From there" means "after the better move".
    lazy_gettext("From there you can put {card} on {target}."),
)


def group_into_steps(moves: Sequence[Move]) -> Line:
    """Return `moves` as steps: each card move, and each sequence of stock turns."""
    steps: list[tuple[Move, ...]] = []
    for move in moves:
        if steps and move == steps[-1][-1] == DEAL:
            steps[-1] += (move,)
        else:
            steps.append((move,))
    return tuple(steps)


def describe_step(game: Game, position: Position, step: Sequence[Move]) -> StepText:
    """Describe `step`, played from `position`. No card that is unseen there is named."""
    move, cards, target = step[0], step[0].cards, None
    if move == DEAL:
        templates, cards = _select_stock_templates(game, position, step)
    elif move.to_pile is None:
        templates = _DISCARD if game.has_pair_moves else _PLAY
    elif (role := game.slots[move.to_pile].role) is Role.FOUNDATION:
        has_one_foundation = sum(slot.role is role for slot in game.slots) == 1
        templates = _PLAY if has_one_foundation else _TO_FOUNDATION
    else:
        target = position.piles[move.to_pile].top
        templates = _BUILD if target else _TO_EMPTY_PILE.get(role, _TO_SPACE)
    values = {"card": _name_cards(cards), "target": _name_cards([target] if target else [])}
    return StepText(*(template.format(**values) for template in templates))


def _select_stock_templates(
    game: Game, position: Position, step: Sequence[Move]
) -> tuple[tuple[LazyText, ...], tuple[Card, ...]]:
    """Return the templates for the stock turns `step`, and any known card that they reach."""
    result, stock = apply_moves(game, position, step), game.covering_stock_index
    if stock is not None and (
        len(position.piles[stock].cards) - len(result.piles[stock].cards) > len(step)
    ):
        return _DEAL_ROW, ()
    if len(step) == 1 and not _get_top_cards(game, position, Role.STOCK):
        return _TURN_WASTE if any(slot.role is Role.WASTE for slot in game.slots) else _REDEAL, ()
    cards = _get_top_cards(game, result, Role.WASTE)
    if cards and not game.has_pair_moves and position.get_unseen_cards().isdisjoint(cards):
        return _TURN_STOCK_TO_CARD, cards[:1]
    return _TURN_STOCK, ()


def _get_top_cards(game: Game, position: Position, role: Role) -> tuple[Card, ...]:
    piles = zip(game.slots, position.piles, strict=True)
    return tuple(pile.top for slot, pile in piles if slot.role is role and pile.top)


def _name_cards(cards: Sequence[Card]) -> str:
    """Return inline symbols for `cards`, or names for tiles and jokers, which have no symbols."""
    if all(card.face in DECK for card in cards):
        return format_cards(cards)
    return format_list(map(format_card, dict.fromkeys(card.face for card in cards)))
