"""The four suit symbols, and their layouts on the number cards."""

from tools.art.deck.colors import SUIT_COLORS
from tools.art.deck.paths import Point, make_symmetric
from tools.art.deck.svg import apply_transform, draw_shape

# 100 units tall, centered on the origin. The club's deep notches and the spade's long point
# distinguish the two at a height of a few pixels.
PIP_PATHS = {
    "C": make_symmetric(
        "M0 -51C12 -51 21 -42 21 -31C21 -20 12 -15 6 -2C14 -4 21 -12 32 -12C44 -12 53 -3 53 9"
        "C53 21 44 30 32 30C20 30 13 22 3.5 13C3.5 30 8 42 18 47L18 50"
    ),
    "D": make_symmetric("M0 -52Q18 -23 42 0Q18 23 0 52"),
    "H": make_symmetric("M0 -26C3 -39 12 -47 24 -47C38 -47 47 -36 47 -22C47 4 16 22 0 49"),
    "S": make_symmetric(
        "M0 -52C12 -28 43 -12 43 14C43 27 34 35 23 35C15 35 8 31 4 25C5 36 9 43 17 47L17 50"
    ),
}


def _make_two_columns(*rows: float) -> list[Point]:
    return [(side, row) for row in rows for side in (-1, 1)]


# Pip centers by rank, with x and y from -1 to 1 within the pip field.
PIP_LAYOUTS: dict[str, list[Point]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _make_two_columns(-1, 1),
    "5": [*_make_two_columns(-1, 1), (0, 0)],
    "6": _make_two_columns(-1, 0, 1),
    "7": [*_make_two_columns(-1, 0, 1), (0, -1 / 2)],
    "8": [*_make_two_columns(-1, 0, 1), (0, -1 / 2), (0, 1 / 2)],
    "9": [*_make_two_columns(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "T": [*_make_two_columns(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}

# (pip height, field half width, field half height) by ranks. Fewer pips can be larger.
FIELD_SIZES = {
    "2": (66, 0, 56),
    "3": (58, 0, 72),
    "45": (57, 51, 57),
    "678": (48, 56, 64),
    "9T": (40, 52, 69),
}


def draw_emblem(suit: str, color: str, height: float, x: float = 0, y: float = 0) -> str:
    """Draw a suit symbol as an ornament, which keeps its color in the four-color deck."""
    return apply_transform(draw_shape(PIP_PATHS[suit], color), x=x, y=y, scale=height / 100)


def draw_pip(suit: str, height: float, x: float = 0, y: float = 0) -> str:
    return draw_emblem(suit, SUIT_COLORS[suit], height, x, y)


def draw_pip_field(rank: str, suit: str) -> str:
    """Draw a number card's pips, centered on the origin, with the lower ones inverted."""
    height, half_width, half_height = next(
        FIELD_SIZES[ranks] for ranks in FIELD_SIZES if rank in ranks
    )
    return "".join(
        apply_transform(
            draw_pip(suit, height), x=x * half_width, y=y * half_height, rotation=180 * (y > 0)
        )
        for x, y in PIP_LAYOUTS[rank]
    )
