"""The part of a game that the player reads and sees. The rules are in `game.py`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Literal, NamedTuple

from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Slot
from montecarlo.i18n import LazyText, lazy_pgettext, pgettext


class WalkthroughStep(NamedTuple):
    """One illustration in the help: `position`, with arrows for `move` unless that is None."""

    position: Position
    move: Move | None
    caption: str


@dataclass(frozen=True)
class Presentation(ABC):
    """A game's names, help, labels, layout and display hints.

    Fields hold lazy text, which is excluded from comparison to keep hashing fast. Properties and
    methods return text in the current language.
    """

    id: str  # "game" or "game/variant".
    name: LazyText = field(compare=False)
    summary: LazyText = field(compare=False)  # One short line that distinguishes this variant.
    _: KW_ONLY
    variant: LazyText | Literal[""] = field(default="", compare=False)
    aliases: tuple[str, ...] = ()  # English names, which are not translated.
    # How hard the game is, and whether it is skill or luck.
    difficulty: LazyText | Literal[""] = field(default="", compare=False)
    # The chooser reads the next two from a game's default variant.
    # Describes all variants at once. If empty, `summary` is shown.
    description: LazyText | Literal[""] = field(default="", compare=False)
    similar_games: tuple[str, ...] = ()  # Names of absent games, whose search offers this one.

    # Translators: Caption of the number of cards or tiles removed from the table. Space is tight.
    score_label: ClassVar[LazyText] = lazy_pgettext("score label", "Cleared")
    # Shown beside the empty field for a deal number.
    deal_number_note: ClassVar[LazyText | Literal[""]] = ""
    marks_setting_name: ClassVar[str] = "marks_matching"  # The setting that marks legal moves.
    shows_move_count: ClassVar[bool] = True
    has_lessons: ClassVar[bool] = False  # Offers the Learn dialog and the help's strategy page.
    has_many_pairs: ClassVar[bool] = False  # Only the pairs of the hovered card are marked.
    has_tiles: ClassVar[bool] = False  # Messages must say "tile" instead of "card".

    @property
    def base_id(self) -> str:
        """`id` without its variant."""
        return self.id.partition("/")[0]

    @property
    def title(self) -> str:
        if not self.variant:
            return str(self.name)
        # Translators: A game and its variant, as in "Klondike, Draw Three".
        return pgettext("game title", "{name}, {variant}", name=self.name, variant=self.variant)

    @property
    @abstractmethod
    def help_paragraphs(self) -> tuple[str, ...]:
        """The rules as shown to the player."""

    @property
    @abstractmethod
    def slots(self) -> tuple[Slot, ...]:
        """The layout: one slot for each pile of a position, in the same order."""

    def get_slots(self, position: Position) -> tuple[Slot, ...]:
        """Return `slots`, with the placeholders, labels and frames that depend on `position`."""
        return self.slots

    @property
    def stock_action_label(self) -> str:
        """The player's name for the move `DEAL`, or "" if the game has no such move."""
        return ""

    def get_stock_action_label(self, position: Position) -> str:
        """Return the player's name for the move `DEAL` in `position`."""
        return self.stock_action_label

    def get_short_stock_action_label(self, position: Position) -> str:
        """Return `get_stock_action_label` as one word, for a narrow button."""
        return self.get_stock_action_label(position)

    def get_status_text(self, position: Position) -> str:
        """Return short text for state that the cards do not show, such as the pass number."""
        return ""

    @property
    def has_suit_pairs(self) -> bool:
        """Whether cards can pair by suit, so that suits must be shown wherever ranks are."""
        return False

    def is_run_completed(self, before: Position, result: Position) -> bool:
        """Return whether a hint should say that its move completes a king-to-ace run."""
        return False

    def make_walkthrough(self) -> Sequence[WalkthroughStep]:
        """Return the help's illustrations. If there are none, the help picks moves from play."""
        return ()
