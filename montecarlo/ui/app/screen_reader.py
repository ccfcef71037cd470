"""Screen reader support, through AccessKit."""

import atexit
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import sleep
from typing import TYPE_CHECKING, Any

import pygame

from montecarlo.storage.files import get_data_directory
from montecarlo.ui.app.keyboard import KeyboardHandler
from montecarlo.ui.platform import error_reporting
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.toolkit.controls import Control, FocusState

if TYPE_CHECKING:
    from montecarlo.ui.app.accessibility_tree import AccessibilityTree

# AccessKit calls back on its own thread, so requests go through the event queue.
_REQUEST_EVENT = pygame.event.custom_type()


def _post_request(request: object) -> None:
    """Post an AccessKit action request, or None to signal that a screen reader has connected."""
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(_REQUEST_EVENT, request=request))


class ScreenReader:
    """The AccessKit adapter. No tree is built until a screen reader requests one.

    On Linux, AccessKit holds a lock while its activation callback waits for the GIL, and every
    adapter call takes that lock while holding the GIL. To avoid a deadlock, the adapter is called
    only while `_is_active`.
    """

    def __init__(
        self,
        window: pygame.Window,
        mode_stack: ModeStack,
        focus_state: FocusState,
        keyboard: KeyboardHandler,
        get_controls: Callable[[], list[Control]],
    ) -> None:
        self._window, self._mode_stack, self._focus_state = window, mode_stack, focus_state
        self._keyboard, self._get_controls = keyboard, get_controls
        self._adapter: Any = None
        self._attach_attempted = self._is_activating = self._is_active = False
        self._scene_version, self._last_announcement, self._pending_announcement = -1, "", ""

    def attach_adapter(self) -> None:
        if not (self._attach_attempted or pygame.display.get_driver() == "dummy"):
            self._attach_attempted = True
            with self._suppress_adapter_errors():
                self._adapter = self._create_adapter()
            # A callback during interpreter shutdown could abort the process.
            atexit.register(setattr, self, "_adapter", None)

    def _create_adapter(self) -> Any:
        import accesskit

        if sys.platform == "win32":
            return accesskit.windows.SubclassingAdapter(
                self._window.handle, self._on_activate, _post_request
            )
        if sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            make_adapter = accesskit.macos.SubclassingAdapter.for_window
            return make_adapter(self._window.handle, self._on_activate, _post_request)
        return accesskit.unix.Adapter(self._on_activate, _post_request, self._on_deactivate)

    @contextmanager
    def _suppress_adapter_errors(self) -> Iterator[None]:
        """Continue without a screen reader if AccessKit is missing or fails. Log a failure."""
        try:
            yield
        except ModuleNotFoundError:
            pass
        except BaseException as error:  # A Rust panic does not derive from `Exception`.
            self._is_active = False
            error_reporting.report_error(error, get_data_directory())

    def set_window_focus(self, is_focused: bool) -> None:
        """Tell AccessKit whether the window has the focus. On Windows it tracks this itself."""
        with self._suppress_adapter_errors():
            if self._is_active and sys.platform == "darwin":
                _raise_events(self._adapter.update_view_focus_state(is_focused))
            elif self._is_active and sys.platform != "win32":
                self._adapter.update_window_focus_state(is_focused)

    def sync_tree(self, scene_version: int, announcement: str) -> None:
        """Send the tree if `scene_version` has changed or there is an announcement."""
        # Retained until a screen reader connects.
        self._pending_announcement = announcement or self._pending_announcement
        if not self._is_active:
            return
        # A screen reader speaks only changes, so send a baseline first.
        if self._scene_version < 0:
            self._send_tree()
        if text := self._pending_announcement:
            # Likewise, a repeated announcement must differ from the last.
            self._last_announcement, self._pending_announcement = (
                text + " " * (text == self._last_announcement),
                "",
            )
        if text or scene_version != self._scene_version:
            self._send_tree()
        self._scene_version = scene_version

    def _build_tree(self) -> AccessibilityTree:
        from montecarlo.ui.app.accessibility_tree import AccessibilityTree

        return AccessibilityTree(self._mode_stack, self._focus_state.focused, self._get_controls())

    def _send_tree(self) -> None:
        update = self._build_tree().build_update(self._window.title, self._last_announcement)
        with self._suppress_adapter_errors():
            _raise_events(self._adapter.update_if_active(lambda: update))

    def handle_event(self, event: pygame.Event) -> bool:
        """Handle a window move or an AccessKit request. Return whether a redraw may be needed."""
        if event.type == pygame.WINDOWMOVED:
            self._update_window_bounds()
        if event.type != _REQUEST_EVENT:
            return False
        if event.request:
            self._execute_request(event.request)
        else:
            while self._is_activating:
                sleep(0.001)
            self._scene_version = -1
            self._update_window_bounds()
            self.set_window_focus(self._window.focused)
        return True

    def _on_activate(self) -> None:
        self._is_activating = True
        _post_request(None)
        # Must be last: nothing may release the GIL after this.
        self._is_activating, self._is_active = False, True

    def _on_deactivate(self) -> None:
        self._is_active = False

    def _update_window_bounds(self) -> None:
        """On X11, report the window's bounds, so that a reader can locate or magnify its nodes."""
        if self._is_active and pygame.display.get_driver() == "x11":
            import accesskit

            (x, y), (width, height) = self._window.position, self._window.size
            bounds = accesskit.Rect(x, y, x + width, y + height)
            with self._suppress_adapter_errors():
                self._adapter.set_root_window_bounds(bounds, bounds)

    def _execute_request(self, request: Any) -> None:
        import accesskit

        # The screen may have changed since the request was made.
        target = self._build_tree().targets.get(request.target)
        if target and request.action in (accesskit.Action.FOCUS, accesskit.Action.CLICK):
            self._keyboard.focus_target(
                target, should_activate=request.action == accesskit.Action.CLICK
            )


def _raise_events(events: Any) -> None:
    """Raise the queued accessibility events that the Windows and macOS adapters return."""
    if events:
        events.raise_events()
