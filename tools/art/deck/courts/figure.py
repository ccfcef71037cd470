"""The layers of a court figure, and drawing helpers that all figures share."""

from collections.abc import Iterable
from dataclasses import dataclass

from tools.art.deck.colors import OUTLINE
from tools.art.deck.paths import Point, make_oval
from tools.art.deck.svg import draw_shape


@dataclass(frozen=True)
class Figure:
    """One end of a court card, as layers of SVG markup.

    The origin of `behind` and `head` is between the eyes, that of `held` and `hand` is the grip,
    and that of the others is the card's center. Every figure is drawn with its hand on the left,
    and then flipped if `is_mirrored`. `tilt` is the head's clockwise rotation in degrees.
    """

    robe: str
    collar: str
    head: str
    held: str
    hand: str
    behind: str = ""
    tilt: float = 0
    is_mirrored: bool = False


def draw_outlined(path_data: str, fill: str) -> str:
    """Draw a flat `fill` inside a thin dark outline."""
    return draw_shape(path_data, fill, OUTLINE)


def make_dots(centers: Iterable[Point], radius: float) -> str:
    return "".join(make_oval(x, y, radius) for x, y in centers)
