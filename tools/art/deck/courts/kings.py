"""The kings: tall crowns, beards and broad collars."""

from tools.art.deck.colors import BRASS, DARK_BRASS, PALE_BRASS
from tools.art.deck.courts import attributes, cloth
from tools.art.deck.courts.anatomy import (
    BROWN,
    FAIR,
    TANNED,
    draw_ear,
    draw_hand,
    draw_mans_face,
    draw_mans_profile,
)
from tools.art.deck.courts.figure import Figure, draw_outlined, make_dots
from tools.art.deck.courts.palettes import CLUBS, DIAMONDS, HEARTS, IVORY, JET, JET_SHEEN, SPADES
from tools.art.deck.paths import from_polar, make_lozenge, make_oval, make_symmetric
from tools.art.deck.pips import draw_emblem
from tools.art.deck.svg import add_mirror_image, apply_transform, draw_line, draw_shape

SILVER, DARK_SILVER = "#eceef2", "#98a2b6"
AUBURN, DARK_AUBURN = "#b95f2c", "#74321a"


def _draw_circlet(band: str, jewels: str) -> str:
    gems = "".join(make_lozenge(x, -21.5, 3.4, 3.4) for x in range(-22, 23, 11))
    return draw_outlined("M-30 -27H30L29 -16H-29Z", band) + draw_shape(gems, jewels)


def _make_king_of_spades() -> Figure:
    """Return an old soldier with a stepped crown and beard."""
    towers = (
        add_mirror_image(
            draw_outlined("M20 -26V-42L35 -52L30 -26Z", BRASS),
            draw_outlined("M7 -26V-48L21 -59V-26Z", PALE_BRASS),
        )
        + draw_outlined(make_symmetric("M0 -67L9 -55L8 -26"), BRASS)
        + draw_shape(make_lozenge(0, -44, 4, 10), SPADES.rich)
        + add_mirror_image(draw_line("M14.5 -29V-48M26 -29L27 -42", DARK_BRASS, 1.3))
    )
    beard = make_symmetric("M0 28Q8 28 10 20Q22 18 26 2L27 42L18 46L18 54L9 58L9 65L0 70")
    return Figure(
        robe=cloth.draw_zigzags(SPADES.deep, SPADES.rich),
        collar=draw_outlined(
            make_symmetric("M0 -70L30 -70L62 -52L52 -36L44 -36L36 -18L28 -18L20 0"), BRASS
        )
        + draw_outlined(make_symmetric("M0 -68L28 -66L50 -51L14 0"), SPADES.rich),
        behind=draw_outlined(make_symmetric("M0 -24L30 -24L39 22L33 22L33 30L0 30"), SILVER)
        + add_mirror_image(draw_line("M31 -8L34 18", DARK_SILVER, 1.2)),
        head=draw_mans_face(FAIR, "#6c768c", SPADES.rich)
        + draw_outlined(beard, SILVER)
        + draw_line("M0 34V63M-9 34V54M9 34V54M-18 30V43M18 30V43", DARK_SILVER, 1.3)
        + draw_outlined(make_symmetric("M0 17Q8 13 13 18L21 31Q8 26 0 21"), IVORY)
        + towers
        + _draw_circlet(SPADES.bright, SPADES.deep),
        held=attributes.draw_sword(),
        hand=draw_hand(FAIR, SPADES.rich),
    )


def _make_king_of_hearts() -> Figure:
    """Return a red-haired king in velvet and ermine."""
    crown = (
        draw_outlined(make_symmetric("M0 -52C18 -62 44 -54 30 -26"), HEARTS.rich)
        + add_mirror_image(
            draw_outlined("M0 -55C20 -66 50 -56 30 -26H24C38 -50 18 -56 0 -48Z", BRASS)
        )
        + draw_outlined(make_symmetric("M0 -56L6 -56L4 -26"), PALE_BRASS)
        + add_mirror_image(draw_outlined("M8 -26L15 -40L22 -26Z", BRASS))
        + draw_outlined(make_oval(0, -60, 5), BRASS)
    )
    beard = make_symmetric(
        "M0 28Q8 28 10 20Q22 18 26 3Q34 14 29 24Q33 36 23 42Q22 54 11 53Q7 61 0 61"
    )
    tails = "".join(
        make_lozenge(x, y, 2, 5) for x, y in [(44, -50), (56, -41), (39, -34), (27, -23), (43, -21)]
    )
    return Figure(
        robe=cloth.draw_pleats(HEARTS.rich, HEARTS.deep),
        collar=draw_outlined(make_symmetric("M0 -68L28 -68Q58 -60 72 -44C62 -12 30 -2 0 -2"), BRASS)
        + draw_outlined(make_symmetric("M0 -68L28 -68Q54 -61 66 -47C58 -18 30 -8 0 -8"), IVORY)
        + add_mirror_image(draw_shape(tails, JET)),
        behind=draw_outlined(
            make_symmetric("M0 -24L29 -24Q41 -14 36 -4Q44 6 38 14Q43 28 28 30"), AUBURN
        ),
        head=draw_mans_face(FAIR, DARK_AUBURN, "#4d7a4a", gaze_offset=-1)
        + draw_outlined(beard, AUBURN)
        + add_mirror_image(
            draw_line("M4 35Q9 44 4 53M13 32Q19 39 14 46M22 26Q26 31 23 35", DARK_AUBURN, 1.3)
        )
        + draw_outlined(make_symmetric("M0 17C8 11 13 22 23 15C22 28 6 26 0 20.5"), "#d9833f")
        + crown
        + _draw_circlet(BRASS, HEARTS.deep),
        held=attributes.draw_scepter(),
        hand=draw_hand(FAIR, HEARTS.deep, IVORY),
        is_mirrored=True,
    )


def _make_king_of_diamonds() -> Figure:
    """Return a king in the traditional profile, with a crown of sun rays."""
    points = "M-29 -26L-37 -56L-21 -38L-18 -62L-7 -39L0 -66L7 -39L18 -62L21 -38L37 -56L29 -26Z"
    facets = (
        "M-36 -54L-21 -38L-19 -27H-24ZM-18 -60L-7 -39L-6 -27H-12Z"
        "M0 -64L7 -39L6 -27H0ZM18 -60L21 -38L19 -27H12Z"
    )
    beard = "M2 -16H10L13 16C12 38 -12 52 -34 58Q-25 42 -25 28Q-16 29 -13 21Q0 18 2 4Z"
    return Figure(
        robe=cloth.draw_harlequin(DIAMONDS.deep, DIAMONDS.rich),
        collar=draw_outlined(make_symmetric("M0 -76L20 -76L26 -60L64 -50L0 4"), BRASS)
        + draw_outlined(make_symmetric("M0 -76L20 -76L24 -58L50 -50L0 -7"), DIAMONDS.deep)
        + draw_line("M-36 -52L0 -20L36 -52", PALE_BRASS, 2),
        head=draw_mans_profile(TANNED, JET, "#5a3820")
        + draw_outlined("M4 -20H29C36 0 32 12 39 24Q28 38 10 28Z", JET)
        + draw_outlined(beard, JET)
        + draw_shape("M-26 15.5Q-16 14 -8 25Q-18 21 -28 21Z", JET)
        + draw_line(
            "M6 20Q0 38 -20 48M-3 25Q-8 35 -19 40M22 -10Q22 12 30 25M28 -8Q28 8 33 18",
            JET_SHEEN,
            1.2,
        )
        + draw_ear(TANNED)
        + apply_transform(
            draw_outlined(points, PALE_BRASS),
            draw_shape(facets, BRASS),
            _draw_circlet(DIAMONDS.rich, IVORY),
            x=1,
        ),
        held=attributes.draw_axe(),
        hand=draw_hand(TANNED, DIAMONDS.deep),
    )


def _make_king_of_clubs() -> Figure:
    """Return a king with a monocle, whose crown ends in trefoils."""
    points = make_symmetric("M0 -52L2 -52Q4 -36 14 -36Q24 -36 26 -48L30 -47L29 -26")
    crown = (
        draw_outlined(make_symmetric("M0 -47Q20 -48 27 -38L27 -26"), CLUBS.rich)
        + add_mirror_image(
            apply_transform(draw_emblem("C", PALE_BRASS, 19), x=30, y=-53, rotation=12)
        )
        + draw_emblem("C", PALE_BRASS, 22, y=-56)
        + draw_outlined(points, BRASS)
        + draw_shape(make_dots([(-24, -33), (0, -35), (24, -33)], 2.6), IVORY)
    )
    beard = make_symmetric("M0 28Q8 28 10 20Q22 17 24 -16L27 -16L28 16C28 34 22 46 13 57Q4 54 0 45")
    chain = [from_polar(48, bearing, (0, -70)) for bearing in range(110, 251, 14)]
    return Figure(
        robe=cloth.draw_scales(CLUBS.rich, PALE_BRASS),
        collar=draw_outlined(make_symmetric("M0 -70L26 -70L62 -56C62 -24 32 -8 0 -8"), CLUBS.deep)
        + draw_line("M-58 -56C-56 -26 -30 -12 0 -12S56 -26 58 -56", BRASS, 2)
        + draw_outlined(make_dots(chain, 4.6), BRASS),
        head=draw_mans_face(BROWN, SILVER, "#3c2416", gaze_offset=1)
        + draw_outlined(beard, SILVER)
        + add_mirror_image(
            draw_line("M6 34Q7 44 12 50M14 31Q16 38 16 44M22 26L21 35", DARK_SILVER, 1.3)
        )
        + draw_outlined(make_symmetric("M0 17C9 11 14 22 28 13C26 28 6 26 0 20.5"), IVORY)
        + draw_line(make_oval(12, 0.5, 8.6), PALE_BRASS, 1.8)
        + crown
        + _draw_circlet(PALE_BRASS, CLUBS.rich),
        held=attributes.draw_orb(),
        hand=draw_hand(BROWN, CLUBS.deep),
        is_mirrored=True,
    )


KINGS = {
    "C": _make_king_of_clubs(),
    "D": _make_king_of_diamonds(),
    "H": _make_king_of_hearts(),
    "S": _make_king_of_spades(),
}
