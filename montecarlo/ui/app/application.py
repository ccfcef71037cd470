"""Connects the application's components and advances the clock. Only the window imports it."""

from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.i18n import get_language
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.store import Store
from montecarlo.ui.modes.playing import PlayingMode
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.language import LanguageSelector
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import Sharing
from montecarlo.ui.table.table import Table


class App:
    def __init__(
        self,
        store: Store,
        size: tuple[int, int],
        density: float,
        now: float,
        launch_target: Session | Game | int | None,
        language_selector: LanguageSelector,
    ) -> None:
        self.store, self.is_visible = store, True
        self.mode_stack = ModeStack()
        self.services = Services(
            store, size, density, now, language_selector, on_change=self._apply_settings
        )
        self.progress = Progress(store, self.services.scheduler)
        self.games = GameManager(
            SaveSlotRepository(store),
            self.services,
            compute_level=self.progress.compute_level,
            on_activate=self._show_attempt,
            on_deal_requested=self.mode_stack.close_dialog,
            on_deal_started=self._animate_deal,
        )
        self.sharing = Sharing(self.games, self.mode_stack, self.services)
        self.daily_deal = DailyDeal(self.progress, self.games, self.sharing, self.services)
        if isinstance(launch_target, int):
            self.games.open_game(None)
        self.open_launch_target(launch_target)
        self._store_generation = store.generation
        language_selector.update_font_alert(self.services.messages)

    def sync_with_store(self) -> bool:
        """Reload if the store was reopened, and report its status. Return whether it changed."""
        has_switched = self._store_generation != self.store.generation
        if has_switched:
            self._store_generation = self.store.generation
            is_game_shown = isinstance(self.mode, PlayingMode) and not self.mode_stack.dialog
            self.games.reload_saved_games(can_switch=is_game_shown)
            self.progress.invalidate_cache()
            self._apply_settings()  # The stored settings may only now have been read.
        return self.services.save_monitor.report_changes() or has_switched

    def open_launch_target(self, launch_target: Session | Game | int | None) -> None:
        """Open a session, a game, the puzzle with that number, or for None the most recent game."""
        if not isinstance(launch_target, int):
            self.games.open_game(launch_target)
            return
        from montecarlo.training import load_puzzle
        from montecarlo.ui.modes.exercise_sequence import PuzzleStep
        from montecarlo.ui.modes.open_training import open_step
        from montecarlo.ui.state.training_progress import TrainingProgress

        step = PuzzleStep(load_puzzle(launch_target))
        open_step(step, TrainingProgress(self.store), self.services, self.mode_stack)

    @property
    def mode(self) -> Mode:
        return self.mode_stack.mode

    @property
    def table(self) -> Table:
        return self.mode.table

    @property
    def now(self) -> float:
        return self.services.now

    @property
    def is_clock_running(self) -> bool:
        """True only while the game is visible and no dialog covers it.

        It stops during an import, or saving the time would overwrite the imported state.
        """
        is_paused = self.mode_stack.dialog or self.store.is_running_job
        return self.mode.is_clock_running and self.is_visible and not is_paused

    def advance_clock(self, now: float) -> None:
        if self.is_clock_running:
            self.table.session.add_time(now - self.now)
        self.services.scheduler.now = now

    def override_language(self, language: str) -> None:
        """Use `language` until the window closes or the player chooses another."""
        if language != get_language():
            self.mode_stack.close_dialog()  # It may hold text in the previous language.
        self.services.language_selector.override = language
        self._apply_settings()

    def _apply_settings(self) -> None:
        if self.services.language_selector.activate_language(self.store.settings):
            self.mode_stack.apply_language()
            self.services.language_selector.update_font_alert(self.services.messages)
        self.mode_stack.apply_settings()

    def _show_attempt(self, attempt: Attempt) -> None:
        mode = PlayingMode(
            attempt, self.services, self.games, self.mode_stack, self.progress, self.daily_deal
        )
        self.mode_stack.set_root_mode(mode)

    def _animate_deal(self) -> None:
        self.table.animate_deal(self.now)
        self.services.messages.queue_sound("deal")
