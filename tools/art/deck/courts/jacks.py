"""The jacks: young men in hats and tailored jackets."""

from tools.art.deck.colors import BRASS, DARK_BRASS, PALE_BRASS
from tools.art.deck.courts import attributes, cloth
from tools.art.deck.courts.anatomy import (
    FAIR,
    TANNED,
    Skin,
    draw_ear,
    draw_hand,
    draw_mans_face,
    draw_mans_profile,
    draw_neck,
)
from tools.art.deck.courts.figure import Figure, draw_outlined, make_dots
from tools.art.deck.courts.palettes import CLUBS, DIAMONDS, HEARTS, IVORY, JET, JET_SHEEN, SPADES
from tools.art.deck.paths import make_lozenge, make_oval, make_symmetric
from tools.art.deck.svg import add_mirror_image, apply_transform, draw_line, draw_shape

CHESTNUT, LIGHT_CHESTNUT = "#6e3b22", "#b0703c"
SANDY = "#d59a48"
STRAW = "#f4dc9c"


def _draw_short_hair(color: str) -> str:
    """Draw hair as seen from the front, under a hat."""
    return draw_outlined(
        make_symmetric("M0 -36C20 -36 31 -26 28 -4L24 5L21 -14Q10 -17 0 -22"), color
    )


def _draw_throat(skin: Skin) -> str:
    return draw_neck(skin, "L12 -50", half_width=12)


def _draw_shirt_and_lapels(skin: Skin, lapel: str, tie: str) -> str:
    return (
        _draw_throat(skin)
        + draw_outlined(make_symmetric("M0 -51L13 -59L24 -52L12 0"), IVORY)
        + add_mirror_image(
            draw_shape("M16 -58L36 -52L35 -43L48 -44L12 0H6Q20 -30 16 -58Z", lapel, BRASS, 1.5),
            draw_outlined("M0 -47L14 -54V-39Z", tie),
        )
        + draw_outlined(make_oval(0, -47, 3.2), tie)
        + draw_shape(make_dots([(0, -34), (0, -25)], 1.8), JET)
    )


def _make_jack_of_spades() -> Figure:
    """Return a card player in profile, in a top hat and evening dress."""
    hat = apply_transform(
        draw_outlined("M-24 0Q-22 -20 -27 -38Q0 -44 27 -38Q22 -20 24 0Z", SPADES.deep),
        draw_shape("M-19 -37L-11 -38L-10 -12H-17Z", SPADES.rich),
        draw_outlined("M-23.5 -12H23.5L24 0H-24Z", BRASS),
        draw_outlined("M-39 -3Q0 3 39 -5Q38 4 28 5Q0 3 -28 6Q-38 5 -39 -3Z", SPADES.deep),
        x=2,
        y=-22,
        rotation=6,
    )
    return Figure(
        robe=cloth.draw_stripes(SPADES.rich, SPADES.bright, 1.2, 9),
        collar=_draw_shirt_and_lapels(FAIR, SPADES.deep, SPADES.rich),
        head=draw_mans_profile(FAIR, JET, SPADES.rich)
        + draw_outlined("M-6 -22H28Q33 4 19 21L12 12L7 0L6 9H1L0 -8Z", JET)
        + draw_line("M8 -10Q24 -10 23 8", JET_SHEEN, 1.3)
        + draw_shape("M-26 16.5Q-19 16 -14 19.5Q-20 18.5 -26.8 19Z", JET)
        + draw_ear(FAIR)
        + hat,
        held=attributes.draw_hand_of_cards(),
        hand=draw_hand(FAIR, SPADES.deep, IVORY),
    )


def _make_jack_of_hearts() -> Figure:
    """Return a poet in profile, with a feathered beret and a cravat."""
    feather = draw_outlined(
        "M-8 -28C-6 -56 18 -68 44 -60C30 -56 26 -36 -8 -28Z", IVORY
    ) + draw_line(
        "M-8 -28Q10 -54 38 -60M6 -44L6 -53M14 -50L17 -59M7 -44L18 -43M16 -51L27 -51", DARK_BRASS
    )
    locks = "M-22 -22H28Q38 -4 32 6Q39 18 28 24Q16 28 12 16Q0 10 2 -6Q-6 -8 -8 -15Q-18 -10 -26 -15Z"
    return Figure(
        robe=cloth.draw_harlequin(HEARTS.rich, HEARTS.bright),
        collar=_draw_throat(TANNED)
        + draw_outlined(make_symmetric("M0 -50L20 -56L44 -48L14 0"), HEARTS.deep)
        + draw_outlined(make_symmetric("M0 -50L7 -48L13 -30L0 -18"), BRASS)
        + add_mirror_image(draw_outlined("M0 -50L14 -62L30 -50L18 -37Z", IVORY)),
        head=draw_mans_profile(TANNED, CHESTNUT, "#4d7a4a")
        + draw_outlined(locks, CHESTNUT)
        + draw_line("M10 -10Q8 6 20 16M20 -10Q20 4 28 14", LIGHT_CHESTNUT, 1.4)
        + draw_outlined("M-24 -22C-44 -32 -22 -50 6 -47C36 -44 52 -20 30 -12Z", HEARTS.rich)
        + draw_outlined("M-24 -26Q6 -28 31 -16L30 -10Q4 -22 -24 -19Z", HEARTS.deep)
        + feather
        + draw_outlined(make_oval(-8, -27, 5), BRASS),
        held=attributes.draw_love_letter(),
        hand=draw_hand(TANNED, HEARTS.deep, IVORY),
        is_mirrored=True,
    )


def _make_jack_of_diamonds() -> Figure:
    """Return a hotel page with braid and buttons, who holds a key."""
    pillbox = apply_transform(
        draw_outlined("M-23 0V-25Q0 -32 23 -25V0Q0 -5 -23 0Z", DIAMONDS.rich),
        draw_line("M-23 -22Q0 -28 23 -22M-23 -3Q0 -8 23 -3", PALE_BRASS, 2.6),
        draw_shape(make_lozenge(0, -15, 5, 7), IVORY),
        x=6,
        y=-25,
        rotation=13,
    )
    braid = [(30, -42), (25, -31), (20, -20)]
    return Figure(
        robe=cloth.draw_stripes(DIAMONDS.rich, DIAMONDS.bright, 2, 16),
        collar=_draw_throat(FAIR)
        + draw_outlined(make_symmetric("M0 -54L18 -55L44 -49L20 0"), DIAMONDS.deep)
        + draw_line("".join(f"M-{x} {y}H{x}" for x, y in braid), BRASS, 2.6)
        + add_mirror_image(
            draw_outlined(make_dots(braid, 3.4), PALE_BRASS),
            draw_outlined("M0 -55L14 -62L17 -52L2 -46Z", BRASS),
            draw_outlined("M46 -52L80 -44L79 -36L44 -45Z", BRASS),
        ),
        head=draw_mans_face(FAIR, "#9a6226", "#3f74a8", gaze_offset=-1.2)
        + _draw_short_hair(SANDY)
        + draw_outlined("M12 -28Q4 -10 -12 -16Q-18 -12 -24 -12Q-26 -34 12 -28Z", SANDY)
        + draw_shape(
            make_dots([(-16, 9), (-12, 11), (-17, 13), (16, 9), (12, 11), (15, 13)], 0.8),
            FAIR.crease,
        )
        + pillbox,
        held=attributes.draw_key(),
        hand=draw_hand(FAIR, DIAMONDS.deep),
        tilt=-3,
    )


def _make_jack_of_clubs() -> Figure:
    """Return a sportsman in a boater and a striped blazer."""
    boater = apply_transform(
        draw_outlined("M-26 0V-25Q0 -30 26 -25V0Z", STRAW),
        draw_outlined("M-26 -14Q0 -17 26 -14V0H-26Z", CLUBS.deep),
        draw_line("M-26 -8.5Q0 -11.5 26 -8.5", CLUBS.bright, 2.6),
        draw_outlined(make_oval(0, 0, 44, 4.5), STRAW),
        x=-2,
        y=-24,
        rotation=-9,
    )
    return Figure(
        robe=cloth.draw_stripes(CLUBS.rich, IVORY, 5, 16),
        collar=_draw_shirt_and_lapels(TANNED, CLUBS.deep, BRASS),
        head=draw_mans_face(TANNED, JET, "#5a3820", gaze_offset=-1.2)
        + _draw_short_hair(JET)
        + add_mirror_image(draw_shape("M1 17Q7 16.5 12 19.5Q6 20 1 19.3Z", JET))
        + boater,
        held=attributes.draw_racket(),
        hand=draw_hand(TANNED, CLUBS.deep, IVORY),
        tilt=3,
        is_mirrored=True,
    )


JACKS = {
    "C": _make_jack_of_clubs(),
    "D": _make_jack_of_diamonds(),
    "H": _make_jack_of_hearts(),
    "S": _make_jack_of_spades(),
}
