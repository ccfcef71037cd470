"""The three card backs: brass line work on a dark background, with 180-degree symmetry."""

from tools.art.deck.blank_card import draw_mat, make_card_document
from tools.art.deck.colors import BRASS, PALE_BRASS
from tools.art.deck.ornament import draw_sunrise
from tools.art.deck.paths import (
    make_lozenge,
    make_oval,
    make_rays,
    make_rounded_box,
    make_spokes,
    make_star,
    make_sunburst,
    make_symmetric,
)
from tools.art.deck.svg import (
    add_inverted_copy,
    add_mirror_image,
    apply_transform,
    draw_line,
    draw_shape,
)

HALF_WIDTH, HALF_HEIGHT = 114, 164
PATTERN_WINDOW = make_symmetric(
    "M0 -153L87 -153L87 -145L95 -145L95 -137L103 -137L103 137L95 137L95 145L87 145L87 153L0 153"
)


def _draw_back(background: str, pattern: str, medallion: str) -> str:
    """Return a card back that frames `pattern`, which may extend as far as the white border."""
    panel = make_rounded_box(HALF_WIDTH, HALF_HEIGHT, 7)
    return make_card_document(
        draw_shape(panel, background),
        pattern,
        draw_shape(
            make_rounded_box(HALF_WIDTH + 4, HALF_HEIGHT + 4, 0) + PATTERN_WINDOW, background
        ),
        draw_line(PATTERN_WINDOW, BRASS, 2.4),
        draw_line(make_rounded_box(108.5, 158.5, 2), BRASS),
        draw_mat(panel),
        medallion,
    )


def draw_burgundy_back() -> str:
    """Draw a roulette wheel in a sunburst."""
    background, highlight, dark = "#7a1430", "#96203e", "#4f0b20"
    return _draw_back(
        background,
        draw_shape(make_sunburst(range(0, 360, 15), 7.5, 112, 162), highlight, BRASS, 0.7),
        draw_shape(make_lozenge(0, 0, 98, 148), dark, BRASS, 2.4)
        + draw_line(make_lozenge(0, 0, 90, 136), BRASS)
        + add_inverted_copy(apply_transform(draw_sunrise(BRASS, 52), y=-62))
        + draw_shape(make_oval(0, 0, 60), background, BRASS, 3)
        + draw_shape(make_rays(54, range(0, 360, 20), 10), PALE_BRASS)
        + draw_line(make_oval(0, 0, 54), BRASS, 1.3)
        + draw_shape(make_oval(0, 0, 39), dark, BRASS, 2.4)
        + apply_transform(draw_shape(make_star(4, 28, 9), BRASS), rotation=45)
        + draw_shape(make_star(4, 37, 9), PALE_BRASS, dark)
        + draw_shape(make_oval(0, 0, 5), background),
    )


def draw_azure_back() -> str:
    """Draw rows of shells around a compass rose."""
    background, highlight, dark = "#155a96", "#2a79b8", "#0d3868"
    shell = draw_shape("M-26 0A26 26 0 0 1 26 0L0 26Z", highlight, PALE_BRASS, 1.4) + draw_line(
        make_spokes(14, 40, (-22, -11, 0, 11, 22), (0, 22)), background, 2
    )
    shells = (
        apply_transform(shell, x=24 * column, y=10 - 24 * row, scale=24 / 26)
        for row in range(6, 0, -1)
        for column in range(row % 2 - 4, 5, 2)
    )
    return _draw_back(
        background,
        add_inverted_copy(*shells),
        draw_shape("M-103 -12H103V12H-103Z", dark, BRASS, 2.4)
        + add_mirror_image(draw_shape("".join(make_lozenge(x, 0, 7, 6) for x in (74, 91)), BRASS))
        + draw_shape(make_oval(0, 0, 60), dark, BRASS, 3)
        + draw_line(make_oval(0, 0, 53) + make_spokes(46, 53, range(0, 360, 10)), BRASS, 1.2)
        + apply_transform(draw_shape(make_star(4, 42, 13), highlight, BRASS), rotation=45)
        + draw_shape(make_star(4, 58, 14), PALE_BRASS)
        + "".join(
            apply_transform(draw_shape("M0 0V-58L10 -10Z", BRASS), rotation=angle)
            for angle in range(0, 360, 90)
        )
        + draw_shape(make_oval(0, 0, 5), dark),
    )


def draw_onyx_back() -> str:
    """Draw stepped panels on fluting, like Art Deco elevator doors."""
    background, highlight = "#17171e", "#2f2f3b"
    flutes = "".join(f"M{x} -156V156" for x in range(-96, 97, 12))
    tiers = [(84, 58), (66, 88), (48, 116), (26, 140)]
    tower = "".join(
        draw_shape(
            make_symmetric(f"M0 {-top - x / 2}L{x} {-top}L{x} {top}L0 {top + x / 2}"),
            fill,
            BRASS,
            1.8,
        )
        for (x, top), fill in zip(tiers, [highlight, background] * 2, strict=True)
    )
    return _draw_back(
        background,
        draw_line(flutes, BRASS, 0.9),
        tower
        + add_inverted_copy(
            apply_transform(draw_sunrise(BRASS, 34), y=-104), draw_line("M0 -104V-70", BRASS, 1.8)
        )
        + draw_shape(make_lozenge(0, 0, 72, 82), background, BRASS, 3)
        + draw_line(make_lozenge(0, 0, 63, 72), BRASS)
        + add_inverted_copy(apply_transform(draw_sunrise(PALE_BRASS, 58), y=-2))
        + draw_shape(make_lozenge(0, 0, 46, 7), BRASS),
    )
