"""The index letters: geometric capitals with heavy stems, low waists and sheared ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from tools.art.deck.paths import make_oval
from tools.art.deck.svg import apply_transform, draw_shape

CAP_HEIGHT = 62


@dataclass(frozen=True)
class Glyph:
    """Outlines with their top left at the origin; an overlapping stroke is its own outline."""

    width: float
    outlines: tuple[str, ...]


_BOWL = "C42 55 33 63 20 63C11 63 4 59 0 52L7 47C10 52 14 55 20 55C27 55 30.5 50 30.5 42"

# The flat-topped 3 cannot be mistaken for an 8, nor the straight-stemmed 6 and 9 for a round digit.
GLYPHS = {
    "A": Glyph(50, ("M0 62L20 0H30L50 62H37.5L34.4 51H13L9.6 62ZM15.4 43.5H32.2L24 15Z",)),
    "2": Glyph(
        42,
        (
            "M1 19C1 7 9 -1 21 -1C33 -1 41 7 41 18C41 26 37 32 30 39L16 53.5H42V62H0V56L22 32"
            "C27 26.5 29.5 23 29.5 18C29.5 11 26 7 20.5 7C14 7 10 12 10 19Z",
        ),
    ),
    "3": Glyph(
        42, (f"M3 0H40V6L25 23C35 24 42 31 42 42{_BOWL}C30.5 34 25 30 17 30H12V25L26 8.5H3Z",)
    ),
    "4": Glyph(46, ("M27 0H38V42H46V50H38V62H27V50H0V43ZM27 15L10 42H27Z",)),
    "5": Glyph(
        42,
        (
            f"M7 0H39V8.5H15.5L14 22Q18 20.5 22 20.5C34 20.5 42 29 42 42{_BOWL}"
            "C30.5 33 26 28.5 19 28.5Q12 28.5 7 32L3.5 30Z",
        ),
    ),
    "6": Glyph(
        44,
        (
            "M22 0H35L19.5 21.5C33 20 44 29 44 42C44 54 35 63 22 63C9 63 0 54 0 42"
            f"C0 35 3 29 7 23Z{make_oval(22, 42, 10.8, 13)}",
        ),
    ),
    "7": Glyph(42, ("M0 0H42V6L19 62H6.5L29.5 8.5H0Z",)),
    "8": Glyph(
        44,
        (
            "M22 -1C33 -1 40.5 6 40.5 15Q40.5 24 33 28Q44 33 44 44C44 55 35 63 22 63"
            "C9 63 0 55 0 44Q0 33 11 28Q3.5 24 3.5 15C3.5 6 11 -1 22 -1Z"
            + make_oval(22, 15.7, 8.2, 9.3)
            + make_oval(22, 43.7, 10.6, 11.6),
        ),
    ),
    "9": Glyph(
        44,
        (
            "M22 62H9L24.5 40.5C11 42 0 33 0 20C0 8 9 -1 22 -1C35 -1 44 8 44 20"
            f"C44 27 41 33 37 39Z{make_oval(22, 20, 10.8, 13)}",
        ),
    ),
    "T": Glyph(
        60,
        (
            "M-1 8L8 0H17V62H6V13L-1 17Z",
            "M24 18A18 19 0 0 1 60 18V44A18 19 0 0 1 24 44Z"
            "M34.5 17V45A7.5 10 0 0 0 49.5 45V17A7.5 10 0 0 0 34.5 17Z",
        ),
    ),
    "J": Glyph(
        38,
        (
            "M13 0H38V44C38 56 30 63 19 63C10 63 3 58 0 50L8 46C10 52 13 55 18 55"
            "C23 55 26.5 52 26.5 45V8H13Z",
        ),
    ),
    "Q": Glyph(
        52, (make_oval(25, 30, 25, 31) + make_oval(25, 30, 13.8, 23), "M20 38H31L53 65H41Z")
    ),
    "K": Glyph(46, ("M0 0H11.5V27L32 0H43L23.5 25L46 62H32.5L15.5 33.5L11.5 38.5V62H0Z",)),
    "1": Glyph(26, ("M0 11L14 0H26V62H14V15L0 22Z",)),
    "E": Glyph(38, ("M0 0H37V9H11.5V29H33V38H11.5V53H38V62H0Z",)),
    "N": Glyph(48, ("M0 0H11L38 41V0H48V62H38L10 20V62H0Z",)),
    "O": Glyph(50, (make_oval(25, 31, 25, 32) + make_oval(25, 31, 13.8, 23.5),)),
    "R": Glyph(
        44,
        (
            "M0 0H20C34 0 42 8 42 20Q42 34 29 38L44 62H31L17.5 40H11.5V62H0Z"
            "M11.5 8.5V31.5H19C34 31.5 34 8.5 19 8.5Z",
        ),
    ),
    "S": Glyph(
        42,
        (
            "M40 9L33 15Q29 7.5 22 7.5C16 7.5 13 11 13 15C13 27 42 24 42 44C42 56 33 63 21 63"
            "Q6 63 0 51L8 45Q12 54.5 21 54.5C27 54.5 30.5 51 30.5 46C30.5 33 2 36 2 16"
            "C2 6 10 -1 22 -1Q35 -1 40 9Z",
        ),
    ),
    "W": Glyph(72, ("M0 0H12L21.5 42L32 0H42L52.5 42L62 0H72L57 62H46.5L36 21L25.5 62H15Z",)),
    "B": Glyph(
        44,
        (
            "M0 0H21C34 0 41 6 41 16Q41 25 33 29Q44 33 44 44C44 55 36 62 22 62H0Z"
            "M11.5 8.5V26H19C33 26 33 8.5 19 8.5ZM11.5 34V53.5H21C36.5 53.5 36.5 34 21 34Z",
        ),
    ),
    "D": Glyph(
        47,
        (
            "M0 0H18C37 0 47 12 47 31C47 50 37 62 18 62H0Z"
            "M11.5 8.5V53.5H17C29 53.5 35.3 45 35.3 31C35.3 17 29 8.5 17 8.5Z",
        ),
    ),
    "F": Glyph(37, ("M0 0H37V9H11.5V30H33V39H11.5V62H0Z",)),
    "H": Glyph(46, ("M0 0H11.5V29H34.5V0H46V62H34.5V38H11.5V62H0Z",)),
    "P": Glyph(
        43,
        (
            "M0 0H20C35 0 43 8 43 21S35 42 20 42H11.5V62H0Z"
            "M11.5 8.5V33.5H19C35.5 33.5 35.5 8.5 19 8.5Z",
        ),
    ),
    "V": Glyph(50, ("M0 0H12.5L26 47L40.4 0H50L30 62H20Z",)),
    # As wide as the ten, which is all that a court card's corner holds.
    "narrow W": Glyph(
        59, ("M-1 0H10L17.5 40L25.5 8H34.5L43 40L51 0H60L47.5 62H38L29.5 27L21 62H11Z",)
    ),
    "Cyrillic De": Glyph(
        54,
        (
            "M13 0H47V47H54V63H44.5V55.5H9.5V63H0V47H4Q13 35 13 12Z"
            "M22.5 8.5V13Q22.5 34 15 47H35.5V8.5Z",
        ),
    ),
    "Cyrillic Te": Glyph(47, ("M0 0H47V9H29.3V62H17.7V9H0Z",)),
}
# Each letter that a language may put on an ace or a court card, and its key in `GLYPHS`.
COURT_GLYPHS = {
    **{letter: letter for letter in "ABDFHJKPQRV"},
    "W": "narrow W",
    "\N{CYRILLIC CAPITAL LETTER VE}": "B",
    "\N{CYRILLIC CAPITAL LETTER DE}": "Cyrillic De",
    "\N{CYRILLIC CAPITAL LETTER KA}": "K",
    "\N{CYRILLIC CAPITAL LETTER TE}": "Cyrillic Te",
}


def draw_glyph(
    character: str, color: str, height: float, x: float, y: float, stroke_width: float = 0
) -> str:
    """Draw `character` with its top left at (`x`, `y`), thickened by `stroke_width` units."""
    stroke_color = color if stroke_width else ""
    strokes = (
        draw_shape(outline, color, stroke_color, stroke_width)
        for outline in GLYPHS[character].outlines
    )
    return apply_transform(*strokes, x=x, y=y, scale=height / CAP_HEIGHT)


def get_glyph_width(character: str, height: float) -> float:
    return GLYPHS[character].width * height / CAP_HEIGHT


def draw_text(
    letters: Sequence[str],
    color: str,
    height: float,
    y: float,
    spacing: float = 0,
    stroke_width: float = 0,
) -> str:
    """Draw `letters` centered on the line x = 0, with their tops at `y`."""
    *starts, end = accumulate(
        (get_glyph_width(letter, height) + spacing for letter in letters), initial=0.0
    )
    return "".join(
        draw_glyph(letter, color, height, start - (end - spacing) / 2, y, stroke_width)
        for letter, start in zip(letters, starts, strict=True)
    )
