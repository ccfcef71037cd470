"""The colors of each suit's court cards."""

from dataclasses import dataclass

IVORY = "#fffaf0"
JET, JET_SHEEN = "#211d2b", "#6a6885"


@dataclass(frozen=True)
class Palette:
    deep: str
    rich: str
    bright: str


SPADES = Palette("#16244d", "#27498f", "#7db0dc")
HEARTS = Palette("#6d1230", "#c0263f", "#f09a98")
DIAMONDS = Palette("#55204f", "#d9622b", "#f6b25c")
CLUBS = Palette("#0c4540", "#14836a", "#84cba9")
PALETTES = {"C": CLUBS, "D": DIAMONDS, "H": HEARTS, "S": SPADES}
