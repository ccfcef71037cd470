"""The four seasons, which all match: each is in a stepped window, on night blue, among stars."""

from tools.art.deck.colors import BRASS, PAPER
from tools.art.deck.paths import make_oval, make_rounded_box, make_star, make_symmetric
from tools.art.deck.svg import (
    add_inverted_copy,
    add_mirror_image,
    apply_transform,
    draw_line,
    draw_shape,
)
from tools.art.deck.tiles.blank_tile import BLUE, PALE_JADE, RED
from tools.art.deck.tiles.brush import draw_strokes

NIGHT, ICE, RUST = "#1d3a78", "#2f86c8", "#c8501c"
WINDOW = make_symmetric(
    "M0 -140L40 -140L40 -124L62 -124L62 -102L90 -102L90 102L62 102L62 124L40 124L40 140L0 140"
)


def _draw_spring() -> str:
    """Draw a swallow over new shoots."""
    swallow = make_symmetric(
        "M0 -58Q11 -48 11 -34C44 -44 76 -16 88 26C62 2 36 -4 13 4Q8 18 8 26Q20 52 22 84Q10 56 0 42"
    )
    shoots = "0 124 4, 0 100 14, 0 70 1; -4 122 3, -24 98 14, -50 80 1; 4 122 3, 24 98 14, 50 80 1"
    return draw_strokes(shoots, PALE_JADE) + apply_transform(
        draw_shape(swallow, NIGHT),
        draw_shape(make_oval(0, -8, 7, 22), PAPER),
        draw_shape(make_oval(0, -35, 7, 8), RED),
        y=-32,
        rotation=22,
        scale=0.95,
    )


def _draw_summer() -> str:
    """Draw the sun over the sea."""
    waves = "".join(f"M-72 {y}{'q12 14 24 0' * 6}" for y in (62, 84))
    sun = draw_shape(make_star(16, 78, 48), BRASS) + draw_shape(make_oval(0, 0, 42), RED, PAPER, 5)
    return apply_transform(sun, y=-32) + draw_line(waves, BLUE, 8)


def _draw_autumn() -> str:
    """Draw a maple leaf."""
    leaf = make_symmetric(
        "M0 -100L15 -62L28 -68L20 -16L48 -44L52 -32L78 -42L66 -4L76 2L42 28L60 54L4 44L4 98"
    )
    veins = "M0 44V-62M0 36L54 -18M0 36L-54 -18M0 38L36 43M0 38L-36 43"
    return apply_transform(draw_shape(leaf, RUST), draw_line(veins, PAPER, 3), rotation=8)


def _draw_winter() -> str:
    """Draw a snowflake."""
    arm = draw_line("M0 0V-84M-21 -72L0 -54L21 -72", ICE, 9)
    arms = "".join(apply_transform(arm, rotation=angle) for angle in range(0, 360, 60))
    return arms + draw_shape(make_star(6, 42, 25), BLUE) + draw_shape(make_oval(0, 0, 11), PAPER)


DRAW_FUNCTIONS = (_draw_spring, _draw_summer, _draw_autumn, _draw_winter)


def draw_season(rank: int) -> str:
    return (
        draw_shape(make_rounded_box(106, 155.5, 9), NIGHT)
        + draw_shape(WINDOW, PAPER, BRASS, 5)
        + add_inverted_copy(
            add_mirror_image(apply_transform(draw_shape(make_star(4, 17, 6), BRASS), x=85, y=-132))
        )
        + DRAW_FUNCTIONS[rank - 1]()
    )
