"""Brass motifs shared by the faces and the backs."""

from tools.art.deck.colors import BRASS
from tools.art.deck.paths import from_polar, make_oval, make_polygon
from tools.art.deck.svg import (
    add_inverted_copy,
    add_mirror_image,
    apply_transform,
    draw_line,
    draw_shape,
)


def draw_sunrise(color: str, height: float) -> str:
    """Draw five beams that fan upward from the origin, the middle one longest."""
    beams = (
        make_polygon(
            from_polar(height * 0.2, bearing - 6),
            from_polar(height * length, bearing - 9),
            from_polar(height * length, bearing + 9),
            from_polar(height * 0.2, bearing + 6),
        )
        for bearing, length in [(-48, 0.7), (-24, 0.85), (0, 1), (24, 0.85), (48, 0.7)]
    )
    return draw_shape("".join(beams) + make_oval(0, 0, height * 0.11), color)


def draw_border() -> str:
    """Draw thin rules between the four corners, which separate the indices from the pips."""
    rules = add_mirror_image(draw_line("M111 0V-86M106 0V-68M8 -132H36M8 -127H24", BRASS, 1.3))
    return add_inverted_copy(rules, apply_transform(draw_sunrise(BRASS, 26), y=-131))
