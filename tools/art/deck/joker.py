"""The joker: a masked jester, whose cap and bells reach into the strip that shows in a fan."""

from tools.art.deck.blank_card import draw_mat, make_card_document
from tools.art.deck.colors import BRASS, DARK_BRASS, OUTLINE, PALE_BRASS
from tools.art.deck.courts import attributes, cloth
from tools.art.deck.courts.anatomy import FAIR, LIPSTICK, draw_hand, draw_mans_face
from tools.art.deck.courts.figure import draw_outlined
from tools.art.deck.courts.palettes import CLUBS, HEARTS, IVORY, JET
from tools.art.deck.courts.portrait import BROAD_SHOULDERS, draw_backdrop
from tools.art.deck.glyphs import draw_text
from tools.art.deck.paths import make_lozenge, make_oval, make_star, make_symmetric
from tools.art.deck.svg import (
    add_mirror_image,
    apply_transform,
    draw_line,
    draw_shape,
    flip_horizontally,
)

PLUM, LIGHT_PLUM = "#55207a", "#8a4cb4"
TEAL, LIGHT_TEAL = CLUBS.rich, CLUBS.bright
WINDOW = make_symmetric("M0 -88L106 -88L106 -81L113 -81L113 109L106 109L106 116L0 116")


def _draw_bell(x: float, y: float) -> str:
    slit = draw_line("M-5 -0.5H5M0 1.5V5", OUTLINE, 0.9)
    return apply_transform(draw_outlined(make_oval(0, 0, 5.2), BRASS), slit, x=x, y=y)


def _draw_horn(color: str, sheen: str) -> str:
    return (
        draw_outlined(
            "M0 -24C2 -50 16 -66 31 -64C43 -62 49 -52 49 -41C42 -52 28 -48 28 -18Z", color
        )
        + draw_line("M12 -30C14 -48 24 -60 38 -56", sheen, 2)
        + _draw_bell(49, -37)
    )


def _draw_cap() -> str:
    return (
        draw_outlined("M-16 -26C-20 -48 -10 -62 0 -70C10 -62 20 -48 16 -26Z", HEARTS.rich)
        + draw_shape(make_lozenge(0, -53, 3.5, 8), PALE_BRASS)
        + _draw_bell(0, -72)
        + _draw_horn(TEAL, LIGHT_TEAL)
        + flip_horizontally(_draw_horn(PLUM, LIGHT_PLUM))
        + draw_outlined(make_symmetric("M0 -29Q16 -33 30 -23L29 -14Q14 -24 0 -17"), BRASS)
        + draw_outlined(make_lozenge(0, -25, 5, 8), HEARTS.rich)
    )


def _draw_face() -> str:
    mask = make_symmetric("M0 -5Q12 -14 31 -12Q28 8 13 9Q5 9 0 3")
    eyeholes = "M4.5 1.5Q11 -7 20 -1Q13 7 4.5 1.5ZM-4.5 1.5Q-11 -7 -20 -1Q-13 7 -4.5 1.5Z"
    return (
        draw_mans_face(FAIR, JET, TEAL, gaze_offset=1.5)
        + add_mirror_image(draw_shape(make_oval(17, 14.5, 4), HEARTS.bright))
        + draw_shape(mask + eyeholes, JET, BRASS, 0.8)
        + draw_shape(make_symmetric("M0 21Q7 21 12 18Q8 28.5 0 28.5"), LIPSTICK)
        + draw_shape(make_symmetric("M0 22.6Q6 22.6 9 21Q6 25.2 0 25.2"), IVORY)
    )


def _draw_head() -> str:
    """Draw the head with its hood and collar. The origin is between the eyes."""
    point = make_symmetric("M0 0L12 0L15 33Q5 40 0 52")
    collar = (
        apply_transform(draw_outlined(point, color), _draw_bell(0, 55), y=12, rotation=angle)
        for angle, color in [
            (-72, HEARTS.rich),
            (72, HEARTS.rich),
            (-36, IVORY),
            (36, IVORY),
            (0, HEARTS.rich),
        ]
    )
    hood = "M0 -26H29C38 0 32 34 0 42Z"
    return "".join(
        [
            *collar,
            draw_outlined(hood, PLUM),
            flip_horizontally(draw_outlined(hood, TEAL)),
            _draw_face(),
            _draw_cap(),
        ]
    )


def _draw_bauble() -> str:
    return attributes.draw_staff(-40) + apply_transform(
        draw_outlined(make_star(5, 21, 10), PALE_BRASS),
        draw_outlined(make_oval(0, 0, 4), HEARTS.rich),
        y=-48,
    )


def draw_joker() -> str:
    body = (
        cloth.draw_harlequin(PLUM, TEAL),
        draw_backdrop(BROAD_SHOULDERS),
        apply_transform(attributes.draw_hand_of_cards(), draw_hand(FAIR, HEARTS.rich), x=-77, y=22),
        flip_horizontally(
            apply_transform(_draw_bauble(), draw_hand(FAIR, HEARTS.rich), x=-79, y=22)
        ),
    )
    return make_card_document(
        apply_transform(*body, y=60),
        draw_mat(WINDOW),
        draw_line(WINDOW, DARK_BRASS, 1.8),
        apply_transform(_draw_head(), y=-52, rotation=-4, scale=1.45),
        add_mirror_image(apply_transform(draw_shape(make_star(5, 23, 10), PLUM), x=94, y=-146)),
        draw_text("JOKER", PLUM, 36, y=126, spacing=12),
    )


def draw_large_joker() -> str:
    return make_card_document(
        draw_shape(make_oval(0, 42, 112), PALE_BRASS, DARK_BRASS, 1.8),
        apply_transform(_draw_head(), y=42, scale=1.64),
        draw_text("JOKER", PLUM, 58, y=-161, spacing=5),
    )
