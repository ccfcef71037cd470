"""The interface between the window and a game's own table features."""

from collections.abc import Iterable, Sequence

from montecarlo.analysis import Task
from montecarlo.engine.position import Move
from montecarlo.i18n import gettext
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.diagrams import Diagram
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit.command_spec import CommandSpec
from montecarlo.ui.toolkit.controls import Message
from montecarlo.ui.toolkit.geometry import Point


class TableFeatures:
    """The hooks that the window calls for every game. The defaults give the generic table."""

    deal_sound = "place"
    # Where the game-over banner may be centered, as fractions of the table's height, best first.
    banner_offsets: tuple[float, ...] = (0.68, 1, 0.5, 0.3)

    def __init__(self, table: Table, services: Services) -> None:
        self._table, self._services = table, services

    @property
    def hint_help_text(self) -> str:
        return gettext("Hint; again for the next best move")

    def list_commands(self, *, is_read_only: bool) -> Iterable[CommandSpec]:
        """Return additional commands. A button with the key `STOCK` replaces the stock's."""
        return ()

    def get_message(self) -> Message | None:
        """Return a message that overrides all others, or None."""
        return None

    def get_idle_message(self) -> Message | None:
        """Return a message for a game in play that has no other, or None."""
        return None

    def get_diagram(self) -> Diagram | None:
        """Return the diagram that accompanies `get_message`, or None."""
        return None

    def handle_pointer_motion(self, point: Point) -> bool:
        """Handle the pointer's arrival at `point`. Return whether a redraw is needed."""
        return False

    def handle_stock_hover(self) -> None:
        """Handle a pointer that rests on the stock's button."""

    def handle_marker_hover(self, move: Move) -> None:
        """Handle a pointer that rests on the pair marker of `move`."""

    def handle_secondary_click(self, point: Point) -> bool:
        """Handle a right click, or any click in a read-only mode. Return whether it is consumed."""
        return False

    def handle_secondary_key(self) -> None:
        """Handle Enter on the focused card while the mode accepts no moves."""

    def make_finishing_task(self) -> Task[Sequence[Move]] | None:
        """Return a search for the moves to offer as "Finish", or None if none is offered now."""
        return None
