"""The controls around the playing area: the title, the gauges, the card tracker and the buttons."""

from collections.abc import Iterable, Sequence
from functools import partial

from montecarlo.engine.game import Game
from montecarlo.engine.slots import Role
from montecarlo.i18n import lazy_pgettext, pgettext
from montecarlo.storage.settings import Settings
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.state.setting_scope import has_tracker
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, LEFT, Canvas
from montecarlo.ui.toolkit.controls import (
    HINT,
    STOCK,
    TABLE,
    Button,
    Command,
    Control,
    ControlRole,
    Message,
)
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, GAP, MUTED
from montecarlo.ui.views import message_panel, score_panel, toolbar, tracker
from montecarlo.ui.views.gauges import Gauge, Gauges

_PRIMARY_KEYS = ("undo", HINT, "new")  # In the order of `WindowLayout.primary_buttons`.
_TITLE_HEIGHT, _MIN_TITLE_WIDTH, _TITLE_WIDTH = 84, 140, 290
_STOCK_BUTTON_HEIGHT, _HINT_WIDTH = 48, 96
_BAR_HEIGHT = 66  # At most. The header bar is taller, for large text.
_MIN_TRACKER_WIDTH = 190  # A narrower tracker is scaled down.
_DOCK_LABELS = {
    # Translators: Under a small pile, with its number of cards: about 12 characters.
    Role.STOCK: lazy_pgettext("pile size", "Stock {number}"),
    # Translators: Under a small pile, with its number of cards: about 12 characters.
    Role.DISCARDS: lazy_pgettext("pile size", "Discards {number}"),
}


class Hud:
    """Draws the HUD when constructed, and records the areas left for the clock and for messages."""

    def __init__(
        self,
        canvas: Canvas,
        mode: Mode,
        settings: Settings,
        commands: Iterable[Command],
        active_message: Message | None,
    ) -> None:
        """`active_message` will be drawn later, and may displace the title or the tracker."""
        self._canvas, self._mode, self._table, self._settings = canvas, mode, mode.table, settings
        if own_commands := mode.make_own_commands():
            kept_keys = (*_PRIMARY_KEYS, "redo")
            commands = [*(item for item in commands if item.button.key in kept_keys), *own_commands]
        sorted_commands = sorted(
            commands, key=lambda command: (command.grid_position[0] < 0, command.grid_position)
        )
        self._commands = {command.button.key: command for command in sorted_commands}
        layout = self._layout = mode.table.layout
        self._gauges = Gauges(canvas, mode, settings)
        # Translators: Spoken as the name of the card table.
        table_name = pgettext("playing area", "Table")
        canvas.add_control(
            Control(TABLE, ControlRole.TABLE, layout.frame, table_name, lambda: None)
        )
        self._draw_dock_labels()
        if layout.side_panel:
            self._draw_with_side_panel([command.button for command in own_commands])
        elif layout.has_panels:
            self.message_box = self._draw_header_column(active_message)
            self._draw_primary_buttons()
            self._draw_toolbar_column()
        else:
            self.message_box = self._draw_header_bar(active_message)
            if layout.dock.h:
                self._draw_dock_band(active_message)
            self._draw_primary_buttons()
            if stock_command := self._commands.pop(STOCK, None):
                self._commands[STOCK] = stock_command  # Last, so that it is far from Undo.
            toolbar.draw_bar(canvas, layout.toolbar, list(self._commands.values()))

    @property
    def clock_box(self) -> Box | None:
        return self._gauges.clock_box

    def _draw_with_side_panel(self, buttons: list[Button]) -> None:
        """Draw the reduced HUD that accompanies a review or training panel, and `buttons`."""
        layout = self._layout
        if self._mode.allows_hints and HINT in self._commands:
            buttons = [self._commands[HINT].button, *buttons]
        if layout.has_panels:
            column = self._draw_header_column(None)
            for button in buttons:
                box, column = column.split_top(BUTTON_HEIGHT, GAP)
                widgets.draw_button(self._canvas, box, button)
        else:
            title_box = _limit_height(layout.header, _BAR_HEIGHT)
            for button in buttons:
                width = max(widgets.measure_button_width(self._canvas, button), _HINT_WIDTH)
                box, title_box = title_box.split_right(width, GAP)
                widgets.draw_button(self._canvas, _limit_height(box, BUTTON_HEIGHT), button)
            self._draw_title(title_box.inset(GAP, 0), LEFT)
            if layout.dock.h:
                self._draw_stock_button(self._get_area_beside_dock())
                if self._is_tracker_enabled:
                    self._draw_tracker(layout.toolbar)

    def _draw_primary_buttons(self) -> None:
        commands = [self._commands.pop(key) for key in _PRIMARY_KEYS]
        toolbar.draw_primary_buttons(self._canvas, commands, self._layout.primary_buttons)

    def _draw_stock_button(self, bounds: Box) -> Box:
        """Draw any stock button at the top of `bounds`, and return the area below it."""
        if command := self._commands.pop(STOCK, None):
            box, bounds = bounds.split_top(min(_STOCK_BUTTON_HEIGHT, bounds.h), GAP + 2)
            widgets.draw_button(self._canvas, box, command.button)
        return bounds

    def _draw_header_column(self, active_message: Message | None) -> Box:
        """Draw the title, stock button and tracker, and return the area left for messages."""
        column = self._layout.header
        self._draw_title(column.move_by(0, 6).split_top(_TITLE_HEIGHT)[0], CENTER)
        bounds = self._draw_stock_button(
            column.split_top(self._layout.dock.bottom - column.y, 2)[1]
        )
        tracker_box, above_tracker = bounds.split_bottom(tracker.HEIGHT + GAP, GAP)
        needs_tracker_area = active_message and (
            len(active_message.buttons) > 2
            or self._table.what_if.moves
            or message_panel.measure_column_height(
                self._canvas, bounds.w, active_message, theme.SMALL
            )
            > above_tracker.h
        )
        if not self._is_tracker_enabled or needs_tracker_area:
            return bounds
        self._draw_tracker(tracker_box._replace(h=tracker.HEIGHT))
        return above_tracker

    def _draw_toolbar_column(self) -> None:
        commands, gauges = list(self._commands.values()), self._gauges
        bounds = toolbar.draw_panel(
            self._canvas, self._layout.toolbar, commands, gauges.reserved_height
        )
        gauges.draw_in_column(bounds)

    def _draw_header_bar(self, active_message: Message | None) -> Box:
        """Draw the gauges and the title that fit beside any message, and return its area."""
        header, gauges = _limit_height(self._layout.header, _BAR_HEIGHT), self._gauges

        min_title_width = 2 * GAP + score_panel.measure_min_title_width(
            self._canvas, *self._get_title_texts()
        )
        min_title_width = max(min_title_width, _MIN_TITLE_WIDTH)

        def leaves_enough_width(row: Sequence[Gauge]) -> bool:
            remaining = header.split_right(sum(gauge.width for gauge in row), GAP)[1]
            if active_message:
                return message_panel.fits_in_bar(self._canvas, remaining, active_message)
            return remaining.w >= min_title_width

        row = gauges.select_for_bar(leaves_enough_width, header.w, has_message=bool(active_message))
        bounds = gauges.draw_in_bar(header, row)
        title_box, beside_title = bounds.split_left(max(_TITLE_WIDTH, min_title_width))
        if not active_message:
            if bounds.w >= min_title_width:
                self._draw_title(bounds.inset(GAP, 0), LEFT)
        elif message_panel.fits_in_bar(self._canvas, beside_title, active_message):
            self._draw_title(title_box.inset(GAP, 0), LEFT)
            bounds = beside_title
        elif message_panel.measure_bar_height(self._canvas, bounds, active_message) > bounds.h:
            # Covering any small piles is better than covering the table.
            bounds = bounds if row else _limit_height(self._layout.full_header, _BAR_HEIGHT)
        return bounds

    def _get_area_beside_dock(self) -> Box:
        layout = self._layout
        return layout.split_far_side(layout.get_dock_band(layout.dock.h), layout.dock.w, 2 * GAP)[1]

    def _draw_dock_band(self, active_message: Message | None) -> None:
        """Draw the tracker and the stock button beside the dock, clear of any long message."""
        bounds, overflow = self._get_area_beside_dock(), 0.0
        if active_message:
            height = message_panel.measure_bar_height(
                self._canvas, self.message_box, active_message
            )
            overflow = self.message_box.y + height + GAP / 2 - bounds.y
            overflow = max(min(overflow, bounds.h - BUTTON_HEIGHT), 0)
        bounds = bounds.split_top(overflow)[1]
        if self._is_tracker_enabled and bounds.h >= tracker.COMPACT_HEIGHT + 30 and not overflow:
            fits_full_tracker = bounds.h >= tracker.HEIGHT + _STOCK_BUTTON_HEIGHT
            tracker_box, bounds = bounds.split_bottom(
                tracker.HEIGHT if fits_full_tracker else tracker.COMPACT_HEIGHT, 4
            )
            self._draw_tracker(tracker_box)
        self._draw_stock_button(bounds)

    def _get_title_texts(self) -> tuple[Game, str, str]:
        """Return (game, status, subtitle)."""
        status = self._table.game.get_status_text(self._table.position)
        grade, subtitle = self._mode.difficulty_label, self._mode.subtitle
        if status and grade:  # The first line has no room for both.
            subtitle = f"{grade} · {subtitle}"
        return self._table.game, status or grade, subtitle

    def _draw_title(self, box: Box, align: float) -> None:
        arguments = (box, align, *self._get_title_texts())
        self._canvas.draw_cached(
            "title", arguments, partial(score_panel.draw_title, self._canvas, *arguments)
        )

    def _draw_dock_labels(self) -> None:
        table = self._table
        for slot, pile, slot_box in zip(
            table.game.slots, table.position.piles, table.card_layout.pile_boxes, strict=True
        ):
            if slot.is_aside and not slot.can_shrink:
                dock = self._layout.dock
                dock_count = sum(other.is_aside for other in table.game.slots)
                label_box = Box.from_center(
                    (slot_box.center[0], (slot_box.bottom + dock.bottom) / 2),
                    dock.w / dock_count - 2,
                    dock.bottom - slot_box.bottom,
                )
                text = _DOCK_LABELS[slot.role].format(number=len(pile.cards))
                text_layout.draw_label(
                    self._canvas, label_box, text, theme.SMALL, MUTED, CENTER, accessible=True
                )

    @property
    def _is_tracker_enabled(self) -> bool:
        return self._settings.tracker and has_tracker(self._table.game)

    def _draw_tracker(self, box: Box) -> None:
        table = self._table
        piles = zip(table.game.slots, table.position.piles, strict=True)
        discarded = tuple(
            card for slot, pile in piles if slot.role is Role.DISCARDS for card in pile.cards
        )
        deck = table.game.deck
        draw = tracker.draw_by_suit if table.game.has_suit_pairs else tracker.draw_by_rank
        zoom = min(box.w / _MIN_TRACKER_WIDTH, 1) if table.game.has_suit_pairs else 1
        self._canvas.draw_cached(
            "tracker",
            (box, deck, discarded, draw),
            lambda: draw(self._canvas.with_zoom(zoom), box.scale_by(1 / zoom), deck, discarded),
        )


def _limit_height(box: Box, height: float) -> Box:
    return Box.from_center(box.center, box.w, min(box.h, height))
