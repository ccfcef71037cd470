"""Builds each frame's sprites and controls in layers, and rebuilds only the stale layers."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter

from montecarlo.i18n import get_language
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit import canvas, rendering, startup_cache, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.card_cache import CardCache
from montecarlo.ui.toolkit.compositor import Sprite
from montecarlo.ui.toolkit.controls import Command, Control, FocusState
from montecarlo.ui.toolkit.court_letters import get_court_letters
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.views import (
    celebration,
    felt,
    message_panel,
    score_panel,
    table_overlays,
    table_view,
)
from montecarlo.ui.views.card_renderer import CardRenderer
from montecarlo.ui.views.hud import Hud

# Time per frame for re-rendering cards after a resize: when idle, and during an animation or task.
_ART_BUDGET_SECONDS, _BUSY_ART_BUDGET_SECONDS = 0.014, 0.004


class Scene:
    def __init__(
        self,
        mode_stack: ModeStack,
        services: Services,
        focus_state: FocusState,
        get_commands: Callable[[], Iterable[Command]],
        data_directory: Path,
    ) -> None:
        self._mode_stack, self._services = mode_stack, services
        self._focus_state, self._get_commands = focus_state, get_commands
        self._card_art = CardArt(CardCache(data_directory / "cards.cache"))
        self._startup_cache_path = data_directory / "lettering.cache"
        self.is_resizing = False  # While True, cards are scaled rather than re-rendered.
        self._is_stale = self._are_cards_stale = True
        self._clock_cache: tuple[object, Canvas] | None = None
        self._surface_cache_key: object = None
        self._banner_box: Box | None = None
        self._animation_end_time = 0.0
        self.version = 0

    def invalidate(self) -> None:
        self._is_stale = self._are_cards_stale = True

    def discard_cached_layers(self) -> None:
        """Make the next frame draw everything again."""
        canvas.clear_caches()
        self.invalidate()
        self._clock_cache = None

    @property
    def needs_redraw(self) -> bool:
        """Whether the scene was invalidated since the last frame."""
        return self._are_cards_stale

    @property
    def is_animating(self) -> bool:
        """Whether the next frame will differ even without input."""
        dialog = self._mode_stack.dialog
        return (
            self._animation_end_time > 0
            or (self._card_art.has_stretched_cards and not self.is_resizing)
            or bool(dialog and dialog.needs_redraw)
        )

    def get_controls(self) -> list[Control]:
        """Return the controls in drawing order: only the dialog's, if one is open."""
        self._rebuild_static_layers()
        if self._mode_stack.dialog:
            return self._overlay_layer.controls
        return (
            self._background_layer.controls
            + self._get_clock_layer().controls
            + self._overlay_layer.controls
        )

    def build_sprites(self) -> list[Sprite]:
        """Return the sprites of the current frame, back to front."""
        mode, dialog, now = self._mode_stack.mode, self._mode_stack.dialog, self._services.now
        table = mode.table
        celebration_end_time = (
            mode.celebration_start_time or -inf
        ) + theme.CELEBRATION_DURATION * table.duration_scale
        end_time = max(table.get_animation_end_time(), celebration_end_time)
        if (self._animation_end_time and now >= self._animation_end_time) or (
            dialog and dialog.needs_redraw
        ):
            self.invalidate()
        self._rebuild_static_layers()
        if self._are_cards_stale or self.is_animating:
            self._are_cards_stale = False
            self._animation_end_time = end_time if now < end_time else 0
            self._card_art.has_stretched_cards = False
            is_busy = self._animation_end_time or self._services.scheduler.has_tasks
            time_budget = _BUSY_ART_BUDGET_SECONDS if is_busy else _ART_BUDGET_SECONDS
            self._card_art.deadline = 0 if self.is_resizing else perf_counter() + time_budget
            self._card_layer = self._make_canvas(self._focus_state)
            card_renderer = CardRenderer(self._card_layer, table.card_layout, self._card_art)
            table_view.draw_table(card_renderer, table, self._services.settings, now)
            if mode.celebration_start_time is not None:
                celebration.draw_celebration(
                    card_renderer,
                    table,
                    now - mode.celebration_start_time,
                    mode.win_count,
                    self._banner_box,
                )
        layers = (
            self._background_layer,
            self._get_clock_layer(),
            self._card_layer,
            self._overlay_layer,
        )
        felt_surface = felt.render_felt(self._services.size, self._background_layer.felt)
        return [(felt_surface, 0, 0, None)] + [
            sprite for layer in layers for sprite in layer.sprites
        ]

    def preload_next_card(self) -> bool:
        """Render one card in advance, so that no animation stalls. Return False if none is left."""
        return any(
            self._card_art.preload_card(card.face) for card in self._mode_stack.mode.table.game.deck
        )

    def build_first_frame(self) -> None:
        """Build the first frame, using the startup cache."""
        with startup_cache.load_cache(self._startup_cache_path):
            self.build_sprites()

    def save_startup_caches(self) -> None:
        """Save the text, shapes and cards that the next launch's first frame needs."""
        self.discard_cached_layers()
        with startup_cache.record_cache(self._startup_cache_path):
            self.build_sprites()
        self._card_art.save_to_cache(self._mode_stack.mode.table.game.deck)

    def _make_canvas(self, focus_state: FocusState) -> Canvas:
        layout = self._mode_stack.mode.table.layout
        settings = self._services.settings
        felt_colors = theme.FELTS[settings.felt]
        return Canvas(
            layout.window,
            layout.scale,
            felt_colors,
            focus_state,
            settings.suits,
            get_court_letters(settings),
        )

    def _rebuild_static_layers(self) -> None:
        """Rebuild the background and overlay layers if they are stale."""
        if not self._is_stale:
            return
        self._is_stale = False
        self.version += 1
        mode, dialog = self._mode_stack.mode, self._mode_stack.dialog
        table, layout, settings = mode.table, mode.table.layout, self._services.settings
        if self._surface_cache_key != (layout.size, layout.scale, mode, dialog):
            self._surface_cache_key = (layout.size, layout.scale, mode, dialog)
            rendering.clear_surface_caches()  # Frees the surfaces of the previous size or screen.
        self._card_art.set_style_and_size(settings, table.card_layout.card_pixels)
        # Controls behind a dialog show no hover or focus.
        focus_state = FocusState(focused="") if dialog else self._focus_state
        background, overlay = self._background_layer, self._overlay_layer = (
            self._make_canvas(focus_state),
            self._make_canvas(focus_state),
        )
        overlay.card_colors = {} if dialog else table_overlays.get_card_colors(table)
        game_over_message, current_message = mode.get_game_over_message(), mode.get_message()
        self._banner_box = (
            message_panel.find_banner_box(
                overlay, table, game_over_message, mode.features.banner_offsets
            )
            if game_over_message
            else None
        )
        if game_over_message and not self._banner_box:
            # A notice replaces the result's text, but not its buttons.
            current_message = current_message or game_over_message
            buttons = current_message.buttons or game_over_message.buttons
            current_message = current_message._replace(buttons=buttons)
        unzoomed, frame = background.with_zoom(1 / layout.zoom), layout.frame.scale_by(layout.zoom)
        background.draw_cached("border", layout, lambda: felt.draw_border(unzoomed, frame))
        card_renderer, slots = (
            CardRenderer(background, table.card_layout, self._card_art),
            table.game.get_slots(table.position),
        )
        background.draw_cached(
            "slots", (table.card_layout, slots), lambda: card_renderer.draw_slots(slots)
        )
        self._hud = Hud(background, mode, settings, self._get_commands(), current_message)
        if mode.has_graph and not layout.side_panel:
            from montecarlo.ui.views import review_inset  # Imports training, which is slow.

            review_inset.draw_review_inset(background, mode)
        if game_over_message and self._banner_box:
            message_panel.draw_banner(overlay, self._banner_box, game_over_message)
        if layout.side_panel:
            from montecarlo.ui.views import side_panel  # Imports training, which is slow.

            side_panel.draw_side_panel(overlay, layout.side_panel, mode)
        elif current_message and layout.has_panels:
            draw_message = partial(
                message_panel.draw_in_column,
                message=current_message,
                move_diagram=mode.features.get_diagram(),
            )
            overlay.draw_scaled_to_fit(self._hud.message_box, draw_message)
        elif current_message:
            message_panel.draw_in_bar(overlay, self._hud.message_box, current_message)
            if what_if := mode.features.get_diagram():
                message_panel.draw_floating_diagram(overlay, layout.header, layout.frame, what_if)
        if badge := self._services.save_monitor.badge:
            widgets.draw_badge(overlay, badge)
        if dialog:
            overlay.controls.clear()
            overlay.focus_state = self._focus_state
            dialog.draw_dialog(overlay, self._mode_stack.close_dialog)
        if (tooltip_key := self._focus_state.tooltip_key) and not table.is_previewing:
            controls = (control for control in self.get_controls() if control.key == tooltip_key)
            if (control := next(controls, None)) and control.tooltip:
                widgets.draw_tooltip(overlay, control)

    def _get_clock_layer(self) -> Canvas:
        box, seconds = self._hud.clock_box, int(self._mode_stack.mode.elapsed_seconds or 0)
        layout, felt_name = self._mode_stack.mode.table.layout, self._services.settings.felt
        cache_key = (box, seconds, layout, felt_name, get_language())
        if not self._clock_cache or self._clock_cache[0] != cache_key:
            self._clock_cache = (cache_key, self._make_canvas(self._focus_state))
            if box:
                score_panel.draw_clock(self._clock_cache[1], box, seconds)
        return self._clock_cache[1]
