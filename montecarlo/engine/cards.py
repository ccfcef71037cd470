"""Playing cards, jokers and Mahjong tiles, and their names."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from montecarlo.i18n import lazy_pgettext, pgettext

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_LETTERS = "A23456789TJQK"
SUIT_NAMES = {
    "C": lazy_pgettext("suit", "clubs"),
    "S": lazy_pgettext("suit", "spades"),
    "H": lazy_pgettext("suit", "hearts"),
    "D": lazy_pgettext("suit", "diamonds"),
}
SUITS_IN_CARD_NAMES = {
    # Translators: The form that fills {suit} in "queen of {suit}", such as a genitive.
    "C": lazy_pgettext("suit in a card name", "clubs"),
    # Translators: The form that fills {suit} in "queen of {suit}", such as a genitive.
    "S": lazy_pgettext("suit in a card name", "spades"),
    # Translators: The form that fills {suit} in "queen of {suit}", such as a genitive.
    "H": lazy_pgettext("suit in a card name", "hearts"),
    # Translators: The form that fills {suit} in "queen of {suit}", such as a genitive.
    "D": lazy_pgettext("suit in a card name", "diamonds"),
}
_CARD_NAMES = (
    # Translators: Card names are spoken by a screen reader. Use the nominative.
    lazy_pgettext("card name", "ace of {suit}"),
    lazy_pgettext("card name", "two of {suit}"),
    lazy_pgettext("card name", "three of {suit}"),
    lazy_pgettext("card name", "four of {suit}"),
    lazy_pgettext("card name", "five of {suit}"),
    lazy_pgettext("card name", "six of {suit}"),
    lazy_pgettext("card name", "seven of {suit}"),
    lazy_pgettext("card name", "eight of {suit}"),
    lazy_pgettext("card name", "nine of {suit}"),
    lazy_pgettext("card name", "ten of {suit}"),
    lazy_pgettext("card name", "jack of {suit}"),
    lazy_pgettext("card name", "queen of {suit}"),
    lazy_pgettext("card name", "king of {suit}"),
)
_RANK_NAMES = (
    # Translators: A card's rank as a label that stands alone.
    lazy_pgettext("rank", "ace"),
    lazy_pgettext("rank", "two"),
    lazy_pgettext("rank", "three"),
    lazy_pgettext("rank", "four"),
    lazy_pgettext("rank", "five"),
    lazy_pgettext("rank", "six"),
    lazy_pgettext("rank", "seven"),
    lazy_pgettext("rank", "eight"),
    lazy_pgettext("rank", "nine"),
    lazy_pgettext("rank", "ten"),
    lazy_pgettext("rank", "jack"),
    lazy_pgettext("rank", "queen"),
    lazy_pgettext("rank", "king"),
)
# Each suit of tiles, with the names of its ranks from 1 up.
TILE_NAMES = {
    # Translators: A Mahjong tile. {rank} is a digit from 1 to 9.
    "B": [lazy_pgettext("tile", "{rank} of bamboos", rank=rank) for rank in range(1, 10)],
    # Translators: A Mahjong tile. {rank} is a digit from 1 to 9.
    "O": [lazy_pgettext("tile", "{rank} of circles", rank=rank) for rank in range(1, 10)],
    # Translators: A Mahjong tile. {rank} is a digit from 1 to 9.
    "M": [lazy_pgettext("tile", "{rank} of characters", rank=rank) for rank in range(1, 10)],
    "W": [
        lazy_pgettext("tile", "east wind"),
        lazy_pgettext("tile", "south wind"),
        lazy_pgettext("tile", "west wind"),
        lazy_pgettext("tile", "north wind"),
    ],
    "G": [
        lazy_pgettext("tile", "red dragon"),
        lazy_pgettext("tile", "green dragon"),
        lazy_pgettext("tile", "white dragon"),
    ],
    "F": [
        lazy_pgettext("tile", "plum flower"),
        lazy_pgettext("tile", "orchid flower"),
        lazy_pgettext("tile", "chrysanthemum flower"),
        lazy_pgettext("tile", "bamboo flower"),
    ],
    "N": [
        lazy_pgettext("tile", "spring season"),
        lazy_pgettext("tile", "summer season"),
        lazy_pgettext("tile", "autumn season"),
        lazy_pgettext("tile", "winter season"),
    ],
}


class Card(NamedTuple):
    """A playing card, joker or tile.

    `copy` numbers a deck's duplicates from 1 in deal order, and is 0 for a unique card.

    >>> card = Card(QUEEN, "H", copy=2)
    >>> str(card), card.notation, card.name
    ('QH', 'QH.2', 'queen of hearts')
    """

    rank: int
    suit: str
    copy: int = 0

    def __str__(self) -> str:
        if self.suit in SUIT_NAMES:
            return RANK_LETTERS[self.rank - 1] + self.suit
        return f"{self.rank}{self.suit}" if self.is_tile else "JK"

    @property
    def notation(self) -> str:
        """The card's text in records, with its copy number if it has one."""
        return f"{self}.{self.copy}" if self.copy else str(self)

    @property
    def name(self) -> str:
        """The name that a screen reader speaks, in the current language."""
        if self.suit in SUIT_NAMES:
            return _CARD_NAMES[self.rank - 1].format(suit=SUITS_IN_CARD_NAMES[self.suit])
        if self.is_tile:
            return str(TILE_NAMES[self.suit][self.rank - 1])
        return pgettext("card name", "joker")

    @property
    def face(self) -> Card:
        """The card without its copy number."""
        return Card(self.rank, self.suit)

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    @property
    def is_tile(self) -> bool:
        return self.suit in TILE_NAMES


DECK = tuple(Card(rank, suit) for suit in SUIT_NAMES for rank in RANKS)
JOKER = Card(0, "X")
TILES = tuple(
    Card(rank + 1, suit) for suit, names in TILE_NAMES.items() for rank in range(len(names))
)


def number_copies(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return `cards` with duplicates numbered from 1 in order, and unique cards unnumbered.

    >>> [card.notation for card in number_copies([JOKER, DECK[0], JOKER])]
    ['JK.1', 'AC', 'JK.2']
    """
    faces = [card.face for card in cards]
    total_counts = Counter(faces)
    copy_counts = dict.fromkeys(total_counts, 0)
    for index, face in enumerate(faces):
        if total_counts[face] > 1:
            copy_counts[face] += 1
            faces[index] = Card(face.rank, face.suit, copy_counts[face])
    return tuple(faces)


def get_rank_name(rank: int) -> str:
    return str(_RANK_NAMES[rank - 1])


def get_rank_symbol(rank: int) -> str:
    """Return `rank` as it is printed on a card, such as "A" or "10"."""
    return RANK_LETTERS[rank - 1].replace("T", "10")
