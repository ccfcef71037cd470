"""Services shared by modes and dialogs: clock, window size, settings and messages."""

from collections.abc import Callable
from typing import Any

from montecarlo.storage.settings import Settings
from montecarlo.storage.store import Store
from montecarlo.ui.state.language import LanguageSelector
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.state.save_monitor import SaveMonitor
from montecarlo.ui.state.scheduler import Scheduler
from montecarlo.ui.table.window_layout import DisplayOptions
from montecarlo.ui.toolkit import theme


class Services:
    def __init__(
        self,
        store: Store,
        size: tuple[int, int],
        density: float,
        now: float,
        language_selector: LanguageSelector,
        on_change: Callable[[], None],
    ) -> None:
        """`density` is pixels per point. `on_change` runs after a size or settings change."""
        self.store, self._on_change = store, on_change
        self.size, self.density, self.language_selector = size, density, language_selector
        self.scheduler = Scheduler(now)
        self.messages = Messages(self.scheduler)
        self.save_monitor = SaveMonitor(store, self.messages)

    @property
    def now(self) -> float:
        return self.scheduler.now

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def duration_scale(self) -> float:
        """The factor for animation durations; 0 disables animation."""
        return theme.DURATION_SCALES[self.settings.speed]

    @property
    def display_options(self) -> DisplayOptions:
        settings = self.settings
        return DisplayOptions(
            self.density, settings.text_size, settings.faces == "large print", settings.left_handed
        )

    def change_settings(self, **settings: Any) -> None:
        self.store.change_settings(**settings)
        self._on_change()

    def set_window_size(self, size: tuple[int, int], density: float) -> None:
        self.size, self.density = size, density
        self._on_change()
