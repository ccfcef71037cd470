"""Selects example moves from simulated play, for the illustrations in a game's help."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import ACE, SUIT_NAMES, Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.engine.presentation import WalkthroughStep
from montecarlo.engine.slots import Fan, Role
from montecarlo.i18n import get_language, pgettext
from montecarlo.ui.table.gestures import HitTarget

# A larger deck gets fewer deals, so that the help opens quickly.
_TOTAL_CARDS_DEALT, _MOVES_PER_DEAL = 208, 30
_MAX_PILE_DISTANCE = 4, 2  # (dx, dy) in card units that fits one illustration.


class Arrow(NamedTuple):
    """An arrow between two targets. With `is_pair`, it has a head at each end."""

    start: HitTarget
    end: HitTarget
    is_pair: bool = False


class Example(NamedTuple):
    position: Position
    arrows: tuple[Arrow, ...]
    caption: str
    is_close_up: bool = True  # Whether it is cropped to the arrows.


class _MoveKind(IntEnum):
    """Kinds of example move, the most instructive first."""

    SCORING = auto()
    BUILDING = auto()
    RUN = auto()
    SINGLE_DISCARD = auto()
    TO_EMPTY_PILE = auto()
    DEALING = auto()


def get_examples(game: Game) -> list[Example]:
    """Return the game's walkthrough if it has one, or else up to two moves of different kinds."""
    return _find_examples(game, get_language())


@cache
def _find_examples(game: Game, _language: str) -> list[Example]:
    if walkthrough := game.make_walkthrough():
        return [_illustrate_step(game, step) for step in walkthrough]
    best: dict[_MoveKind, tuple[tuple[float, ...], Example]] = {}
    for steps, move in _sample_moves(game):
        if classified := _classify_move(game, steps, move):
            kind, example = classified
            penalty = _get_example_penalty(game, example, steps)
            if kind not in best or penalty < best[kind][0]:
                best[kind] = penalty, example
    return [best[kind][1] for kind in sorted(best)[:2]]


def _sample_moves(game: Game) -> Iterator[tuple[list[Position], Move]]:
    """Yield (steps, move) for up to four random moves per position of some greedy playouts."""
    random = Random(1)
    for number in range(1, _TOTAL_CARDS_DEALT // len(game.deck) + 1):
        position = game.deal_cards(game.make_numbered_deal(number).cards)
        for _ in range(_MOVES_PER_DEAL):
            if not (moves := game.get_legal_moves(position)):
                break
            steps_by_move = {
                move: [position, *game.iter_steps(position, move)]
                for move in sorted(moves, key=lambda _: random.random())[:4]
            }
            yield from ((steps, move) for move, steps in steps_by_move.items())
            position = max((steps[-1] for steps in steps_by_move.values()), key=game.get_score)


def _get_example_penalty(game: Game, example: Example, steps: list[Position]) -> tuple[float, ...]:
    """Return a sort key that prefers near piles, a card as target, no ace, and then more steps."""
    [(start, end, _)] = example.arrows
    start_slot, end_slot = game.slots[start.pile], game.slots[end.pile]
    max_dx, max_dy = _MAX_PILE_DISTANCE
    span = max(abs(start_slot.x - end_slot.x) / max_dx, abs(start_slot.y - end_slot.y) / max_dy, 1)
    return span, not end.card, bool(start.card and start.card.rank == ACE), -len(steps)


def _classify_move(
    game: Game, steps: list[Position], move: Move
) -> tuple[_MoveKind, Example] | None:
    """Return the kind of `move` and its example, or None if it cannot be illustrated."""
    before, result = steps[0], steps[-1]
    is_scoring = _is_scoring(game, before, result)
    if move.cards and move.to_pile is not None:
        card, target_card = move.cards[0], before.piles[move.to_pile].top
        example = _make_placement_example(game, before, card, move.to_pile)
        source = before.get_pile_indices()[card]
        if is_scoring or not target_card:
            return _MoveKind.SCORING if is_scoring else _MoveKind.TO_EMPTY_PILE, example
        if game.slots[source].fan is Fan.DOWN and before.piles[source].top != card:
            return _MoveKind.RUN, example._replace(
                # Translators: A run is a sequence of cards in a column.
                caption=pgettext("help caption", "A whole run moves as one")
            )
        return _MoveKind.BUILDING, example
    if move.cards and game.has_pair_moves:
        if len(move.cards) == 2:
            return _MoveKind.SCORING, Example(
                before,
                (_make_pair_arrow(before, move),),
                pgettext("help caption", "These two are a pair"),
            )
        card = move.cards[0]
        single_example = _make_placement_example(
            game, before, card, result.get_pile_indices()[card]
        )
        return _MoveKind.SINGLE_DISCARD, single_example._replace(
            # Translators: {card} is drawn as a small card. It is discarded without a partner.
            caption=pgettext("help caption", "{card} goes alone", card=_format_card(card))
        )
    if move.cards and is_scoring and len(revealed := result.seen_cards - before.seen_cards) == 2:
        arrow = _make_pair_arrow(result, Move(tuple(sorted(revealed))))
        return _MoveKind.SCORING, Example(
            result, (arrow,), pgettext("help caption", "These two are a pair, and stay face up")
        )
    if move.cards or not (automatic_example := _make_automatic_example(game, steps)):
        return None
    return _MoveKind.SCORING if is_scoring else _MoveKind.DEALING, automatic_example


def _make_automatic_example(game: Game, steps: list[Position]) -> Example | None:
    """Illustrate a move that names no card by its first scoring step, or else its last step.

    Return None if that step puts no face-up card on top of another pile.
    """
    transitions = [
        (a, b) for a, b in pairwise(steps) if a.get_pile_indices() != b.get_pile_indices()
    ]
    if not transitions:
        return None
    before, result = next(
        ((a, b) for a, b in transitions if _is_scoring(game, a, b)), transitions[-1]
    )
    old_piles, new_piles = before.get_pile_indices(), result.get_pile_indices()
    for pile in result.piles:
        if not pile.face_up_cards or old_piles[card := pile.cards[-1]] == new_piles[card]:
            continue
        if card in before.piles[old_piles[card]].face_up_cards:
            return _make_placement_example(game, before, card, new_piles[card])
        arrow = Arrow(
            HitTarget(old_piles[card], result.piles[old_piles[card]].top), _get_target(result, card)
        )
        if game.slots[old_piles[card]].role is not Role.STOCK:
            # Translators: It is turned face up, and leaves its place.
            caption = pgettext(
                "help caption", "{card} is turned out of its place", card=_format_card(card)
            )
            return Example(result, (arrow,), caption)
        covered = before.piles[new_piles[card]].top
        if (
            covered
            and game.slots[new_piles[card]].role is Role.PILE
            and _is_scoring(game, before, result)
        ):
            arrow = Arrow(HitTarget(old_piles[card], card), HitTarget(new_piles[card], covered))
            # Translators: A card from the stock is laid on {card}, which is drawn as a small card.
            caption = pgettext(
                "help caption", "The stock covers {card}", card=_format_card(covered)
            )
            return Example(before, (arrow,), caption)
        if game.covering_stock_index is not None and len(pile.cards) > 1:
            return Example(
                result, (arrow,), pgettext("help caption", "The stock deals onto the cards in play")
            )
        caption = pgettext("help caption", "The stock deals {card}", card=_format_card(card))
        return Example(result, (arrow,), caption)
    return None


def _make_placement_example(game: Game, position: Position, card: Card, target: int) -> Example:
    pile, role = position.piles[target], game.slots[target].role
    name = _format_card(card)
    if role is Role.DISCARDS:  # Drawn empty, or its top card would look like half of a pair.
        pile = Pile()
        piles = position.piles
        position = position._replace(piles=(*piles[:target], pile, *piles[target + 1 :]))
        # Translators: It goes to the discards.
        caption = pgettext("help caption", "{card} is put away", card=name)
    elif pile.face_up_cards:
        top = _format_card(pile.cards[-1])
        caption = pgettext("help caption", "{card} goes on {other_card}", card=name, other_card=top)
    elif pile.cards or game.is_self_playing:
        caption = pgettext("help caption", "{card} goes to its place", card=name)
    elif role is Role.CELL:
        caption = pgettext("help caption", "{card} fills a gap", card=name)
    elif role is Role.WASTE:
        caption = pgettext("help caption", "{card} goes to the waste", card=name)
    elif role is Role.FOUNDATION:
        caption = pgettext("help caption", "{card} goes to an empty foundation", card=name)
    else:
        caption = pgettext("help caption", "{card} goes to an empty place", card=name)
    return Example(
        position, (Arrow(_get_target(position, card), HitTarget(target, pile.top)),), caption
    )


def _format_card(card: Card) -> str:
    """Return `card` as an inline card, or by name if it is a joker or a tile, which have none."""
    return format_cards([card]) if card.suit in SUIT_NAMES else card.name


def _illustrate_step(game: Game, step: WalkthroughStep) -> Example:
    position, move, caption = step
    if move is None:
        arrows: tuple[Arrow, ...] = ()
    elif move == DEAL:
        arrows = _make_slide_arrows(game, position, apply_move(game, position, move))
    else:
        arrows = (_make_pair_arrow(position, move),)
    return Example(position, arrows, caption, is_close_up=False)


def _make_slide_arrows(game: Game, before: Position, result: Position) -> tuple[Arrow, ...]:
    """Return one arrow for each row or column along which cards move."""
    arrows_by_line: dict[tuple[str, float], Arrow] = {}
    new_piles = result.get_pile_indices()
    for card, pile_index in before.get_pile_indices().items():
        old_slot, new_slot = game.slots[pile_index], game.slots[new_piles[card]]
        if (
            old_slot != new_slot
            and old_slot.role is new_slot.role
            and (old_slot.y == new_slot.y or not old_slot.is_on_track)
        ):
            line = ("row", old_slot.y) if old_slot.is_on_track else ("column", old_slot.x)
            arrows_by_line[line] = Arrow(
                HitTarget(pile_index),
                arrows_by_line[line].end if line in arrows_by_line else HitTarget(new_piles[card]),
            )
    return tuple(arrows_by_line.values())


def _is_scoring(game: Game, before: Position, result: Position) -> bool:
    return game.get_score(result) > game.get_score(before)


def _get_target(position: Position, card: Card) -> HitTarget:
    return HitTarget(position.get_pile_indices()[card], card)


def _make_pair_arrow(position: Position, move: Move) -> Arrow:
    return Arrow(
        _get_target(position, move.cards[0]), _get_target(position, move.cards[-1]), is_pair=True
    )
