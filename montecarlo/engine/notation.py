"""Parsing of cards and moves from text."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from montecarlo.engine.cards import DECK, JOKER, TILES, Card
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL, SHUFFLE, Move, Position
from montecarlo.engine.session import IllegalMoveError
from montecarlo.engine.slots import Role
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_ngettext

_CARDS_BY_TEXT = {str(card): card for card in (*DECK, JOKER, *TILES)}
_MOVES_BY_KEYWORD = {str(move): move for move in (DEAL, SHUFFLE)}
_ROLES_BY_LETTER = {"F": Role.FOUNDATION, "C": Role.FREE_CELL}


class RecordError(ValueError):
    """An invalid record. Its `cause` is in lower case, with no full stop.

    >>> str(RecordError("a card is missing", line_number=4))
    'line 4: a card is missing'
    """

    def __init__(self, cause: LazyText | str, line_number: int | None = None) -> None:
        super().__init__(cause, line_number)
        self.cause, self.line_number = cause, line_number

    def __str__(self) -> str:
        if self.line_number is None:
            return str(self.cause)
        # Translators: An error in a record, the text of a game. Each {cause} is a whole clause,
        # which starts in lower case and has no full stop.
        return gettext("line {line}: {cause}", line=self.line_number, cause=self.cause)


class DuplicateCardError(RecordError):
    """`card` is on two lines. `missing_cards` are those that the second may have meant."""

    def __init__(
        self, card: Card, first_line_number: int, line_number: int, missing_cards: Sequence[Card]
    ) -> None:
        cause = lazy_gettext(
            "{card} is given twice, first on line {line}", card=card, line=first_line_number
        )
        super().__init__(add_missing_cards(cause, missing_cards), line_number)
        self.card, self.first_line_number = card, first_line_number
        self.missing_cards = missing_cards


def parse_card(text: str) -> Card:
    """Parse a card with an optional copy number. Raise `RecordError` if it is invalid.

    >>> parse_card("10h.2")
    Card(rank=10, suit='H', copy=2)
    """
    name, dot, copy = text.upper().partition(".")
    face = _CARDS_BY_TEXT.get(name.replace("10", "T"))
    if not text:
        raise RecordError(lazy_gettext("a card is missing"))
    if not face or (dot and not _is_positive_integer(copy)):
        raise RecordError(lazy_gettext("'{text}' is not a card", text=sanitize_text(text)))
    return face._replace(copy=int(copy)) if dot else face


@lru_cache(maxsize=2048)
def parse_move(text: str) -> Move:
    """Parse the output of `str(move)`. Raise `RecordError` if `text` is malformed.

    >>> str(parse_move("10h-TS")), parse_move("7h>3").to_pile, parse_move("Deal") == DEAL
    ('TH-TS', 2, True)
    """
    if text.lower() in _MOVES_BY_KEYWORD:
        return _MOVES_BY_KEYWORD[text.lower()]
    cards_text, arrow, target = text.partition(">")
    if arrow and not target:
        # Translators: A move in a record does not name its destination.
        raise RecordError(lazy_gettext("the pile is missing"))
    if arrow and not _is_positive_integer(target):
        raise RecordError(lazy_gettext("'{text}' is not a pile", text=sanitize_text(target)))
    cards = tuple(map(parse_card, cards_text.split("-"))) if cards_text or not arrow else ()
    return Move(cards, int(target) - 1 if arrow else None)


def resolve_move(text: str, game: Game, position: Position) -> Move:
    """Return the legal move in `position` that the possibly abbreviated `text` denotes.

    Copy numbers and the destination may be omitted where they are unambiguous. A pile may be
    named by its top card, or as F or C for the first foundation or free cell that fits.
    Raise `RecordError` if `text` is malformed or ambiguous, and `IllegalMoveError` with the
    game's explanation if no legal move matches.
    """
    cards_text, _, target = text.partition(">")
    is_target_named = bool(cards_text and target) and not target.isdigit()
    move = parse_move(cards_text if is_target_named else text)
    if move == SHUFFLE:
        if game.get_reshuffle_move(position) != move:
            raise IllegalMoveError(
                gettext("A shuffle is only for a dead end in Mahjong that it can mend")
            )
        return move
    piles = _find_piles_by_name(target, game, position) if is_target_named else [move.to_pile]
    is_target_omitted = move.cards and not target
    legal_moves = (
        game.get_legal_moves(position)
        if is_target_omitted
        else game.get_legal_moves_to(position, piles)
    )
    if move in legal_moves and not is_target_named:
        return move
    if move.to_pile is not None and move.to_pile >= len(game.slots):
        raise RecordError(
            lazy_ngettext(
                "there is only {count} pile", "there are only {count} piles", len(game.slots)
            )
        )
    candidates = [
        candidate for candidate in legal_moves if _are_cards_matching(move.cards, candidate.cards)
    ]
    if target.upper() in _ROLES_BY_LETTER:  # A choice among foundations or cells is not ambiguous.
        candidates = [
            candidate
            for candidate in candidates
            if candidate.cards != candidates[0].cards or candidate is candidates[0]
        ]
    if len(candidates) > 1:
        raise RecordError(
            # Translators: Both values are moves, such as 7H>3.
            lazy_gettext(
                "this could be {first} or {second}; write the one that you mean",
                first=candidates[0],
                second=candidates[1],
            )
        )
    if not candidates:
        cards = tuple(_find_matching_card(card, position) for card in move.cards)
        raise IllegalMoveError(game.explain_illegal_move(position, Move(cards, piles[0])))
    has_same_cards = sorted(candidates[0].cards) == sorted(move.cards)  # A pair keeps its order.
    return Move(move.cards, candidates[0].to_pile) if has_same_cards else candidates[0]


def find_missing_cards(cards: Sequence[tuple[Card, int]], deck: tuple[Card, ...]) -> list[Card]:
    """Return the faces of `deck` that are not among `cards`, each given with its line number.

    Raise `RecordError` if one of `cards` occurs more often than in `deck`.
    """
    counts = Counter(card.face for card in deck)
    missing_cards = list((counts - Counter(card for card, _ in cards)).elements())
    for index, (card, line_number) in enumerate(cards):
        counts[card] -= 1
        if counts[card] >= 0:
            continue
        # In mid-game, most of the missing cards were played.
        suggested_cards = missing_cards if len(cards) >= len(deck) else []
        match [number for other, number in cards[:index] if other == card]:
            case []:
                cause = _describe_foreign_card(card)
            case [first_number] if first_number != line_number:
                raise DuplicateCardError(card, first_number, line_number, suggested_cards)
            case [_]:
                cause = lazy_gettext("{card} is given twice", card=card)
            case _:
                cause = lazy_gettext("{card} is given too often", card=card)
        raise RecordError(add_missing_cards(cause, suggested_cards), line_number)
    return missing_cards


def add_missing_cards[T: LazyText | str](cause: T, cards: Sequence[Card]) -> LazyText | T:
    """Return the `cause` of an error, followed by a clause that lists any missing `cards`."""
    if not cards:
        return cause
    # Translators: {cause} is a whole clause. {cards} is one or more cards, such as "9H TS".
    return lazy_gettext("{cause}; missing {cards}", cause=cause, cards=format_card_list(cards))


def describe_card_shortage(count: int, expected_count: int, missing_cards: list[Card]) -> LazyText:
    """Return the cause of an error about a list that has only `count` cards."""
    cause = lazy_ngettext(
        "only {count} card of {total}", "only {count} cards of {total}", count, total=expected_count
    )
    return add_missing_cards(cause, missing_cards)


def format_game_line(game: Game) -> str:
    """Return the line of a record that names `game`."""
    return f"game: {game.id}"


def format_card_list(cards: Sequence[Card]) -> str:
    """Return up to eight of `cards`, for messages."""
    return " ".join(map(str, cards[:8])) + " …" * (len(cards) > 8)


def sanitize_text(text: str) -> str:
    """Return `text` cut to 32 characters, with "?" for each unprintable one, for messages."""
    truncated = text if len(text) <= 32 else text[:31] + "…"
    return "".join(character if character.isprintable() else "?" for character in truncated)


def _describe_foreign_card(card: Card) -> LazyText:
    return lazy_gettext("{card} is not in this game's deck", card=card.notation)


def _is_positive_integer(text: str) -> bool:
    """Return whether `text` is a positive integer of at most three ASCII digits."""
    return text.isascii() and text.isdigit() and len(text) <= 3 and int(text) > 0


def _is_card_match(pattern: Card, card: Card) -> bool:
    """Return whether `card` matches `pattern`, whose `copy` 0 matches any copy."""
    return (
        pattern.rank == card.rank and pattern.suit == card.suit and pattern.copy in (0, card.copy)
    )


def _are_cards_matching(patterns: tuple[Card, ...], cards: tuple[Card, ...]) -> bool:
    """Return whether `cards` match `patterns` one to one, in any order."""
    if len(patterns) == len(cards) == 1:
        return _is_card_match(patterns[0], cards[0])
    return len(patterns) == len(cards) and any(
        all(map(_is_card_match, patterns, order, strict=False)) for order in permutations(cards)
    )


def _find_piles_by_name(name: str, game: Game, position: Position) -> list[int | None]:
    """Return the indices of the piles that `name` denotes: F, C or a face-up top card.

    Raise `RecordError` if there is none.
    """
    piles: list[int | None]
    if role := _ROLES_BY_LETTER.get(name.upper()):
        piles = [index for index, slot in enumerate(game.slots) if slot.role is role]
        if role is Role.FOUNDATION:
            error_message = lazy_gettext("this game has no foundation")
        else:
            error_message = lazy_gettext("this game has no free cell")
    else:
        card = parse_card(name)
        piles = [
            index
            for index, (cards, hidden_count) in enumerate(position.piles)
            if len(cards) > hidden_count and _is_card_match(card, cards[-1])
        ]
        error_message = lazy_gettext("{card} is not on top of a pile", card=card)
    if not piles:
        raise RecordError(error_message)
    return piles


def _find_matching_card(pattern: Card, position: Position) -> Card:
    """Return a card that matches `pattern`, preferring top cards, or raise `RecordError`."""
    top_cards = [pile.cards[-1] for pile in position.piles if pile.face_up_cards]
    for card in (*top_cards, *position.cards):
        if _is_card_match(pattern, card):
            return card
    raise RecordError(_describe_foreign_card(pattern))
