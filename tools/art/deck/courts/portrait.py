"""Composes a figure and its inverted copy in the stepped window of a court card."""

from collections.abc import Callable
from dataclasses import dataclass

from tools.art.deck.blank_card import draw_mat
from tools.art.deck.colors import BRASS, CHAMPAGNE, DARK_BRASS, OUTLINE, PALE_BRASS
from tools.art.deck.courts.figure import Figure, draw_outlined
from tools.art.deck.courts.jacks import JACKS
from tools.art.deck.courts.kings import KINGS
from tools.art.deck.courts.palettes import PALETTES, Palette
from tools.art.deck.courts.queens import QUEENS
from tools.art.deck.paths import make_lozenge, make_oval, make_sunburst, make_symmetric
from tools.art.deck.svg import (
    add_inverted_copy,
    apply_transform,
    draw_line,
    draw_shape,
    flip_horizontally,
)

WINDOW = make_symmetric(
    "M0 -166L42 -166L42 -159L49 -159L49 -104Q49 -91 62 -91L106 -91L106 -84L113 -84"
    "L113 84L106 84L106 91L62 91Q49 91 49 104L49 159L42 159L42 166L0 166"
)
BROAD_SHOULDERS = "M-116 -20Q-104 -36 -76 -41L-16 -54H16L76 -41Q104 -36 116 -20"
SLOPING_SHOULDERS = (
    "M-116 -23Q-92 -27 -76 -36Q-64 -43 -50 -46L-16 -53H16L50 -46Q64 -43 76 -36Q92 -27 116 -23"
)


def _draw_throne(palette: Palette) -> str:
    flutes = "".join(f"M{x} -168V-51" for x in range(-42, 43, 7))
    return draw_shape("M-49 -169H49V-47L0 -56L-49 -47Z", palette.deep, DARK_BRASS, 1.8) + draw_line(
        flutes, DARK_BRASS, 0.6
    )


def _draw_halo(palette: Palette) -> str:
    return draw_shape(make_oval(0, -106, 53), palette.bright, DARK_BRASS, 1.5) + draw_line(
        make_oval(0, -106, 48), CHAMPAGNE
    )


def _draw_lozenge_panel(palette: Palette) -> str:
    panel = draw_shape(make_lozenge(0, -104, 62, 64), palette.bright, DARK_BRASS, 1.5)
    return panel + draw_line(make_lozenge(0, -104, 55, 57), CHAMPAGNE)


@dataclass(frozen=True)
class CourtStyle:
    """The figures of one rank, and the shared features that identify the rank at a distance."""

    figures: dict[str, Figure]
    draw_setting: Callable[[Palette], str]
    shoulders: str
    eye_level: float
    head_scale: float


COURT_STYLES = {
    "J": CourtStyle(JACKS, _draw_lozenge_panel, BROAD_SHOULDERS, eye_level=-94, head_scale=1.06),
    "Q": CourtStyle(QUEENS, _draw_halo, SLOPING_SHOULDERS, eye_level=-96, head_scale=1.04),
    "K": CourtStyle(KINGS, _draw_throne, BROAD_SHOULDERS, eye_level=-90, head_scale=1.1),
}


def draw_backdrop(shoulders: str) -> str:
    """Draw a sunburst over the robe, so that its lower edge forms the line of `shoulders`."""
    beams = make_sunburst(range(-115, 116, 10), 5, 116, 72)
    return (
        draw_shape(f"{shoulders}V-168H-116Z", CHAMPAGNE)
        + apply_transform(draw_shape(beams, PALE_BRASS), y=-96)
        + draw_line(shoulders, OUTLINE)
    )


def draw_portrait(rank: str, suit: str) -> str:
    style, palette = COURT_STYLES[rank], PALETTES[suit]
    figure = style.figures[suit]

    def apply_head_transform(part: str) -> str:
        return apply_transform(
            part, y=style.eye_level, rotation=figure.tilt, scale=style.head_scale
        )

    bust = apply_head_transform(figure.behind) + figure.collar + apply_head_transform(figure.head)
    clasp = draw_outlined(make_oval(0, 0, 13), BRASS) + draw_outlined(
        make_oval(0, 0, 8), palette.rich
    )
    arm = apply_transform(figure.held, figure.hand, x=-77, y=-9)
    markup = (
        figure.robe
        + add_inverted_copy(draw_backdrop(style.shoulders), style.draw_setting(palette), bust, arm)
        + clasp
    )
    frame = draw_mat(WINDOW) + draw_line(WINDOW, DARK_BRASS, 1.8)
    return (flip_horizontally(markup) if figure.is_mirrored else markup) + frame
