"""Cards inside sentences, as a rank and a suit symbol, which need no translation."""

import re
from collections.abc import Iterable

from montecarlo.engine.cards import DECK, SUITS_IN_CARD_NAMES, Card, get_rank_symbol
from montecarlo.engine.position import Move
from montecarlo.i18n import format_list, join_items, lazy_pgettext

_SUIT_SYMBOLS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
_CARD = "(?:10|[2-9AJQK])[♣♠♥♦]"
_GROUP = f"({_CARD}(?: {_CARD})*)"  # Cards separated by single spaces.
_SAME_RANK_NAMES = (
    # Translators: Spoken, in the nominative. {suits} lists two or more of "suit in a card name".
    lazy_pgettext("cards of one rank", "the aces of {suits}"),
    lazy_pgettext("cards of one rank", "the twos of {suits}"),
    lazy_pgettext("cards of one rank", "the threes of {suits}"),
    lazy_pgettext("cards of one rank", "the fours of {suits}"),
    lazy_pgettext("cards of one rank", "the fives of {suits}"),
    lazy_pgettext("cards of one rank", "the sixes of {suits}"),
    lazy_pgettext("cards of one rank", "the sevens of {suits}"),
    lazy_pgettext("cards of one rank", "the eights of {suits}"),
    lazy_pgettext("cards of one rank", "the nines of {suits}"),
    lazy_pgettext("cards of one rank", "the tens of {suits}"),
    lazy_pgettext("cards of one rank", "the jacks of {suits}"),
    lazy_pgettext("cards of one rank", "the queens of {suits}"),
    lazy_pgettext("cards of one rank", "the kings of {suits}"),
)


def format_cards(cards: Iterable[Card]) -> str:
    """Return `cards` as they are written in a sentence.

    >>> format_cards([Card(10, "H"), Card(12, "S")])
    '10♥ Q♠'
    """
    return " ".join(get_rank_symbol(card.rank) + _SUIT_SYMBOLS[card.suit] for card in cards)


def format_moves(moves: Iterable[Move]) -> str:
    """Return the cards of each of `moves`, with commas between the moves."""
    return join_items(format_cards(move.cards) for move in moves)


_CARDS_BY_TEXT = {format_cards([card]): card for card in DECK}


def parse_cards(text: str) -> list[Card]:
    """Return the cards that are written in `text`, in order."""
    return [_CARDS_BY_TEXT[token] for token in re.findall(_CARD, text)]


def split_at_cards(text: str) -> list[str | Card]:
    """Split `text` into its cards and the text around them, without the spaces between cards.

    >>> [str(part) for part in split_at_cards("Take 10♥ 10♠.")]
    ['Take ', 'TH', 'TS', '.']
    """
    if text.isascii():
        return [text]
    parts: list[str | Card] = []
    for piece in filter(None, re.split(_GROUP, text)):
        parts.extend(parse_cards(piece) or (piece,))
    return parts


def split_words(text: str) -> list[str]:
    """Split `text` at its spaces, except those between cards."""
    return text.split(" ") if text.isascii() else re.split(f"(?<![♣♠♥♦]) | (?!{_CARD})", text)


def spell_out_cards(text: str) -> str:
    """Return `text` with each card replaced by its name, for a screen reader.

    >>> spell_out_cards("Take 10♥ 10♠, and leave 6♣ 7♦.")
    'Take the tens of hearts and spades, and leave six of clubs and seven of diamonds.'
    """
    return re.sub(_GROUP, lambda match: _spell_out_group(parse_cards(match[0])), text)


def _spell_out_group(cards: list[Card]) -> str:
    """Name a rank that `cards` share only once, so that a list of pairs is clear in speech."""
    if len({card.rank for card in cards}) == 1 and len({card.suit for card in cards}) > 1:
        suits = format_list(str(SUITS_IN_CARD_NAMES[card.suit]) for card in cards)
        return _SAME_RANK_NAMES[cards[0].rank - 1].format(suits=suits)
    return format_list(card.name for card in cards)
