"""String builders for the subset of SVG that pygame's loader renders correctly."""

from tools.art.deck.paths import format_number


def make_document(width: int, height: int, *parts: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    root = f'<svg xmlns="http://www.w3.org/2000/svg" {size} fill-rule="evenodd">'
    return "\n".join([root, *parts, "</svg>\n"])


def draw_shape(path_data: str, fill: str, stroke_color: str = "", stroke_width: float = 1) -> str:
    stroke = (
        f' stroke="{stroke_color}" stroke-width="{format_number(stroke_width)}"'
        if stroke_color
        else ""
    )
    return f'<path d="{path_data}" fill="{fill}"{stroke}/>'


def draw_line(path_data: str, color: str, width: float = 1) -> str:
    return draw_shape(path_data, "none", color, width)


def apply_transform(
    *parts: str, x: float = 0, y: float = 0, rotation: float = 0, scale: float = 1
) -> str:
    """Scale `parts`, rotate them clockwise by `rotation` degrees, then translate by (`x`, `y`)."""
    transforms = [
        f"translate({format_number(x)} {format_number(y)})" if x or y else "",
        f"rotate({format_number(rotation)})" if rotation else "",
        f"scale({scale:.4g})" if scale != 1 else "",
    ]
    markup = "".join(parts)
    return f'<g transform="{"".join(transforms)}">{markup}</g>' if any(transforms) else markup


def flip_horizontally(*parts: str) -> str:
    return f'<g transform="scale(-1 1)">{"".join(parts)}</g>'


def add_mirror_image(*parts: str) -> str:
    """Return `parts` and their mirror image in the line x = 0."""
    return "".join(parts) + flip_horizontally(*parts)


def add_inverted_copy(*parts: str) -> str:
    """Return `parts` and a copy rotated by 180 degrees about the origin."""
    return "".join(parts) + apply_transform(*parts, rotation=180)
