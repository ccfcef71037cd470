"""The blank card that every face and back is printed on."""

from tools.art.deck.colors import PAPER, PAPER_EDGE
from tools.art.deck.paths import make_rounded_box
from tools.art.deck.svg import apply_transform, draw_shape, make_document

WIDTH, HEIGHT, CORNER_RADIUS = 250, 350, 16
EDGE_WIDTH = 1.5


def draw_blank_card() -> str:
    """Draw the paper, centered on the origin, with its edge line just inside the card's bounds."""
    inset = EDGE_WIDTH / 2
    outline = make_rounded_box(WIDTH / 2 - inset, HEIGHT / 2 - inset, CORNER_RADIUS - inset)
    return draw_shape(outline, PAPER, PAPER_EDGE, EDGE_WIDTH)


def make_card_document(*parts: str) -> str:
    """Return a complete SVG document. `parts` have the card's center as their origin."""
    return make_document(
        WIDTH,
        HEIGHT,
        apply_transform("\n".join([draw_blank_card(), *parts]), x=WIDTH / 2, y=HEIGHT / 2),
    )


def draw_mat(window_path: str) -> str:
    """Draw paper over everything but `window_path`, because the loader has no clip paths."""
    return draw_shape(
        make_rounded_box(WIDTH / 2 - 2, HEIGHT / 2 - 2, CORNER_RADIUS - 2) + window_path, PAPER
    )
