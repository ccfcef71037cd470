"""The colors of the suits in each value of the `suits` setting. See docs/development/deck.md."""

from montecarlo.ui.toolkit.theme import Color, make_color

_FOUR_COLORS = "four colours"
_PIP_COLORS = {"C": 0x1B1D27, "S": 0x1B1D26, "H": 0xBD1E2D, "D": 0xBD1E2E}  # As in the SVG files.
# By suit, each color of the SVG files that changes: the pips' color, then the court figures'.
_FOUR_COLOR_REPLACEMENTS = {
    "C": {0x1B1D27: 0x123F9E, 0x0C4540: 0x142A66, 0x14836A: 0x2556B8, 0x84CBA9: 0x8FB8EC},
    "S": {0x16244D: 0x1E2028, 0x27498F: 0x4A4E5A, 0x7DB0DC: 0xB4B8C2},
    "H": {0xBD1E2D: 0xAC1014},
    "D": {0xBD1E2E: 0xD26C00, 0x55204F: 0x6E3208},
}
# Darker than the pips, for small text and for text on a highlight color.
_TEXT_COLORS = {"C": 0x1F1A0E, "S": 0x1F1A0E, "H": 0x8A0E1C, "D": 0x8A0E1C}
_FOUR_COLOR_TEXT_COLORS = _TEXT_COLORS | {"C": 0x10388F, "D": 0x703400}


def recolor_svg(source: str, suit: str, suit_scheme: str) -> str:
    """Return the SVG `source` of a card of `suit`, in the colors of `suit_scheme`."""
    for default_rgb, rgb in _get_replacements(suit, suit_scheme).items():
        source = source.replace(f"#{default_rgb:06x}", f"#{rgb:06x}")
    return source


def get_svg_pip_color(suit: str) -> str:
    """Return the color of the indices and pips of `suit`, as the SVG files write it."""
    return f"#{_PIP_COLORS[suit]:06x}"


def get_suit_color(suit: str, suit_scheme: str) -> Color:
    """Return the color of the indices and pips of `suit`."""
    default_rgb = _PIP_COLORS[suit]
    return make_color(_get_replacements(suit, suit_scheme).get(default_rgb, default_rgb))


def get_suit_text_color(suit: str, suit_scheme: str) -> Color:
    """Return the color of a rank in text or in a diagram. A joker has the color of spades."""
    colors = _FOUR_COLOR_TEXT_COLORS if suit_scheme == _FOUR_COLORS else _TEXT_COLORS
    return make_color(colors.get(suit, colors["S"]))


def _get_replacements(suit: str, suit_scheme: str) -> dict[int, int]:
    return _FOUR_COLOR_REPLACEMENTS.get(suit, {}) if suit_scheme == _FOUR_COLORS else {}
