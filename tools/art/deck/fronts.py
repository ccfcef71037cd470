"""The standard and large-print faces."""

from tools.art.deck.aces import draw_ace
from tools.art.deck.blank_card import HEIGHT, WIDTH, make_card_document
from tools.art.deck.colors import BRASS, SUIT_COLORS
from tools.art.deck.courts.portrait import COURT_STYLES, draw_portrait
from tools.art.deck.glyphs import draw_glyph, draw_text
from tools.art.deck.ornament import draw_border, draw_sunrise
from tools.art.deck.pips import draw_pip, draw_pip_field
from tools.art.deck.svg import (
    add_inverted_copy,
    add_mirror_image,
    apply_transform,
    draw_line,
    make_document,
)


def _draw_centerpiece(rank: str, suit: str) -> str:
    if rank in COURT_STYLES:
        return draw_portrait(rank, suit)
    return draw_border() + (draw_ace(suit) if rank == "A" else draw_pip_field(rank, suit))


def _draw_ranks(glyph: str, color: str) -> tuple[str, str, str]:
    """Draw `glyph` for the standard face's corner, and for the large face's corner and center."""
    return (
        draw_glyph(glyph, color, 62, -111, -162),
        draw_glyph(glyph, color, 64, -115, -165, stroke_width=2.6),
        draw_text([glyph], color, 166, y=-70, stroke_width=1.6),
    )


def draw_court_letter(glyph: str) -> str:
    """Draw a file with a line for each use of `glyph`, which the game substitutes in a face."""
    return make_document(WIDTH, HEIGHT, *_draw_ranks(glyph, SUIT_COLORS["S"]))


def draw_front(rank: str, suit: str) -> str:
    # The pip is in the corner opposite the rank, not below it, so that both show in a horizontal or
    # vertical fan.
    corner_index = _draw_ranks(rank, SUIT_COLORS[suit])[0] + draw_pip(suit, 42, 88, -139)
    return make_card_document(_draw_centerpiece(rank, suit), add_inverted_copy(corner_index))


def draw_large_front(rank: str, suit: str) -> str:
    """Draw a single-ended face with a large rank, whose bold index and a pip show in any fan."""
    _, corner_rank, center_rank = _draw_ranks(rank, SUIT_COLORS[suit])
    return make_card_document(
        draw_line("M-113 -88H113", BRASS, 1.6),
        apply_transform(draw_sunrise(BRASS, 30), y=-92),
        corner_rank,
        draw_pip(suit, 59, 83, -135),
        center_rank,
        add_mirror_image(draw_pip(suit, 59, 83, 135)),
        draw_line("M-42 132H42M-30 139H30", BRASS, 1.6),
    )
