"""Maps each file of the deck to its SVG text."""

from montecarlo.engine.cards import RANK_LETTERS, TILES
from tools.art.deck import backs
from tools.art.deck.colors import SUIT_COLORS
from tools.art.deck.fronts import draw_court_letter, draw_front, draw_large_front
from tools.art.deck.glyphs import COURT_GLYPHS
from tools.art.deck.icon import draw_icon
from tools.art.deck.joker import draw_joker, draw_large_joker
from tools.art.deck.tiles.faces import draw_tile_back, draw_tile_face
from tools.art.deck.tiles.large_faces import draw_large_tile_face

CARD_NAMES = [rank + suit for suit in SUIT_COLORS for rank in RANK_LETTERS]


def draw_all_files() -> dict[str, str]:
    """Return the text of each SVG file, keyed by its path relative to the assets directory."""
    return {
        **{f"cards/{name}.svg": draw_front(name[0], name[1]) for name in CARD_NAMES},
        **{f"cards/large/{name}.svg": draw_large_front(name[0], name[1]) for name in CARD_NAMES},
        **{
            f"cards/letters/{ord(letter):04x}.svg": draw_court_letter(glyph)
            for letter, glyph in COURT_GLYPHS.items()
        },
        "cards/JK.svg": draw_joker(),
        "cards/large/JK.svg": draw_large_joker(),
        "cards/back.svg": backs.draw_burgundy_back(),
        "cards/back-azure.svg": backs.draw_azure_back(),
        "cards/back-onyx.svg": backs.draw_onyx_back(),
        **{f"cards/tiles/{tile}.svg": draw_tile_face(tile.rank, tile.suit) for tile in TILES},
        **{
            f"cards/large/tiles/{tile}.svg": draw_large_tile_face(tile.rank, tile.suit)
            for tile in TILES
        },
        "cards/tiles/back.svg": draw_tile_back(),
        "icon.svg": draw_icon(),
    }
