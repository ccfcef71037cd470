"""Table layout: the role, coordinates and appearance of each pile.

Coordinates are in card units: cards one unit apart lie side by side with a small gap.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from montecarlo.i18n import LazyText

# The size of a card, in card units. Slots this far apart touch.
CARD_WIDTH, CARD_HEIGHT = 0.86, 0.905


class Role(StrEnum):
    """The purpose of a pile. The values are the command line's names, and are not translated."""

    CELL = "cell"
    COLUMN = "column"
    PILE = "pile"
    FREE_CELL = "free cell"
    RESERVE = "reserve"
    FOUNDATION = "foundation"
    STOCK = "stock"
    WASTE = "waste"
    DISCARDS = "discards"


class Fan(Enum):
    """The direction in which a pile's cards are spread."""

    NONE = auto()
    DOWN = auto()
    RIGHT = auto()


class SlotLabel(NamedTuple):
    """Text on the felt, centered `dx` card widths and `dy` card heights from a slot's center."""

    text: LazyText | str
    dx: float = 0
    dy: float = 0


class Slot(NamedTuple):
    """The layout of one pile. Where slots overlap, the later one is drawn on top."""

    role: Role
    x: float = 0
    y: float = 0
    fan: Fan = Fan.NONE
    # Card units reserved for the fan beyond its first card. The fan is compressed to fit, and grows
    # if it ends at the edge of the table and the window has spare space.
    fan_length: float = 0
    # If not 0, only this many of the top cards are fanned.
    max_fanned_cards: int = 0
    # If not 0, a stock shows each packet of this many cards, side by side.
    packet_size: int = 0
    # Track slots form one path in reading order, along which moving cards are animated.
    is_on_track: bool = False
    # Shown while the pile is empty. A suit letter is drawn as its symbol, anything else as text.
    # Words are lazy, since slots are cached; a `str` is a suit letter or a rank symbol.
    placeholder: LazyText | str = ""
    label: SlotLabel | None = None
    is_outlined: bool = True
    # Drawn with a brass frame: the cards are final, although the pile lies among those in play.
    is_framed: bool = False
    # Cards that can move here are highlighted, like those that can move to a foundation.
    is_goal: bool = False
    # Laid out beside the table with the controls, regardless of `x` and `y`.
    is_aside: bool = False
    # With `is_aside`: may be scaled down when the table needs the space, and then `x` applies.
    can_shrink: bool = False
