"""Passes mouse events to the control, pair marker or card under the pointer.

SDL reports the first finger on a touch screen as the left button, with `is_touch` set.
"""

from collections.abc import Hashable
from functools import partial

from montecarlo.engine.game import Family
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Role
from montecarlo.i18n import gettext, pgettext
from montecarlo.ui.app.focus import FocusManager
from montecarlo.ui.app.hover import OFF_SCREEN, HoverTracker
from montecarlo.ui.platform import double_click
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.gestures import GestureResult, HitTarget
from montecarlo.ui.table.placement import PlacementFilter, SentMove
from montecarlo.ui.table.presses import Click, Press
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import STOCK, TABLE, WATCH, Button, Control, Message
from montecarlo.ui.toolkit.geometry import Point

_SCROLL_BAR_KEY = "scroll bar"


class MouseHandler:
    def __init__(
        self, focus: FocusManager, hover: HoverTracker, mode_stack: ModeStack, services: Services
    ) -> None:
        self._focus, self._focus_state, self._hover = focus, focus.state, hover
        self._mode_stack, self._services = mode_stack, services
        self._jobs = JobGroup(services.scheduler)
        self._press: Press | None = None
        self._last_click = Click()
        self._placement_filter = PlacementFilter()

    def handle_motion(self, point: Point, *, is_touch: bool = False) -> bool:
        """Update the hover or drag for a pointer at `point`. Return whether a redraw is needed."""
        focus_state, dialog, press = self._focus_state, self._mode_stack.dialog, self._press
        table = self._mode_stack.mode.table
        if press and not press.is_near(point):
            self._jobs.cancel_all()
            press.is_long = False
        if table.drag_state:
            table.handle_mouse_drag(point)
            return table.drag_state.is_dragging
        if dialog and focus_state.pressed == _SCROLL_BAR_KEY:
            dialog.drag_scrollbar(point)
            return True
        if press and self._scroll_by_drag(press, point):
            return True
        if (field := self._focus.get_focused_field()) and focus_state.pressed == field.key:
            field.move_caret_to_point(point, extend_selection=True)
            return True
        return self._hover.move_pointer(point, is_touch=is_touch)

    def handle_left_press(self, point: Point, *, is_touch: bool, max_age: float) -> None:
        """Handle a press that happened at most `max_age` seconds ago."""
        focus_state, dialog = self._focus_state, self._mode_stack.dialog
        mode, now, last_click = self._mode_stack.mode, self._services.now, self._last_click
        mode.table.cancel_drag(now)
        self._hover.move_pointer(point, is_touch=is_touch)
        self._hover.hide_tooltip()
        focus_state.is_focus_visible, focus_state.pressed = False, ""
        press = self._press = Press(point, is_touch)
        is_soon = now - max_age - last_click.time <= double_click.get_interval()
        if is_soon and press.is_near(last_click.point):
            press.first_click = last_click
        else:
            mode.interrupt_playback(is_autoplay_toggle=focus_state.hovered == WATCH)
        if is_touch:
            mode.table.set_previewing(False)  # A finger never leaves the Preview button.
            on_timeout = partial(self._start_long_press, press)
            self._jobs.call_later("long press", theme.LONG_PRESS_DELAY, on_timeout)
        if dialog and dialog.scrollbar_box and dialog.scrollbar_box.contains_point(point):
            if not press.first_click:
                focus_state.pressed = _SCROLL_BAR_KEY
                dialog.drag_scrollbar(point)
        elif control := self._focus.find_control_at(point):
            self._press_control(press, control)
        elif not dialog and mode.accepts_moves:
            self._focus.set_focus(TABLE, is_visible=False)
            mode.table.handle_mouse_down(point, now)  # Even an ignored click may become a drag.
        elif not dialog and not press.first_click:
            mode.suspend_activity()
            if mode.is_read_only:
                mode.features.handle_secondary_click(point)

    def handle_left_release(self, point: Point) -> None:
        press, self._press = self._press, None
        pressed_key, self._focus_state.pressed = self._focus_state.pressed, ""
        self._jobs.cancel_all()
        if not press:
            return
        if press.is_touch:
            self._hover.move_pointer(OFF_SCREEN)
        if drag_state := self._mode_stack.mode.table.drag_state:
            self._release_on_table(press, drag_state.target, point)
        elif (control := self._focus.find_control_at(point)) and control.key == pressed_key:
            self._click_control(control, point)

    def handle_right_press(self, point: Point) -> None:
        """Peek at a covered card or play to the foundations, unless a feature takes the click."""
        mode, now = self._mode_stack.mode, self._services.now
        if self._mode_stack.dialog or mode.table.drag_state or self._focus.find_control_at(point):
            return
        mode.interrupt_playback(is_autoplay_toggle=False)
        self._hover.hide_tooltip()
        self.clear_click_history()
        if mode.features.handle_secondary_click(point):
            return
        hit_target = mode.table.find_target_at(point, now)
        mode.table.set_peek_target(hit_target)
        if not hit_target:
            mode.play_safe_cards()
        elif move := mode.table.legal_moves.find_foundation_move(hit_target):
            mode.handle_gesture(GestureResult(move))

    def handle_right_release(self) -> None:
        self._mode_stack.mode.table.set_peek_target(None)

    def handle_wheel(self, notches: float) -> None:
        (self._mode_stack.dialog or self._mode_stack.mode).handle_scroll(notches)
        self._focus_state.hovered = ""
        self._hover.hide_tooltip()

    def handle_focus_loss(self) -> None:
        """Cancel any press, drag or preview, because an unfocused window gets no release events."""
        table = self._mode_stack.mode.table
        table.cancel_drag(self._services.now)
        table.set_previewing(False)
        self._focus_state.pressed, self._press = "", None
        self._jobs.cancel_all()

    def clear_click_history(self) -> None:
        """Make the next click independent of the previous one, after other input."""
        self._last_click, self._placement_filter.sent_move = Click(), None

    # Controls

    def _get_repeat_key(self, control: Control) -> Hashable:
        """Return a value that changes if `control` is replaced, or changes its meaning."""
        if control.key == STOCK:  # Its label changes at the end of a pass.
            return DEAL
        return id(self._mode_stack.dialog or self._mode_stack.mode), control.key, control.label

    def _press_control(self, press: Press, control: Control) -> None:
        if not press.accepts_click(self._get_repeat_key(control)):
            return
        self._focus_state.pressed = control.key
        if field := control.field:
            self._focus.set_focus(field.key, is_visible=False)
            if press.first_click:
                field.select_all()
                self._focus_state.pressed = ""
            else:
                field.move_caret_to_point(press.start, extend_selection=False)

    def _click_control(self, control: Control, point: Point) -> None:
        click = Click(point, self._services.now, self._get_repeat_key(control))
        self._last_click, self._placement_filter.sent_move = click, None
        if control.action and not control.field:
            control.action()
        if control.key == STOCK and not self._can_repeat_deal():
            self._last_click = click._replace(repeat_key=None)

    def _can_repeat_deal(self) -> bool:
        """A double click must not deal to the table twice, nor dismiss a prompt about the deal."""
        mode = self._mode_stack.mode
        game = mode.table.game
        has_waste = any(slot.role is Role.WASTE for slot in game.slots)
        return (has_waste or game.is_self_playing) and not mode.get_prompt_focus_key()

    # The table

    def _release_on_table(self, press: Press, target: HitTarget | None, point: Point) -> None:
        mode, table = self._mode_stack.mode, self._mode_stack.mode.table
        is_drop, is_building_game = table.is_drop(point), table.game.family is Family.BUILDING
        result = table.handle_mouse_up(
            point,
            self._services.now,
            is_double_click=bool(press.first_click),
            is_pick_mode=is_building_game and self._services.settings.click_mode == "pick",
        )
        if target and not press.is_touch:
            table.set_focus(target)
        if is_drop:
            self.clear_click_history()
            mode.handle_gesture(result)
        elif press.is_long:
            self.handle_right_press(press.start)
            self.handle_right_release()
        else:
            self._click_table(press, target, point, result)

    def _click_table(
        self, press: Press, target: HitTarget | None, point: Point, result: GestureResult
    ) -> None:
        """Apply `result`, unless the click only repeats or completes the previous one."""
        mode, now = self._mode_stack.mode, self._services.now
        legal_moves, card, move = mode.table.legal_moves, target and target.card, result.move
        is_on_stock = target and legal_moves.get_role(target.pile) is Role.STOCK
        is_stock_click = move == DEAL or (is_on_stock and not move)
        if not (press.accepts_click(card) or (is_stock_click and press.accepts_click(DEAL))):
            return
        if self._placement_filter.consume_click(legal_moves, target, now):
            self._last_click = Click(point, now)
            button = Button(
                "pick mode", pgettext("button", "Use two clicks"), self._enable_pick_mode
            )
            text = gettext("One click moves a card, so that second click was ignored.")
            message = Message(body=text, buttons=(button,))
            self._services.messages.show_notice(message, 2 * theme.NOTICE_DURATION)
            return
        is_sent = move and move.cards == (card,) and mode.table.selected_card != card
        if move and is_sent and legal_moves.game.family is Family.BUILDING:
            self._placement_filter.sent_move = SentMove(legal_moves, move, now)
        mode.handle_gesture(result)
        if move == DEAL and self._can_repeat_deal():
            self._last_click = Click(point, now, DEAL)
        elif press.first_click:  # The next click may start another double click.
            self._last_click = Click()
        else:
            self._last_click = Click(point, now, result.selected_card)

    def _enable_pick_mode(self) -> None:
        self._services.change_settings(click_mode="pick")
        text = gettext("Click a card, then where it goes. Settings can change this back.")
        self._services.messages.show_notice(Message(body=text))

    # Scrolling and the long press

    def _scroll_by_drag(self, press: Press, point: Point) -> bool:
        """Scroll the dialog or side panel under `press`. Return whether the drag is a scroll."""
        mode, dialog = self._mode_stack.mode, self._mode_stack.dialog
        side_panel, field = mode.table.layout.side_panel, self._focus.get_focused_field()
        is_selecting_text = field and self._focus_state.pressed == field.key and not press.is_touch
        is_in_panel = dialog or (side_panel and side_panel.contains_point(press.start))
        if is_selecting_text or not is_in_panel:
            return False
        notch_height = theme.SCROLL_STEP * (dialog.zoom if dialog else 1)
        # A list without a scroll area moves by whole rows, two to a notch.
        step = 1 if dialog and dialog.scrollbar_box else notch_height / 2
        distance = press.take_scroll_distance(point, step)
        if distance is None:
            return False
        self._focus_state.pressed = ""
        self.handle_wheel(distance / notch_height)
        return True

    def _start_long_press(self, press: Press) -> None:
        """Show what hovering or the right button would. A move waits for the release."""
        mode, control = self._mode_stack.mode, self._focus.find_control_at(press.start)
        if drag_state := mode.table.drag_state:
            if mode.features.handle_secondary_click(press.start):
                mode.table.cancel_drag(self._services.now)
            else:
                press.is_long = True
                mode.table.set_peek_target(drag_state.target)
        elif control and control.tooltip:
            self._focus_state.pressed = ""
            self._hover.show_details()
