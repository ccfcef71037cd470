"""The objects that the figures hold. The grip is at the origin, with space up to y = -76."""

from tools.art.deck.colors import BRASS, DARK_BRASS, PALE_BRASS
from tools.art.deck.courts.figure import draw_outlined, make_dots
from tools.art.deck.courts.palettes import CLUBS, DIAMONDS, HEARTS, IVORY, SPADES
from tools.art.deck.paths import make_lozenge, make_oval, make_rays, make_star, make_symmetric
from tools.art.deck.pips import draw_emblem
from tools.art.deck.svg import add_mirror_image, apply_transform, draw_line, draw_shape

STEEL, DARK_STEEL = "#f1f5f8", "#9fb2c6"


def draw_staff(top: float, color: str = BRASS) -> str:
    return draw_outlined(f"M-3 {top}H3V18L0 23L-3 18Z", color)


def _draw_stem(top: float) -> str:
    leaf = "M0 -20Q-19 -20 -22 -38Q-4 -37 0 -20Z"
    return draw_outlined(f"M-1.5 {top}H1.5V22H-1.5Z", CLUBS.rich) + add_mirror_image(
        draw_outlined(leaf, CLUBS.rich)
    )


def draw_sword() -> str:
    return (
        draw_outlined(make_symmetric("M0 -80L7.5 -68L6 -24"), STEEL)
        + draw_shape("M0 -79L7 -68L5.5 -24H0Z", DARK_STEEL)
        + draw_staff(-20)
        + draw_outlined(make_symmetric("M0 -31L6 -26L15 -26L20 -32L20 -20L0 -18"), BRASS)
    )


def draw_scepter() -> str:
    return (
        draw_staff(-40)
        + apply_transform(draw_outlined(make_star(12, 23, 15), BRASS), y=-53)
        + draw_outlined(make_oval(0, -53, 13), IVORY)
        + draw_emblem("H", HEARTS.rich, 17, 0, -52)
        + draw_outlined(make_oval(0, -27, 7, 3), PALE_BRASS)
    )


def draw_axe() -> str:
    return (
        add_mirror_image(
            draw_outlined("M0 -58Q10 -58 15 -72C28 -62 28 -42 15 -32Q10 -46 0 -46Z", STEEL),
            draw_shape("M13 -66Q22 -52 13 -38Q9 -46 0 -46.5V-57.5Q9 -58 13 -66Z", DARK_STEEL),
        )
        + draw_staff(-66)
        + draw_outlined(make_lozenge(0, -70, 4.5, 8), BRASS)
        + draw_outlined(make_lozenge(0, -52, 6, 9), DIAMONDS.rich)
    )


def draw_orb() -> str:
    return (
        draw_staff(-24)
        + draw_emblem("C", CLUBS.deep, 22, 0, -66)
        + draw_outlined(make_oval(0, -39, 18), BRASS)
        + draw_shape("M-14 -44Q-12 -53 -4 -54V-44Z", PALE_BRASS)
        + draw_outlined("M-18 -42H-3V-57H3V-42H18V-35H-18Z", CLUBS.rich)
        + draw_shape(make_dots([(x, -38.5) for x in range(-12, 13, 8)], 1.8), IVORY)
    )


def draw_lily() -> str:
    return (
        _draw_stem(-40)
        + draw_outlined(make_symmetric("M0 -78C13 -66 10 -52 0 -38"), IVORY)
        + add_mirror_image(draw_outlined("M0 -35C-3 -56 12 -72 25 -56C14 -58 9 -48 0 -35Z", IVORY))
        + draw_line("M0 -46V-64", SPADES.bright, 2)
        + draw_outlined(make_lozenge(0, -37, 5, 6), BRASS)
    )


def draw_rose() -> str:
    petals = "".join(
        apply_transform(
            draw_line("M-4 -6.5Q6 -14 16 -6M-9 -12Q0 -17 7 -10", HEARTS.bright, 1.3), rotation=angle
        )
        for angle in range(0, 360, 72)
    )
    return _draw_stem(-40) + apply_transform(
        draw_outlined(make_oval(0, 0, 18), HEARTS.rich),
        draw_shape(make_oval(0, -1, 6), HEARTS.deep),
        petals,
        y=-55,
    )


def draw_fan() -> str:
    blades = range(-26, 39, 16)
    leaf = make_symmetric("M0 -58Q6 -57 7.5 -52L0 0")
    return draw_staff(-16) + apply_transform(
        *(
            apply_transform(
                draw_outlined(leaf, IVORY),
                draw_shape(make_lozenge(0, -45, 3.4, 7), DIAMONDS.rich),
                rotation=angle,
            )
            for angle in blades
        ),
        draw_outlined(make_rays(33, blades, 16), DIAMONDS.deep),
        draw_outlined(make_rays(20, blades, 16), BRASS),
        y=-13,
    )


def draw_champagne() -> str:
    return (
        draw_outlined(make_symmetric("M0 -40L2 -40L2 14L12 20L0 20"), STEEL)
        + draw_outlined(make_symmetric("M0 -56L22 -56C22 -40 8 -38 0 -32"), IVORY)
        + draw_shape(make_symmetric("M0 -51L19.5 -51C16 -41 7 -40 0 -35"), BRASS)
        + draw_shape(
            make_oval(-6, -63, 2.6) + make_oval(5, -67, 2) + make_oval(-2, -73, 1.6),
            IVORY,
            DARK_BRASS,
        )
    )


def draw_hand_of_cards() -> str:
    face = draw_outlined("M-13 -58H13V-18H-13Z", IVORY)
    back = face + draw_shape("M-10.5 -55.5H10.5V-20.5H-10.5Z", SPADES.rich)
    return apply_transform(
        apply_transform(back, rotation=-22),
        apply_transform(back, rotation=-4),
        apply_transform(face, draw_emblem("S", SPADES.deep, 20, y=-39), rotation=15),
        x=-1,
        y=4,
        scale=1.1,
    )


def draw_love_letter() -> str:
    return apply_transform(
        draw_outlined("M-23 -16H23V16H-23Z", IVORY),
        draw_line("M-23 -16L0 3L23 -16M-23 16L-6 -2M23 16L6 -2", DARK_BRASS),
        draw_emblem("H", HEARTS.rich, 15, 0, 2),
        x=-2,
        y=-33,
        rotation=-24,
        scale=1.1,
    )


def draw_key() -> str:
    return (
        draw_outlined("M0 -72H18V-66H12V-61H18V-51H0Z", DARK_BRASS)
        + draw_staff(-76)
        + draw_outlined(make_lozenge(0, -32, 14, 15), BRASS)
        + draw_outlined(make_lozenge(0, -32, 6.5, 7), DIAMONDS.deep)
    )


def draw_racket() -> str:
    strings = "M0 -74V-32M-6 -72V-34M6 -72V-34M-11 -67V-39M11 -67V-39"
    crosses = "M-12 -65H12M-15 -59H15M-16 -53H16M-15 -47H15M-12 -41H12"
    return (
        draw_outlined(make_symmetric("M0 -34L10 -34Q3 -27 3 -18L3 20"), DARK_BRASS)
        + draw_outlined(make_oval(0, -53, 18, 23), BRASS)
        + draw_outlined(make_oval(0, -53, 14.5, 19.5), IVORY)
        + draw_line(strings + crosses, DARK_BRASS, 0.9)
    )
