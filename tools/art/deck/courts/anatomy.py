"""Faces, necks and hands. A face has its origin between the eyes and its chin near y = 35."""

from dataclasses import dataclass

from tools.art.deck.colors import BRASS, OUTLINE
from tools.art.deck.courts.figure import draw_outlined
from tools.art.deck.courts.palettes import IVORY
from tools.art.deck.paths import make_oval, make_symmetric
from tools.art.deck.svg import add_mirror_image, draw_line, draw_shape


@dataclass(frozen=True)
class Skin:
    light: str
    shade: str
    blush: str
    crease: str


FAIR = Skin("#fde6d0", "#f2cbae", "#f8c2b0", "#b9775e")
TANNED = Skin("#f3cba1", "#e2ae82", "#eeab8e", "#a2603f")
BROWN = Skin("#c48a5c", "#ab7047", "#c47a58", "#663a22")

LIPSTICK = "#b8162f"

_WOMANS_HALF = "M0 -32C16 -32 25 -22 25 -5C25 10 21 19 13 27Q6 34 0 34"
_MANS_HALF = "M0 -32C17 -32 26 -24 26 -6L25 11Q24 20 17 27L10 33Q6 36 0 36"
_MANS_BROW = "M4 -7.5Q12 -13 21 -7.5Q12 -9.5 4.5 -5Z"

# Profiles look left, towards the hand.
_WOMANS_PROFILE = (
    "M-17 -30Q-25 -20 -24 -7Q-23 -2 -25 2L-30 10.5Q-30.5 13.5 -24.5 15L-25 19L-22 22L-24 25"
    "Q-21.5 27 -22 30Q-21.5 35.5 -14 34C0 31 10 25 14 14L26 0C30 -34 0 -42 -17 -30Z"
)
_MANS_PROFILE = (
    "M-19 -30Q-25 -18 -25 -7L-24.3 -3L-32.5 11Q-32.5 14 -25.5 15L-27 20L-24.5 22L-26 24.5"
    "Q-23 27 -24.5 31Q-25 37 -17 36.5L5 28Q12 24 14 14L26 0C30 -34 0 -42 -19 -30Z"
)


def _draw_frontal_face(half_path: str, skin: Skin) -> str:
    """Draw a face without features, lit from the left."""
    outline = make_symmetric(half_path)
    shadow = f"{half_path}C9 29 17 16 18 2C19 -14 14 -26 0 -32Z"
    return (
        draw_shape(outline, skin.light)
        + draw_shape(shadow, skin.shade)
        + draw_line(outline, OUTLINE)
    )


def _draw_nose(skin: Skin) -> str:
    return draw_shape("M2 -5Q4 -7 6 -6Q3 2 5 12L1.5 14Z", skin.shade) + draw_line(
        "M-4 12.5Q-2 13 0 14.6Q2 13 4 12.5", skin.crease, 1.2
    )


def _draw_open_eyes(iris: str, gaze_offset: float) -> str:
    centers = (gaze_offset - 11.7, gaze_offset + 11.7)
    return (
        add_mirror_image(draw_shape("M5 1.5Q11 -5.5 19 0Q12 6 5 1.5Z", IVORY))
        + draw_shape("".join(make_oval(x, 0.2, 3.2) for x in centers), iris)
        + draw_shape("".join(make_oval(x, 0.2, 1.6) for x in centers), OUTLINE)
        + add_mirror_image(draw_shape("M4 2.2Q10 -8 20.5 0.4Q11 -4.4 4 2.2Z", OUTLINE))
    )


def draw_womans_face(skin: Skin, eyeshadow: str, iris: str = "", gaze_offset: float = 0) -> str:
    """Draw a frontal face. The eyes are lowered if `iris`, a color, is empty."""
    lashes = add_mirror_image(draw_shape("M13 -3.4Q18 -1.5 22.5 -4Q21 0 18 0.6Z", OUTLINE))
    lowered = add_mirror_image(
        draw_shape("M5 0H20Q12 6 5 0Z", eyeshadow),
        draw_shape("M4 0Q12 5 22 -1.5Q14 9.5 4 0Z", OUTLINE),
    )
    return "".join(
        [
            _draw_frontal_face(_WOMANS_HALF, skin),
            add_mirror_image(
                draw_shape(make_oval(14.5, 12.5, 5.5, 4.5), skin.blush),
                draw_shape("M4.5 1C6 -8 17 -9 20.5 0Z", eyeshadow),
                draw_line("M4.5 -8Q13 -14 21.5 -7.5", OUTLINE, 1.2),
            ),
            _draw_open_eyes(iris, gaze_offset) + lashes if iris else lowered,
            _draw_nose(skin),
            draw_shape(make_symmetric("M0 20Q2.5 17.5 4 19.3Q6 21 8.5 21Q5 27 0 27"), LIPSTICK),
            draw_line("M-7.5 21.3Q0 23.8 7.5 21.3", "#640c1c", 0.8),
        ]
    )


def draw_mans_face(skin: Skin, brows: str, iris: str, gaze_offset: float = 0) -> str:
    return "".join(
        [
            add_mirror_image(draw_outlined("M24 -3C32 -8 32 8 24 12Z", skin.shade)),
            _draw_frontal_face(_MANS_HALF, skin),
            add_mirror_image(
                draw_shape("M4 2Q3 -7 12 -7Q19 -6 20 0Z", skin.shade), draw_shape(_MANS_BROW, brows)
            ),
            _draw_open_eyes(iris, gaze_offset),
            _draw_nose(skin),
            draw_shape("M-6 23Q0 29.5 6 23Z", skin.blush),
            draw_line("M-9 21.3Q0 25.5 9 21.3", skin.crease, 1.3),
        ]
    )


def _draw_profile_eye(iris: str) -> str:
    return (
        draw_shape("M-19 -2Q-13 -4 -8 1Q-13 4 -18.5 3Z", IVORY)
        + draw_shape(make_oval(-16.3, 0.3, 2.4, 3), iris)
        + draw_shape(
            make_oval(-17, 0.3, 1.3, 1.8) + "M-21.5 -2Q-13 -7 -6 1.6Q-13 -2.8 -21.5 -2Z", OUTLINE
        )
    )


def draw_mans_profile(skin: Skin, brows: str, iris: str) -> str:
    return "".join(
        [
            draw_shape(_MANS_PROFILE, skin.light),
            draw_shape("M-9 33.5Q3 22 -8 12Q4 10 6 -10L20 6L14 14Q12 24 5 28Z", skin.shade),
            draw_line(_MANS_PROFILE, OUTLINE),
            _draw_profile_eye(iris),
            draw_shape("M-23.5 -8.5Q-13 -12.5 -4 -6Q-13 -8.5 -23.5 -5.7Z", brows),
            draw_line("M-24.5 22Q-20 22.8 -16.5 20.5M-26 12.5Q-22 13.5 -22 10", skin.crease, 1.2),
        ]
    )


def draw_womans_profile(skin: Skin, eyeshadow: str, iris: str) -> str:
    return "".join(
        [
            draw_outlined(_WOMANS_PROFILE, skin.light),
            draw_shape(make_oval(-8, 12, 6, 4.5), skin.blush),
            draw_shape("M-20 -2C-18 -8 -9 -8 -5 1Z", eyeshadow),
            _draw_profile_eye(iris),
            draw_line("M-22 -8.5Q-12 -14 -3 -6M-19 -2.5Q-22 -2 -23 -4.5", OUTLINE, 1.2),
            draw_shape("M-26.5 18.5Q-23 18.5 -16 21Q-20 27 -24.5 26Q-26.5 24 -23.5 22Z", LIPSTICK),
        ]
    )


def draw_ear(skin: Skin) -> str:
    """Draw the ear of a profile. Add it last, because it overlaps the hair."""
    return draw_outlined("M7 1C9 -6 18 -5 17 3Q16 10 10 13Q7 13 7 10", skin.light) + draw_line(
        "M10 2Q14 -2 14 3L11 8", skin.crease
    )


def draw_neck(skin: Skin, neckline: str, half_width: float = 10) -> str:
    """Draw a neck down to `neckline`, the right half of a path with the card's center as origin."""
    throat = f"M0 -90L{half_width} -90L{half_width} -62"
    shadow = f"M-{half_width} -80H{half_width}V-60Q0 -50 -{half_width} -64Z"
    return draw_outlined(make_symmetric(throat + neckline), skin.light) + draw_shape(
        shadow, skin.shade
    )


def _draw_forearm(hand_markup: str, sleeve: str, cuff: str) -> str:
    return (
        draw_outlined("M-25 10L-16 22Q-28 32 -42 32V8Q-32 12 -25 10Z", sleeve)
        + hand_markup
        + draw_outlined("M-21 7L-12 19L-18 25L-28 10Z", cuff)
    )


def draw_hand(skin: Skin, sleeve: str, cuff: str = BRASS) -> str:
    """Draw fingers over an upright staff at the origin, with the arm to the lower left."""
    outline = (
        "M-21 9C-16 5 -17 -3 -13 -9Q-11 -12 -8 -13.5L0 -18Q2 -19 4 -18L11 -14Q13 -10 9 -10.7"
        "L2.5 -13.3L-4 -9L5 -10.3Q7 -10.3 8.5 -9L14 -4.5Q15 -0.5 11 -2L11.8 2.5Q12 6 8.5 4.3"
        "L7.7 8Q8 11.5 4.5 9.7L0.5 7.3C-5 9 -7 14 -14 18Z"
    )
    fingers = "M11 -2L5 -5.3L-4 -3.3M8.5 4.3L3.5 0.8L-4 2.6"
    return _draw_forearm(
        draw_outlined(outline, skin.light) + draw_line(fingers, skin.crease), sleeve, cuff
    )


def draw_womans_hand(skin: Skin, sleeve: str) -> str:
    """Draw a hand that holds a stem at the origin between finger and thumb."""
    outline = (
        "M-21 10C-17 6 -19 -2 -18 -8L-18.5 -16Q-18 -21 -14 -25.5Q-10.5 -26.5 -12 -23L-14.3 -16.5"
        "L-13.5 -12L-9.5 -18Q-5 -21 2 -21Q5 -19 2 -17.6L-3 -16.8Q3 -16 7.5 -11.5Q8 -8 4.5 -9.7"
        "L-1 -11.7Q3 -8 5.5 -2Q4.5 1.5 2.3 -1.2Q0 -5 -3 -6Q-9 -5 -8.5 0Q-7 4 -3 2Q3 -1.5 4.5 1.5"
        "Q0 6 -4 9C-7 13 -11 13 -15 18Z"
    )
    fingers = "M-3 -16.8Q-8 -15 -11 -10M-1 -11.7Q-5 -12 -9 -8"
    return _draw_forearm(
        draw_outlined(outline, skin.light) + draw_line(fingers, skin.crease), sleeve, BRASS
    )
