"""The application icon: a matching pair on a felt and brass tile."""

from tools.art.deck.colors import BRASS, DARK_BRASS, PAPER, SUIT_COLORS
from tools.art.deck.glyphs import draw_glyph
from tools.art.deck.paths import make_rounded_box, make_sunburst
from tools.art.deck.pips import draw_pip
from tools.art.deck.svg import apply_transform, draw_line, draw_shape, make_document

SIZE = 256
FELT, LIGHT_FELT, SHADOW = "#0f4a37", "#1a6b50", "#082b20"


def _draw_seven(suit: str, pip_x: float) -> str:
    outline = make_rounded_box(55, 78, 11)
    return (
        apply_transform(draw_shape(outline, SHADOW), x=-4, y=4)
        + draw_shape(outline, PAPER, DARK_BRASS, 1.5)
        + draw_glyph("7", SUIT_COLORS[suit], 50, -43, -66)
        + draw_pip(suit, 72, pip_x, 28)
    )


def draw_icon() -> str:
    tile = (
        draw_shape(make_rounded_box(120, 120, 40), FELT),
        draw_shape(make_sunburst(range(0, 360, 18), 9, 111, 111), LIGHT_FELT),
        draw_line(make_rounded_box(116, 116, 38), BRASS, 12),
        apply_transform(_draw_seven("S", pip_x=-13), x=-35, y=-5, rotation=-10),
        apply_transform(_draw_seven("H", pip_x=0), x=40, y=7, rotation=8),
    )
    return make_document(SIZE, SIZE, apply_transform(*tile, x=SIZE / 2, y=SIZE / 2))
