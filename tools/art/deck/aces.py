"""The aces: one large pip in a ring of brass rays. The spade is also inlaid."""

from tools.art.deck.colors import BRASS, PALE_BRASS, PAPER
from tools.art.deck.ornament import draw_sunrise
from tools.art.deck.paths import make_lozenge, make_oval, make_spokes
from tools.art.deck.pips import PIP_PATHS, draw_pip
from tools.art.deck.svg import add_mirror_image, apply_transform, draw_line, draw_shape

# Vertical offsets that put each pip's visual center, not that of its bounds, at the center of the
# ring.
OPTICAL_CENTER_OFFSETS = {"C": -5, "D": 0, "H": 7}


def _draw_ray_ring(radius: float) -> str:
    return (
        draw_line(make_oval(0, 0, radius), BRASS, 2)
        + draw_line(make_spokes(radius + 5, radius + 20, range(0, 360, 10)), BRASS, 1.5)
        + draw_line(make_spokes(radius + 5, radius + 13, range(5, 360, 10)), BRASS)
    )


def _draw_inlaid_spade() -> str:
    return (
        apply_transform(draw_line(PIP_PATHS["S"], PAPER, 5), scale=1.8)
        + draw_pip("S", 180)
        + add_mirror_image(
            draw_line("M0 -79C23 -43 70 -18 70 25C70 44 57 56 42 56C25 56 12 44 0 26", BRASS, 2),
            draw_line("M0 -68C24 -36 64 -13 64 25C64 40 54 50 42 50C27 50 16 39 7 27", BRASS, 0.9),
        )
        + apply_transform(draw_sunrise(PALE_BRASS, 60), y=24)
        + draw_shape(make_lozenge(0, 74, 4, 9), BRASS)
    )


def draw_ace(suit: str) -> str:
    if suit == "S":
        return _draw_ray_ring(80) + apply_transform(_draw_inlaid_spade(), y=-14)
    return _draw_ray_ring(76) + draw_pip(suit, 112, y=OPTICAL_CENTER_OFFSETS[suit])
