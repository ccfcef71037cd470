"""Formats piles, moves and numbers for messages and screen readers, revealing no hidden card."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING

from montecarlo import analysis
from montecarlo.analysis import Difficulty
from montecarlo.engine.cards import SUIT_NAMES, Card
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL, SHUFFLE, Move, Pile, Position
from montecarlo.engine.slots import Fan, Role
from montecarlo.i18n import (
    LazyText,
    capitalize_first,
    format_date,
    format_list,
    format_number,
    gettext,
    join_items,
    join_sentences,
    lazy_pgettext,
    ngettext,
    pgettext,
)
from montecarlo.ui.table.gestures import HitTarget, LegalMoves

if TYPE_CHECKING:
    from montecarlo.analysis import WinProbabilities

DIFFICULTY_LABELS = {
    Difficulty.WINNABLE: lazy_pgettext("kind of deal", "Winnable"),
    Difficulty.EASY: lazy_pgettext("kind of deal", "Easy"),
    Difficulty.MEDIUM: lazy_pgettext("kind of deal", "Medium"),
    Difficulty.HARD: lazy_pgettext("kind of deal", "Hard"),
    # Translators: A plain shuffle, which may be impossible to win.
    Difficulty.ANY: lazy_pgettext("kind of deal", "Any"),
}
_SENTENCE_ENDINGS = ".!?…。！？"  # noqa: RUF001
# For the only pile of its role, and for one of several.
_PILE_NAMES = {
    Role.RESERVE: lazy_pgettext("pile", "reserve"),
    Role.FOUNDATION: lazy_pgettext("pile", "foundation"),
    Role.STOCK: lazy_pgettext("pile", "stock"),
    Role.WASTE: lazy_pgettext("pile", "waste"),
    Role.DISCARDS: lazy_pgettext("pile", "discards"),
}
_NUMBERED_PILE_NAMES = {
    Role.COLUMN: lazy_pgettext("pile", "column {number}"),
    Role.PILE: lazy_pgettext("pile", "pile {number}"),
    Role.FREE_CELL: lazy_pgettext("pile", "free cell {number}"),
    Role.RESERVE: lazy_pgettext("pile", "reserve {number}"),
    Role.FOUNDATION: lazy_pgettext("pile", "foundation {number}"),
}


def format_duration(seconds: float) -> str:
    """Return `seconds` as M:SS or H:MM:SS."""
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def format_score(game: Game, score: int) -> str:
    # Translators: As in "Cleared 12 of 52". {label} stands alone elsewhere; a colon may follow it.
    return gettext(
        "{label} {score} of {max_score}",
        label=game.score_label,
        score=format_number(score),
        max_score=format_number(game.max_score),
    )


def format_deal_name(number: int | None, daily_date: date | None) -> str:
    if daily_date:
        return gettext("Daily deal, {date}", date=format_date(daily_date))
    if number:
        # Translators: A noun: one numbered order of the cards.
        return gettext("Deal {number}", number=number)
    # Translators: A deal with no number, since it was typed in or constructed.
    return gettext("Arranged deal")


def format_pile_name(game: Game, pile: int) -> str:
    slot = game.slots[pile]
    same_role_piles = [index for index, other in enumerate(game.slots) if other.role is slot.role]
    if slot.role is Role.CELL:
        rows = sorted({game.slots[index].y for index in same_role_piles})
        row = sorted(
            game.slots[index].x for index in same_role_piles if game.slots[index].y == slot.y
        )
        row_number, column_number = rows.index(slot.y) + 1, row.index(slot.x) + 1
        return pgettext("pile", "row {row}, column {column}", row=row_number, column=column_number)
    if len(same_role_piles) == 1 and slot.role in _PILE_NAMES:
        return str(_PILE_NAMES[slot.role])
    name = _NUMBERED_PILE_NAMES.get(slot.role, _NUMBERED_PILE_NAMES[Role.PILE])
    return name.format(number=same_role_piles.index(pile) + 1)


def describe_target(legal_moves: LegalMoves, target: HitTarget) -> str:
    """Return text such as "seven of hearts, row 2, column 1, pairs with seven of clubs"."""
    game, pile = legal_moves.game, legal_moves.position.piles[target.pile]
    pile_name = format_pile_name(game, target.pile)
    if not target.card:
        choice = Move((), target.pile)
        if choice in legal_moves.moves:
            return describe_move(game, legal_moves.position, choice)
        return join_items([pile_name, pgettext("pile or cell", "empty")])
    if target.card in legal_moves.face_up_cards:
        card_name = target.card.name
    else:
        card_name = gettext("hidden tile") if game.has_tiles else gettext("face-down card")
    return join_items(
        [
            card_name,
            pile_name,
            *_describe_depth(game, target.pile, pile, target.card),
            _describe_card_moves(legal_moves, target.card),
        ]
    )


def _describe_depth(game: Game, pile_index: int, pile: Pile, card: Card) -> Iterator[str]:
    """Yield the phrases for the cards around `card` in a fan, or else for the size of `pile`."""
    size = len(pile.cards)
    if game.slots[pile_index].fan is not Fan.NONE:
        depth = pile.cards.index(card)
        if covering_count := size - 1 - depth:
            # Translators: Spoken after a card's name: it lies under this many others.
            yield ngettext("under {count} card", "under {count} cards", covering_count)
        if depth == pile.hidden_count > 0:
            # Translators: Spoken after a card's name: it lies on this many others.
            yield ngettext("on {count} face-down card", "on {count} face-down cards", depth)
    elif size > 1 and game.has_tiles:
        yield ngettext("{count} tile", "{count} tiles", size)
    elif size > 1:
        yield ngettext("{count} card", "{count} cards", size)


def _describe_card_moves(legal_moves: LegalMoves, card: Card) -> str:
    game, destinations = legal_moves.game, legal_moves.get_destinations(card)
    if destinations and game.has_pair_moves:
        names = format_list(other.card.name for other in destinations if other.card)
        # Translators: Spoken after a card's name. {cards} are nominative: use a colon if need be.
        return gettext("pairs with {cards}", cards=names)
    if destinations:
        names = format_list(format_pile_name(game, other.pile) for other in destinations)
        # Translators: Spoken after a card's name. {piles} are nominative: use a colon if need be.
        return gettext("can go to {piles}", piles=names)
    if Move((card,)) in legal_moves.moves and card in legal_moves.face_up_cards:
        # Translators: Spoken after the name of a card or a tile, of any gender.
        return gettext("can be played")
    return ""


def describe_move(game: Game, position: Position, move: Move) -> str:
    """Return text such as "seven of hearts to column 3", to stand alone or after a colon."""
    if move == SHUFFLE:
        return pgettext("move", "Shuffle")
    if move == DEAL:
        return game.get_stock_action_label(position)
    if not move.cards and move.to_pile is not None:
        mark = str(game.slots[move.to_pile].placeholder)
        choice = SUIT_NAMES.get(mark) or format_pile_name(game, move.to_pile)
        # Translators: {choice} is a suit or a pile, in the nominative: use a colon if need be.
        return pgettext("move", "Choose {choice}", choice=choice)
    names = format_list(_describe_moved_card(game, position, card) for card in move.cards)
    if move.to_pile is None:
        return names
    # Translators: Both names are nominative. If need be, write "{cards}, destination: {pile}".
    return pgettext(
        "move", "{cards} to {pile}", cards=names, pile=format_pile_name(game, move.to_pile)
    )


def _describe_moved_card(game: Game, position: Position, card: Card) -> str:
    pile_index = position.get_pile_indices()[card]
    if card in position.piles[pile_index].face_up_cards:
        return card.name
    pile_name = format_pile_name(game, pile_index)
    if game.has_tiles:
        # Translators: {pile} is nominative, as in "row 2, column 1": use brackets if need be.
        return gettext("the tile at {pile}", pile=pile_name)
    # Translators: {pile} is nominative, as in "row 2, column 1": use brackets if need be.
    return gettext("the card at {pile}", pile=pile_name)


def describe_win_probability(probability: float) -> str:
    return gettext(
        "Chance of winning: {percentage}.", percentage=analysis.format_percent(probability)
    )


def describe_win_probabilities(
    game: Game, position: Position, probabilities: WinProbabilities
) -> str:
    """Return the win probability of `position`, then that of each move, highest first."""
    sentences = [describe_win_probability(probabilities.current)]
    for move, probability in sorted(probabilities.by_move.items(), key=lambda item: -item[1]):
        name = capitalize_first(describe_move(game, position, move))
        percentage = analysis.format_percent(probability)
        # Translators: Spoken: a move, and the chance of winning after it.
        sentences.append(gettext("{move}: {percentage}.", move=name, percentage=percentage))
    return join_sentences(*sentences)


def describe_pairs(moves: Sequence[Move]) -> str:
    """Return a sentence that lists `moves`, the pairs in a diagram."""
    if not moves:
        return gettext("No pair is in view.")
    pairs = "; ".join(format_list(card.name for card in move.cards) for move in moves)
    return gettext("Pairs in view: {pairs}.", pairs=pairs)


def describe_move_result(game: Game, steps: Sequence[Position], move: Move) -> str:
    """Return sentences that give `move`, the cards that it revealed, the score and the status."""

    def get_face_up_cards(position: Position) -> list[Card]:
        return [card for pile in position.piles for card in pile.face_up_cards]

    sentences = [format_sentence(describe_move(game, steps[0], move))]
    for before, after in pairwise(steps):
        seen = set(get_face_up_cards(before))
        if revealed := [card.name for card in get_face_up_cards(after) if card not in seen]:
            # Translators: Spoken. {cards} are nominative: use a colon if need be.
            sentences.append(gettext("Turned up {cards}.", cards=format_list(revealed)))
    score = format_number(game.get_score(steps[-1]))
    return join_sentences(
        *sentences,
        # Translators: Spoken, as in "Cleared 12." A colon may follow {label}.
        gettext("{label} {score}.", label=game.score_label, score=score),
        format_sentence(game.get_status_text(steps[-1])),
    )


def format_sentence(phrase: LazyText | str | Exception) -> str:
    """Return a label or an error message with a capital and, unless it has one, a full stop."""
    text = capitalize_first(str(phrase))
    if text[-1:] in _SENTENCE_ENDINGS:
        return text
    # Translators: Adds the language's full stop to a spoken label or to an error message.
    return pgettext("full stop", "{text}.", text=text)
