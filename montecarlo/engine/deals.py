"""Reproducible shuffles. A deal number gives the same card order as in PySolFC.

Only `Random.random()` is used, since Python guarantees no other method's output across versions.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple, Self

from montecarlo.engine.cards import DECK, Card, number_copies
from montecarlo.engine.position import Position
from montecarlo.i18n import lazy_gettext

MAX_DEAL_NUMBER = 10**20 - 1
MAX_MICROSOFT_DEAL_NUMBER = 2**33 - 1
_FIRST_MERSENNE_DEAL = 32000
_MIN_LIST_START = 50  # From here on, a first digit group is of a size with the next one.
_MAX_RANDOM_DEAL_NUMBER = 999_999_999  # Keeps random deal numbers short enough to share.


class MicrosoftNumber(int):
    """A deal number of Microsoft's FreeCell. Below 32000, the plain number gives the same deal.

    >>> f"deal: {MicrosoftNumber(146692)}"
    'deal: ms146692'
    """

    def __repr__(self) -> str:
        return f"ms{int(self)}"


class Deal(NamedTuple):
    """A deck in deal order. `number` is None if the deal was typed in or constructed.

    A table that was typed in mid-game has a `start`, and its `cards` are those of that position.
    """

    cards: tuple[Card, ...]
    number: int | None = None
    start: Position | None = None

    @classmethod
    def from_number(cls, number: int, deck: tuple[Card, ...] = DECK) -> Self:
        """Return deal `number` of `deck`.

        >>> [str(card) for card in Deal.from_number(1).cards[:5]]
        ['JD', '2D', '9H', 'JC', '5D']
        """
        from pysol_cards.cards import ms_rearrange
        from pysol_cards.random import LCRandom31, MTRandom

        # DECK is in the order of the library's createCards(1). The library's shuffle() helper is
        # not used, because it differs from PySolFC at deal 32000.
        if number < _FIRST_MERSENNE_DEAL or isinstance(number, MicrosoftNumber):
            order = LCRandom31(number).shuffle(ms_rearrange(list(deck)))
        else:
            order = MTRandom(number).shuffle(list(deck))
        cards = tuple(reversed(order))
        return cls(cards if deck is DECK else number_copies(cards), number)


def iter_candidate_numbers(cards: tuple[Card, ...], deck: tuple[Card, ...]) -> Iterator[int]:
    """Yield a few numbers that include any below 32000 whose deal of `deck` is `cards`.

    Higher numbers seed a Mersenne Twister, which cannot be searched.

    >>> 617 in iter_candidate_numbers(Deal.from_number(617).cards, DECK)
    True
    """
    from pysol_cards.cards import ms_rearrange

    faces = [card.face for card in ms_rearrange(list(deck))]
    first, second, size = cards[0].face, cards[1].face, len(deck)
    for number in range(1, _FIRST_MERSENNE_DEAL):
        # The shuffle's first two draws. The last card replaces the first one drawn.
        state = number * 214013 + 2531011
        if faces[index := (state >> 16 & 0x7FFF) % size] == first:
            next_index = ((state * 214013 + 2531011) >> 16 & 0x7FFF) % (size - 1)
            if faces[-1 if next_index == index else next_index] == second:
                yield number


def pick_integer_below(limit: int, rng: Random) -> int:
    """Return a random integer in `range(limit)`, the same on every Python version."""
    return int(rng.random() * limit)


def shuffle_items[Item](items: Iterable[Item], rng: Random) -> list[Item]:
    """Return a new list of `items` in random order, the same on every Python version."""
    return sorted(items, key=lambda _: rng.random())


def generate_random_deals(
    rng: Random, make_deal: Callable[[int], Deal] = Deal.from_number
) -> Iterator[Deal]:
    """Yield `make_deal(number)` for random deal numbers, endlessly."""
    while True:
        yield make_deal(1 + pick_integer_below(_MAX_RANDOM_DEAL_NUMBER, rng))


def parse_deal_number(text: str) -> int:
    """Parse a plain or Microsoft deal number. Raise `ValueError` if `text` is neither.

    >>> parse_deal_number("#1,234"), parse_deal_number("MS 617")
    (1234, ms617)
    """
    text = text.strip().removeprefix("#").lower()
    if not text.startswith("ms"):
        return _parse_positive_integer(text)
    if (number := _parse_positive_integer(text.removeprefix("ms"))) > MAX_MICROSOFT_DEAL_NUMBER:
        last_number = MicrosoftNumber(MAX_MICROSOFT_DEAL_NUMBER)
        raise ValueError(lazy_gettext("Microsoft's deals end at {number}", number=last_number))
    return MicrosoftNumber(number)


def _parse_positive_integer(text: str) -> int:
    """Parse digits with optional thousands separators. Raise `ValueError` for a possible list."""
    text = text.strip()
    if re.fullmatch(r"\d{1,3}([, ]\d{3})+", text):
        first, *groups = re.split("[, ]", text)
        # "11,982" and "100,000" are numbers, but "617,618" and "99,100,101" may be lists.
        if int(first) < _MIN_LIST_START or any(group.startswith("0") for group in groups):
            text = first + "".join(groups)
    if re.search(r"\d\b(?![.:]\d)\D+\d+\b", text):
        raise ValueError(
            lazy_gettext("this lists several numbers; give one deal, without separators")
        )
    if not re.fullmatch("0*+[0-9]{1,20}", text):
        raise ValueError(lazy_gettext("a deal is a whole number from 1 up, with at most 20 digits"))
    return int(text.lstrip("0"))
