"""The blank tile, an ivory face on a jade base, and the tiles' colors."""

from tools.art.deck.blank_card import HEIGHT, WIDTH
from tools.art.deck.colors import PAPER
from tools.art.deck.paths import Point, format_points, make_rounded_box
from tools.art.deck.svg import apply_transform, draw_line, draw_shape, make_document

RED, GREEN, BLUE, BLACK = "#c2202c", "#13713f", "#1a4a9c", "#1a2033"
PALE_JADE, JADE, DARK_JADE = "#2b9c74", "#1b8863", "#116047"
BONE, DARK_BONE = "#c9b179", "#9c8450"
EDGE, EDGE_WIDTH = "#17211d", 4

FACE_WIDTH, FACE_HEIGHT, RADIUS = 230, 329, 15
SIDE_WIDTH, SIDE_HEIGHT = WIDTH - FACE_WIDTH, HEIGHT - FACE_HEIGHT
_HALF_WIDTH, _HALF_HEIGHT = (FACE_WIDTH - EDGE_WIDTH) / 2, (FACE_HEIGHT - EDGE_WIDTH) / 2
FACE = make_rounded_box(_HALF_WIDTH, _HALF_HEIGHT, RADIUS)


def _make_side_paths(depth: float) -> tuple[str, str]:
    """Return paths (both visible sides, lower side), to the fraction `depth` of the thickness."""
    dx, dy = depth * SIDE_WIDTH, depth * SIDE_HEIGHT
    # Where a corner's curve runs diagonally, and so meets the sides' silhouette.
    x, y = _HALF_WIDTH - 0.293 * RADIUS, _HALF_HEIGHT - 0.293 * RADIUS

    def format_offset_command(command: str, point: Point) -> str:
        return command + format_points([(point[0] + dx, point[1] + dy)])

    arc = f"A{RADIUS} {RADIUS} 0 0 0 "
    bottom = (
        f"M{format_points([(-x, y)])}{format_offset_command('L', (-x, y))}"
        f"{format_offset_command(arc, (RADIUS - _HALF_WIDTH, _HALF_HEIGHT))}"
        f"{format_offset_command('L', (_HALF_WIDTH - RADIUS, _HALF_HEIGHT))}"
        f"{format_offset_command(arc, (x, y))}"
    )
    right = (
        format_offset_command(arc, (_HALF_WIDTH, _HALF_HEIGHT - RADIUS))
        + format_offset_command("L", (_HALF_WIDTH, RADIUS - _HALF_HEIGHT))
        + format_offset_command(arc, (x, -y))
    )
    return f"{bottom}{right}L{format_points([(x, -y)])}Z", f"{bottom}L{format_points([(x, y)])}Z"


def _draw_layer(depth: float, light_color: str, shade_color: str) -> str:
    both, lower = _make_side_paths(depth)
    return draw_shape(both, light_color) + draw_shape(lower, shade_color)


def make_tile_document(*parts: str, face_color: str = PAPER) -> str:
    """Return a complete SVG document. `parts` have the center of the face as their origin."""
    layers = [
        _draw_layer(1, JADE, DARK_JADE),
        _draw_layer(0.42, BONE, DARK_BONE),
        draw_line(_make_side_paths(1)[0], EDGE, EDGE_WIDTH),
        draw_shape(FACE, face_color, EDGE, EDGE_WIDTH),
        *parts,
    ]
    return make_document(
        WIDTH, HEIGHT, apply_transform("\n".join(layers), x=FACE_WIDTH / 2, y=FACE_HEIGHT / 2)
    )
