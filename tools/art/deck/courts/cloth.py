"""Patterns for the robes. Each covers the card's middle band and has 180-degree symmetry."""

from tools.art.deck.colors import BRASS
from tools.art.deck.paths import make_lozenge, make_oval, make_rays
from tools.art.deck.svg import add_inverted_copy, draw_line, draw_shape

_CLOTH_RECTANGLE = "M-116 -58H116V58H-116Z"


def draw_stripes(background: str, stripe: str, width: float, pitch: int) -> str:
    count = 112 // pitch
    lines = "".join(f"M{index * pitch} -58V58" for index in range(-count, count + 1))
    return draw_shape(_CLOTH_RECTANGLE, background) + draw_line(lines, stripe, width)


def draw_harlequin(background: str, patch: str) -> str:
    patches = (make_lozenge(x, y, 11, 17) for x in range(-110, 111, 22) for y in (-34, 0, 34))
    return draw_shape(_CLOTH_RECTANGLE, background) + draw_shape("".join(patches), patch, BRASS)


def draw_scales(background: str, thread: str) -> str:
    rows = (
        f"M{-110 + 10 * (row % 2)} {-10 - 10 * row}{'q2 10 10 10t10 -10' * (11 - row % 2)}"
        for row in range(5)
    )
    return draw_shape(_CLOTH_RECTANGLE, background) + add_inverted_copy(
        draw_line("".join(rows), thread, 1.5)
    )


def draw_zigzags(background: str, thread: str) -> str:
    rows = "".join(f"M-117 {y}{'l13 -10l13 10' * 9}" for y in (-5, -21, -37))
    return draw_shape(_CLOTH_RECTANGLE, background) + add_inverted_copy(draw_line(rows, thread, 4))


def draw_ripples(background: str, band: str) -> str:
    rings = "".join(make_oval(0, 0, radius) for radius in range(44, 117, 12))
    return draw_shape(_CLOTH_RECTANGLE, background) + draw_shape(rings, band, BRASS)


def draw_pleats(background: str, fold: str) -> str:
    folds = make_rays(120, range(30, 151, 12), 6)
    return draw_shape(_CLOTH_RECTANGLE, background) + add_inverted_copy(draw_shape(folds, fold))
