"""The main window and its event loop, which sleeps while there is nothing to do."""

import gc
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import monotonic

import pygame

from montecarlo.analysis import DeferredRelease
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.i18n import get_language, gettext
from montecarlo.resources import ASSETS
from montecarlo.storage.instance_lock import InstanceLock
from montecarlo.storage.store import Store
from montecarlo.ui.app.application import App
from montecarlo.ui.app.commands import Commands
from montecarlo.ui.app.focus import FocusManager
from montecarlo.ui.app.frame_presenter import FramePresenter
from montecarlo.ui.app.input_router import InputRouter
from montecarlo.ui.app.launch_request import decode_request
from montecarlo.ui.app.scene import Scene
from montecarlo.ui.dialogs.confirm_quit import ConfirmQuitDialog
from montecarlo.ui.platform import audio, error_reporting, native
from montecarlo.ui.platform.border_drag import run_during_border_drag
from montecarlo.ui.platform.event_queue import EventQueue
from montecarlo.ui.platform.native_window import NativeWindow
from montecarlo.ui.state.language import LanguageSelector
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.toolkit import canvas, rendering, theme
from montecarlo.ui.toolkit.controls import FocusState

# AccessKit requires it on these platforms.
_ATTACH_READER_BEFORE_SHOW = sys.platform in ("win32", "darwin")
_TASK_SLICE_SECONDS = 0.005
_TASK_STEP_SECONDS = 0.002  # No task step starts this close to the time of a pending frame.
_LARGE_SEARCH_SECONDS = 1
_CLOCK_SAVE_SECONDS = 15
_POLL_SECONDS = 0.4
_MAX_CONSECUTIVE_ERRORS = 3
_REPEATED_QUIT_SECONDS = 1  # One click on the close button sends two events.
_HIDE_EVENTS = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_SHOW_EVENTS = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED)


class GameWindow:
    def __init__(
        self,
        store: Store,
        launch_target: Session | Game | int | None = None,
        instance_lock: InstanceLock | None = None,
        language_selector: LanguageSelector | None = None,
    ) -> None:
        """Without a `language_selector`, the current language stands for the system's."""
        language_selector = language_selector or LanguageSelector(get_language())
        language_selector.activate_language(store.settings)
        self._native_window = NativeWindow(store.settings, hidden=_ATTACH_READER_BEFORE_SHOW)
        self.window = self._native_window.window
        try:
            self._create_components(store, launch_target, language_selector)
        except Exception:
            self.window.destroy()
            raise
        self._instance_lock = instance_lock
        self._poll_store_and_requests()

    def _create_components(
        self,
        store: Store,
        launch_target: Session | Game | int | None,
        language_selector: LanguageSelector,
    ) -> None:
        app = self.app = App(
            store,
            self._native_window.pixel_size,
            self._native_window.density,
            monotonic(),
            launch_target,
            language_selector,
        )
        mode_stack, services, focus_state = app.mode_stack, app.services, FocusState()
        self._services = services
        self._scheduler, self._messages = services.scheduler, services.messages
        self._jobs = JobGroup(self._scheduler)
        commands = Commands(
            store, services, app.games, mode_stack, app.sharing, app.progress, app.daily_deal
        )
        self.scene = Scene(
            mode_stack, services, focus_state, commands.list_buttons, store.directory
        )
        self.focus = FocusManager(focus_state, mode_stack, self.scene.get_controls)
        self.focus_state = focus_state
        self.input_router = InputRouter(self.window, mode_stack, services, self.focus, commands)
        self.is_open = self._is_starting = True
        self.frames = FramePresenter(self.window, self.scene)
        self._event_queue = EventQueue()
        self._quit_request_time = 0.0
        self._task_seconds = 0.0  # Since the last full collection.
        self._is_preloading = self._should_trim_memory = False
        # Discard it: opening the audio device would delay the first frame.
        self._messages.take_sound()
        if _ATTACH_READER_BEFORE_SHOW:
            self.input_router.screen_reader.attach_adapter()
            self._native_window.show_window()
        self.handle_state_change()
        self.scene.build_first_frame()  # Raises now if the stored game cannot be drawn.

    def run_event_loop(self) -> int:
        """Run until the window closes and return 0, or return 1 after repeated exceptions."""
        with (
            DeferredRelease.enable_queue(),
            closing(self),
            run_during_border_drag(self.window, lambda: self.run_iteration(monotonic(), [])),
        ):
            error_count = 0
            while self.is_open:
                try:
                    self._run_real_time_iteration()
                    self._run_tasks_or_wait()
                    error_count = 0
                except Exception as error:  # The game is saved, and most errors are recoverable.
                    error_count += 1
                    if not self._recover_from_error(
                        error, is_fatal=error_count == _MAX_CONSECUTIVE_ERRORS
                    ):
                        return 1
        return 0

    def run_iteration(
        self, now: float, events: list[pygame.Event], *, is_early: bool = False
    ) -> None:
        """Handle `events`, run the timers due at `now`, and draw a frame if one is needed.

        If `is_early`, `now` is in the future, and the frame is presented only in answer to input.
        """
        app = self.app
        app.advance_clock(now := max(now, app.now))
        should_draw = False
        for event in events:
            if self._handle_event(event):
                self.handle_state_change()
                should_draw |= event.type != pygame.MOUSEMOTION or not app.table.drag_state
        if self._native_window.pixel_size != self._services.size:
            self._handle_resize()
        if now >= self._next_poll_time:
            self._poll_store_and_requests()
        # Timers wait for a pending frame, which rebuilding the scene would delay.
        if (
            not self.frames.has_pending_frame
            and self._scheduler.run_timers() | app.sync_with_store()
        ):
            self.handle_state_change()
            if self._is_confirming_quit and not self._services.save_monitor.status_text:
                self.is_open = False  # Saving has caught up, so nothing is left to ask.
        if app.is_visible and (should_draw or now >= self.frames.next_frame_time):
            self._is_preloading |= self.scene.needs_redraw
            self.frames.draw_frame(now)
            if should_draw or not is_early:
                self.frames.present_frame()
        if self._is_starting:
            self._finish_startup()
        self.input_router.sync_with_scene(self.scene.version)
        if (sound_name := self._messages.take_sound()) and self._services.settings.sound:
            audio.play_sound(sound_name, self._services.settings.volume)
        if app.is_clock_running and "clock" not in self._jobs:
            self._jobs.call_later("clock", _CLOCK_SAVE_SECONDS, app.games.save_current_attempt)

    def run_tasks(self, seconds: float) -> None:
        self._should_trim_memory = True
        # Like timers, a result waits for a pending frame.
        defers_result = self.frames.has_pending_frame
        if self._scheduler.run_tasks(seconds, defers_result=defers_result) and not defers_result:
            self.handle_state_change()

    def handle_state_change(self) -> None:
        """Invalidate the scene, and update the focus, the title and the full-screen state."""
        self._native_window.update_title()
        self.scene.invalidate()
        if self.focus.sync_with_screen():
            self.scene.invalidate()
        if self._services.settings.full_screen != self._native_window.is_full_screen:
            self._save_geometry()
            self._native_window.toggle_full_screen()

    def close(self) -> None:
        self.window.hide()
        self.app.games.save_current_attempt()
        with suppress(Exception):  # The caches are optional, and drawing may be what failed.
            # Show what the next launch will.
            self.app.games.resume_attempt(self.app.games.current_attempt)
            self.scene.save_startup_caches()
        self.app.store.close()
        self.window.destroy()

    @property
    def _can_draw_early(self) -> bool:
        """Whether the next frame is known in advance, which it is not while a card is dragged."""
        return self.app.is_visible and self.scene.is_animating and not self.app.table.drag_state

    def _run_real_time_iteration(self) -> None:
        """Run an iteration now or, in an animation, for the time of the next frame.

        That frame is drawn as soon as the previous one is presented, and tasks get the time that
        is left. Frames are thus evenly spaced however long each takes to draw.
        """
        now = iteration_time = monotonic()
        if now >= self.app.now:
            if self.frames.has_pending_frame:
                self.frames.present_frame()
            if self._can_draw_early:
                iteration_time = max(now, self.frames.next_frame_time)
        events = self._event_queue.poll_events()
        self.run_iteration(iteration_time, events, is_early=iteration_time > now)

    def _run_tasks_or_wait(self) -> None:
        """Do one slice of background work, or sleep until the next event, timer or frame."""
        app, scheduler = self.app, self._scheduler
        is_ahead = self.frames.has_pending_frame or self._can_draw_early
        needs_frame = app.is_visible and (self.scene.is_animating or self.scene.needs_redraw)
        wake_time = min(
            scheduler.next_timer_time,
            self.frames.next_frame_time if needs_frame else self._next_poll_time,
        )
        if app.is_clock_running and self._services.settings.clock:
            wake_time = min(wake_time, app.now + 1.001 - (app.mode.elapsed_seconds or 0) % 1)
        wait_seconds = (app.now if is_ahead else wake_time) - monotonic()
        # A collection would drop frames, in traversing a search's tree or the caches that it left.
        is_busy = is_ahead or scheduler.has_tasks or scheduler.idle_tasks
        (gc.disable if is_busy else gc.enable)()
        if wait_seconds <= 0 or not self.is_open:
            return
        slice_seconds = min(wait_seconds - _TASK_STEP_SECONDS * is_ahead, _TASK_SLICE_SECONDS)
        # A scene built while a search is being freed would reuse its pages, and keep them resident.
        has_work = scheduler.tasks if is_ahead or needs_frame else scheduler.has_tasks
        if has_work and slice_seconds > 0:
            self._task_seconds += slice_seconds
            self.run_tasks(slice_seconds)
        elif is_ahead or needs_frame:
            self._event_queue.wait_for_event(wait_seconds)
        elif self._is_preloading and not self.scene.is_resizing:
            self._is_preloading = self.scene.preload_next_card()
            self._should_trim_memory |= self._is_preloading
        elif scheduler.idle_tasks:
            scheduler.run_idle_tasks(slice_seconds)
        elif self._should_trim_memory:
            self._trim_memory()
        else:
            self._event_queue.wait_for_event(wait_seconds)

    def _trim_memory(self) -> None:
        if self._task_seconds > _LARGE_SEARCH_SECONDS:
            self._task_seconds = 0
            # Objects cached meanwhile, or on the free lists, keep the search's pages resident.
            canvas.clear_caches()
            gc.collect()
        self._should_trim_memory = False
        native.release_free_memory()

    def _handle_event(self, event: pygame.Event) -> bool:
        """Dispatch `event`, and return whether a redraw may be needed."""
        app = self.app
        match event.type:
            case pygame.DROPFILE:
                app.sharing.open_file(event.file)
            case pygame.WINDOWEXPOSED:
                self.frames.invalidate_screen()
            case pygame.WINDOWSIZECHANGED:
                self._handle_resize()
            case event_type if event_type in _HIDE_EVENTS + _SHOW_EVENTS:
                app.is_visible = event_type in _SHOW_EVENTS
                if event_type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                    self._native_window.is_maximized = event_type == pygame.WINDOWMAXIMIZED
                    self._jobs.call_later("size", 0.5, self._save_geometry)
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._request_quit()
            case _:
                return self.input_router.handle_event(event)
        return True

    @property
    def _is_confirming_quit(self) -> bool:
        return isinstance(self.app.mode_stack.dialog, ConfirmQuitDialog)

    def _request_quit(self) -> None:
        """Close the window, or ask first if changes are unsaved. A later request is the answer."""
        app = self.app
        self._save_geometry()
        app.games.save_current_attempt()
        if self._is_confirming_quit:
            self.is_open = app.now < self._quit_request_time + _REPEATED_QUIT_SECONDS
        elif not app.store.flush_writes():
            on_quit = partial(setattr, self, "is_open", False)
            monitor, on_stay = self._services.save_monitor, app.mode_stack.close_dialog
            self._quit_request_time = app.now
            app.mode_stack.show_dialog(ConfirmQuitDialog(monitor, on_stay, on_quit))
        else:
            self.is_open = False

    def _handle_resize(self) -> None:
        self.frames.invalidate_screen()
        self.scene.invalidate()
        size_and_density = self._native_window.pixel_size, self._native_window.density
        if size_and_density != (self._services.size, self._services.density):
            self._native_window.preload_surface_pages()
            self._services.set_window_size(*size_and_density)
            self.scene.is_resizing = True
            self._jobs.call_later(
                "end resize",
                theme.RESIZE_DEBOUNCE,
                lambda: setattr(self.scene, "is_resizing", False),
            )
            self._jobs.call_later("size", 0.5, self._save_geometry)

    def _save_geometry(self) -> None:
        self._services.change_settings(**self._native_window.get_geometry_settings())

    def _poll_store_and_requests(self) -> None:
        """Collect the maintenance thread's results, and handle requests from later launches."""
        self._next_poll_time = self.app.now + _POLL_SECONDS
        self.app.store.poll()
        # Taking the lock again matters if a disk error prevented it at launch.
        requests = (
            self._instance_lock.take_requests()
            if self._instance_lock and self._instance_lock.try_acquire()
            else ()
        )
        for launch_target, language in map(decode_request, requests):
            if language:
                self.app.override_language(language)
            if not self.app.is_visible:
                self.window.restore()
            self.window.focus()
            if isinstance(launch_target, Path):
                self.app.sharing.open_file(str(launch_target))
            elif launch_target:
                self.app.open_launch_target(launch_target)
            self.handle_state_change()

    def _finish_startup(self) -> None:
        """Do the initialization that can wait until after the first frame."""
        self._is_starting = False
        self.window.set_icon(rendering.rasterize_svg((ASSETS / "icon.svg").read_text("utf-8")))
        self.input_router.screen_reader.attach_adapter()
        gc.freeze()  # Existing objects live until exit, so exclude them from collections.
        self._should_trim_memory = True

    def _recover_from_error(self, error: Exception, *, is_fatal: bool) -> bool:
        """Log and show `error`. Return whether the event loop may continue."""
        message = error_reporting.report_error(error, self.app.store.directory)
        if is_fatal:
            error_reporting.show_message_box(message)
            return False
        self.app.mode_stack.close_dialog()
        self._messages.show_alert(gettext("Something went wrong"), message)
        self.handle_state_change()
        return True
