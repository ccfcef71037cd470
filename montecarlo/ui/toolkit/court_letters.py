"""The letters that are drawn on aces and court cards. Text and records always have A J Q K.

A `court_letters` value is four letters, for the ace, jack, queen and king, separated by spaces.
"""

from functools import cache
from pathlib import Path

from montecarlo.engine.cards import get_rank_symbol
from montecarlo.resources import ASSETS
from montecarlo.storage.settings import ENGLISH_COURT_LETTERS, LOCAL_COURT_LETTERS, Settings
from montecarlo.ui.toolkit.suit_colors import get_svg_pip_color


def get_court_letters(settings: Settings) -> str:
    is_local = settings.court_letters == "local"
    return get_local_court_letters() if is_local else ENGLISH_COURT_LETTERS


def get_local_court_letters() -> str:
    """Return the current language's letters, or A J Q K if the deck cannot draw them."""
    court_letters = str(LOCAL_COURT_LETTERS)
    is_usable = court_letters == ENGLISH_COURT_LETTERS or can_draw_letters(court_letters)
    return court_letters if is_usable else ENGLISH_COURT_LETTERS


@cache
def can_draw_letters(court_letters: str) -> bool:
    """Return whether `court_letters` has four different letters, each with a glyph."""
    letters = court_letters.split(" ")
    return len(letters) == len(set(letters)) == 4 and all(
        len(letter) == 1 and _get_letter_path(letter).exists() for letter in letters
    )


def replace_court_letters(symbols: str, court_letters: str) -> str:
    """Return the rank `symbols` with `court_letters` in place of A J Q K.

    >>> replace_court_letters("4-7-10-K", "A V D R")
    '4-7-10-R'
    """
    return symbols.translate(str.maketrans(ENGLISH_COURT_LETTERS, court_letters))


def format_rank(rank: int, court_letters: str) -> str:
    return replace_court_letters(get_rank_symbol(rank), court_letters)


def replace_svg_letter(source: str, card_code: str, court_letters: str) -> str:
    """Return `source`, the SVG of the card `card_code` such as "QH", with its rank's letter."""
    english_letter, suit = card_code[0], card_code[1]
    letter = replace_court_letters(english_letter, court_letters)
    if letter != english_letter:
        for old_element, new_element in zip(
            _load_elements(english_letter, suit), _load_elements(letter, suit), strict=True
        ):
            source = source.replace(old_element, new_element)
    return source


def _load_elements(letter: str, suit: str) -> list[str]:
    """Return an SVG element for each position in which a card's face may show `letter`."""
    source = _get_letter_path(letter).read_text("utf-8")
    return source.replace(get_svg_pip_color("S"), get_svg_pip_color(suit)).splitlines()[1:-1]


def _get_letter_path(letter: str) -> Path:
    return ASSETS / f"cards/letters/{ord(letter):04x}.svg"
