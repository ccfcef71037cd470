"""The queens: jewelled headdresses, bare shoulders and pearls."""

from tools.art.deck.colors import BRASS, DARK_BRASS, PALE_BRASS
from tools.art.deck.courts import attributes, cloth
from tools.art.deck.courts.anatomy import (
    BROWN,
    FAIR,
    TANNED,
    Skin,
    draw_neck,
    draw_womans_face,
    draw_womans_hand,
    draw_womans_profile,
)
from tools.art.deck.courts.figure import Figure, draw_outlined, make_dots
from tools.art.deck.courts.palettes import CLUBS, DIAMONDS, HEARTS, IVORY, JET, JET_SHEEN, SPADES
from tools.art.deck.paths import from_polar, make_lozenge, make_polygon, make_spokes, make_symmetric
from tools.art.deck.svg import add_mirror_image, apply_transform, draw_line, draw_shape

BLONDE, DARK_BLONDE = "#f0c668", "#b9822f"
COPPER = "#b8452a"


def _draw_shoulders(skin: Skin, neckline: str) -> str:
    """Draw bare shoulders down to a brass-edged `neckline`: a right half path from (50, -46)."""
    trim = apply_transform(
        draw_outlined(make_symmetric(f"M0 -50L50 -50L50 -46{neckline}"), BRASS), y=5
    )
    return trim + draw_neck(skin, f"Q11 -54 24 -52L50 -46{neckline}", half_width=9)


def _draw_pearls(radius: float, center_y: float, half_angle: int, angle_step: int) -> str:
    bearings = range(180 - half_angle, 181 + half_angle, angle_step)
    beads = make_dots([from_polar(radius, angle, (0, center_y)) for angle in bearings], 2.7)
    return draw_shape(beads, IVORY, DARK_BRASS, 0.8)


def _draw_earring(x: float, color: str) -> str:
    return draw_line(f"M{x} 12V22", DARK_BRASS, 1.3) + draw_outlined(
        make_lozenge(x, 28, 4, 8), color
    )


def _make_queen_of_spades() -> Figure:
    """Return a queen with a black bob under a diadem of icicles."""
    spikes = make_polygon(
        *(
            from_polar((34, 60 - abs(angle) / 4)[angle % 20 == 0], angle, (0, -6))
            for angle in range(-70, 71, 10)
        )
    )
    bob = make_symmetric(
        "M0 -40C24 -40 35 -24 35 0C35 14 32 24 15 21Q24 14 23 -2L21 -13Q10 -16 0 -13"
    )
    return Figure(
        robe=cloth.draw_pleats(SPADES.deep, SPADES.rich),
        collar=_draw_shoulders(FAIR, "L0 -12") + _draw_pearls(19, -63, 60, 20),
        behind=draw_outlined(spikes, IVORY) + draw_outlined("M-33 0H33L30 27H-30Z", JET),
        head=draw_womans_face(FAIR, "#a9b4d6", SPADES.rich, gaze_offset=-1.2)
        + draw_outlined(bob, JET)
        + add_mirror_image(draw_line("M29 -10Q32 4 27 15", JET_SHEEN, 1.4))
        + draw_outlined(make_symmetric("M0 -31Q18 -31 31 -23L33 -17Q18 -25 0 -24"), PALE_BRASS)
        + draw_outlined(make_lozenge(0, -30, 7, 11), SPADES.bright),
        held=attributes.draw_lily(),
        hand=draw_womans_hand(FAIR, SPADES.rich),
        is_mirrored=True,
    )


def _make_queen_of_hearts() -> Figure:
    """Return a queen with golden waves and lowered eyes, under a crescent edged with pearls."""
    center = (0, -24.8)
    tiara = (
        draw_outlined("M-33 -6A38 38 0 1 1 33 -6Z", HEARTS.rich)
        + draw_line(make_spokes(10, 38, range(-96, 97, 24), center), PALE_BRASS, 1.2)
        + draw_shape(
            make_dots([from_polar(38.5, angle, center) for angle in range(-108, 109, 12)], 3.2),
            IVORY,
            DARK_BRASS,
            0.8,
        )
    )
    waves = (
        "M5 -27C-2 -14 -13 -21 -18 -12C-21 -6 -27 -4 -23 6C-20 14 -27 18 -26 25C-38 30 -40 16 -35 8"
        "C-42 -2 -35 -10 -33 -16C-30 -44 30 -44 33 -16C35 -10 42 -2 35 8C40 16 38 30 26 25"
        "C27 18 20 14 23 6C27 -4 22 -8 20 -14Q10 -16 5 -27Z"
    )
    return Figure(
        robe=cloth.draw_scales(HEARTS.rich, HEARTS.bright),
        collar=_draw_shoulders(FAIR, "C46 -26 16 -38 0 -18") + _draw_pearls(22, -64, 60, 15),
        behind=tiara
        + draw_outlined(make_symmetric("M0 0L34 10Q46 26 38 34Q42 48 26 48L0 48"), DARK_BLONDE),
        head=draw_womans_face(FAIR, "#e5a9b4")
        + draw_outlined(waves, BLONDE)
        + draw_line("M-1 -29C-8 -21 -18 -28 -24 -16M12 -27Q16 -20 25 -18", DARK_BLONDE, 1.3)
        + add_mirror_image(
            draw_line("M26 -14C30 -6 33 -2 29 6C27 12 33 16 30 22", DARK_BLONDE, 1.3)
        )
        + draw_outlined(make_symmetric("M0 -47L7 -40Q24 -38 33 -22L31 -19Q20 -33 0 -33"), BRASS),
        held=attributes.draw_rose(),
        hand=draw_womans_hand(FAIR, HEARTS.deep),
        tilt=-6,
    )


def _make_queen_of_diamonds() -> Figure:
    """Return a queen in a plum turban, pinned with a large jewel and a gold spray."""
    spray = "".join(
        apply_transform(
            draw_outlined(make_symmetric("M0 -36L5 -28L0 0"), color), y=-30, rotation=angle
        )
        for angle, color in [(-44, BRASS), (44, BRASS), (-22, IVORY), (22, IVORY), (0, BRASS)]
    )
    turban = make_symmetric("M0 -44C24 -48 38 -32 34 -12Q32 0 25 6Q24 -16 0 -23")
    return Figure(
        robe=cloth.draw_ripples(DIAMONDS.rich, DIAMONDS.deep),
        collar=_draw_shoulders(TANNED, "L34 -26L0 -22")
        + draw_outlined(make_symmetric("M0 -53L12 -56L19 -51L11 -46L7 -41L0 -32"), BRASS)
        + draw_shape(make_lozenge(0, -44, 3.5, 6), DIAMONDS.deep),
        behind=add_mirror_image(draw_outlined("M20 -4H33Q40 10 32 18Q22 22 18 14Z", COPPER)),
        head=draw_womans_face(TANNED, "#c48fae", "#3f7a5a", gaze_offset=1.2)
        + add_mirror_image(_draw_earring(27, DIAMONDS.rich))
        + draw_outlined(turban, DIAMONDS.deep)
        + add_mirror_image(
            draw_line("M3 -27Q26 -22 30 -5M4 -31Q26 -32 33 -18M4 -35Q18 -42 29 -34", "#a9649b", 1.4)
        )
        + spray
        + draw_outlined(make_lozenge(0, -29, 9, 12), BRASS)
        + draw_shape(make_lozenge(0, -29, 5, 7), DIAMONDS.rich),
        held=attributes.draw_fan(),
        hand=draw_womans_hand(TANNED, DIAMONDS.deep),
        tilt=4,
        is_mirrored=True,
    )


def _make_queen_of_clubs() -> Figure:
    """Return a revue star in profile, with a kiss curl and a crest of plumes."""
    plume = "M0 0C-12 -14 -12 -34 2 -40C12 -43 18 -34 12 -29C6 -26 4 -14 0 0Z"
    crest = "".join(
        apply_transform(
            draw_outlined(plume, color),
            draw_line("M-1 -6Q-7 -30 6 -35", DARK_BRASS),
            x=4,
            y=-26,
            rotation=angle,
        )
        for angle, color in [(72, CLUBS.rich), (44, IVORY), (16, CLUBS.rich), (-12, IVORY)]
    )
    hair = (
        "M-22 -21C-18 -44 34 -46 32 -4Q42 4 38 16Q30 28 16 18L8 8Q4 16 -2 11Q5 10 3 0"
        "Q0 -14 -10 -18Q-14 -12 -22 -21Z"
    )
    return Figure(
        robe=cloth.draw_zigzags(CLUBS.rich, CLUBS.bright),
        collar=_draw_shoulders(BROWN, "C42 -26 20 -20 0 -20")
        + _draw_pearls(18, -64, 54, 18)
        + _draw_pearls(28, -60, 66, 12),
        behind=crest,
        head=draw_womans_profile(BROWN, "#5fa58a", "#3c2416")
        + draw_outlined(hair, JET)
        + draw_line("M12 -6Q22 -6 27 4M22 12Q30 18 34 9", JET_SHEEN, 1.3)
        + draw_outlined(
            "M-23 -21L-26 -42L-15 -33L-9 -46L-3 -31Q18 -26 32 -12L31 -5Q8 -24 -23 -21Z", BRASS
        )
        + draw_shape(make_dots([(-18, -27), (-9, -28)], 2.6), CLUBS.rich)
        + _draw_earring(11, PALE_BRASS),
        held=attributes.draw_champagne(),
        hand=draw_womans_hand(BROWN, CLUBS.deep),
        tilt=3,
    )


QUEENS = {
    "C": _make_queen_of_clubs(),
    "D": _make_queen_of_diamonds(),
    "H": _make_queen_of_hearts(),
    "S": _make_queen_of_spades(),
}
