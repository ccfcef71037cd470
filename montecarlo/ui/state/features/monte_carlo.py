"""Monte Carlo's table features: the consolidation preview, what-if and auto-finish."""

from collections.abc import Iterator, Sequence

from montecarlo import analysis
from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.slots import Fan
from montecarlo.i18n import format_list, gettext, pgettext
from montecarlo.ui.state.features.base import TableFeatures
from montecarlo.ui.table import diagrams, formatting
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.command_spec import ButtonSpec, CommandSpec
from montecarlo.ui.toolkit.controls import STOCK, Button, Message
from montecarlo.ui.toolkit.geometry import Point
from montecarlo.ui.toolkit.keys import format_shortcut

# With more cards left, offering to finish would reveal a win without counting as help.
_MAX_FINISH_CARDS = 16


class MonteCarloFeatures(TableFeatures):
    deal_sound = "deal"
    banner_offsets = (0.68, 1)

    @property
    def hint_help_text(self) -> str:
        return gettext("Hint, or help in a lesson or a puzzle")

    def list_commands(self, *, is_read_only: bool) -> Iterator[CommandSpec]:
        button = ButtonSpec(
            STOCK, pgettext("button", "Preview"), (0, 0), icon="watch", is_enabled=self._can_preview
        )
        yield CommandSpec(
            "P",
            gettext("Preview where the cards will land"),
            self._start_preview,
            button if is_read_only else None,
            # Translators: Hold the key down.
            keys_in_help=gettext("Hold {key}", key="P"),
        )
        yield CommandSpec(
            "M",
            gettext("What if: mark a card's pair, and see the grid without it"),
            self.handle_secondary_key,
            keys_in_help=gettext("{key} or right click", key="M"),
        )
        yield CommandSpec("F", gettext("Finish a game in which nothing is left to decide"))
        yield CommandSpec(
            "Left, Right", gettext("In a review: step; with Shift, move between the cards")
        )
        yield CommandSpec("N, Y", gettext("In a review: go to the next mistake, or show why"))

    def get_message(self) -> Message | None:
        what_if = self._table.what_if
        if self._table.is_previewing:
            body = gettext("Where the cards will land, and which will then touch.")
            return Message(pgettext("notice title", "Preview"), body, accent=theme.SKY)
        title = pgettext("notice title", "What if")
        if what_if.marked_moves:
            # Translators: Removes the marks from the cards.
            label = pgettext("button", "Clear")
            clear_button = Button(
                "clear the marks", label, what_if.clear, "close", format_shortcut("Esc")
            )
            body = gettext("The next grid, if you take the shaded cards.")
            return Message(title, body, (clear_button,), theme.SKY)
        if what_if.hovered_move:
            body = gettext(
                "The next grid, if you take this pair. Right-click to mark it and try more."
            )
            return Message(title, body, accent=theme.SKY)
        return None

    def get_idle_message(self) -> Message | None:
        has_open_stock = any(slot.fan is Fan.DOWN for slot in self._table.game.slots)
        if has_open_stock and not self._table.session.cursor:
            return Message(
                # Translators: Its cards are face up.
                gettext("The stock is open"),
                # Translators: "It" is the stock.
                gettext(
                    "It lies beside the grid. Its bottom card is dealt first, then the one above."
                ),
            )
        shows_markers = self._services.settings.get_marks(self._table.game) == "always"
        if shows_markers and self._table.legal_moves.moves == [DEAL]:
            return Message(body=gettext("No pair is left on the table."))
        return None

    def get_diagram(self) -> diagrams.Diagram | None:
        """Return the next grid for the what-if selection; None if empty or during a preview."""
        table = self._table
        if table.is_previewing or not table.what_if.moves:
            return None
        return diagrams.make_next_round_diagram(table.game, table.position, table.what_if.moves)

    def handle_pointer_motion(self, point: Point) -> bool:
        return self._table.update_hover(point, self._services.now)

    def handle_stock_hover(self) -> None:
        self._start_preview()

    def handle_marker_hover(self, move: Move) -> None:
        self._table.what_if.set_hovered_move(move)

    def handle_secondary_click(self, point: Point) -> bool:
        table, now = self._table, self._services.now
        if move := table.find_pair_marker_at(point, now):
            self._toggle_what_if(move)
        elif (target := table.find_target_at(point, now)) and target.card:
            self._toggle_what_if(target.card)
        return True

    def handle_secondary_key(self) -> None:
        if (target := self._table.get_focused_target()) and target.card:
            self._toggle_what_if(target.card)

    def make_finishing_task(self) -> analysis.Task[Sequence[Move]] | None:
        session = self._table.session
        if 0 < session.game.max_score - session.score <= _MAX_FINISH_CARDS:
            return analysis.find_finishing_line(session.game, session.position)
        return None

    @property
    def _can_preview(self) -> bool:
        return DEAL in self._table.legal_moves.moves or bool(self._table.what_if.moves)

    def _start_preview(self) -> None:
        self._table.set_previewing(self._can_preview)

    def _toggle_what_if(self, target: Move | Card) -> None:
        """Toggle a pair in the what-if selection, or cycle through the pairs of a card."""
        what_if, messages = self._table.what_if, self._services.messages
        if isinstance(target, Move):
            what_if.toggle_move(target)
        else:
            what_if.cycle_card_moves(target)
        if diagram := self.get_diagram():
            names = format_list(card.name for move in what_if.moves for card in move.cards)
            messages.announce_text(
                # Translators: Spoken. {cards} are nominative: use a colon if need be.
                gettext("What if you take {cards}?", cards=names),
                formatting.describe_pairs(diagram.moves),
            )
        else:
            messages.announce_text(gettext("No pair is marked."))
