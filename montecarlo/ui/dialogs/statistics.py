"""The statistics dialog: a variant's summary, trend, history and daily deals, and all games."""

from functools import partial

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.games import GAMES
from montecarlo.i18n import pgettext
from montecarlo.storage.attempts import Attempt, load_session
from montecarlo.storage.statistics import Result
from montecarlo.storage.store import Store
from montecarlo.training import Theme
from montecarlo.ui.dialogs import variant_buttons
from montecarlo.ui.dialogs.statistics_calendar import CalendarPage
from montecarlo.ui.dialogs.statistics_history import HistoryPage
from montecarlo.ui.dialogs.statistics_overview import OverviewPage
from montecarlo.ui.dialogs.statistics_summary import SummaryPage
from montecarlo.ui.dialogs.statistics_trend import TrendPage
from montecarlo.ui.modes.open_review import open_review
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box


class StatisticsDialog(Dialog):
    size = (760, 744)
    default_focus_key = widgets.make_option_key("page", "summary")

    def __init__(
        self,
        store: Store,
        progress: Progress,
        services: Services,
        game_manager: GameManager,
        mode_stack: ModeStack,
    ) -> None:
        super().__init__()
        self._store, self._progress, self._services = store, progress, services
        self._game_manager, self._mode_stack = game_manager, mode_stack
        self._show_page("summary", mode_stack.mode.table.game)

    def handle_scroll(self, notches: float) -> None:
        if isinstance(self._page, HistoryPage):
            self._page.scroll_by(notches)
        else:
            super().handle_scroll(notches)

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        tabs_box, bounds = bounds.split_top(38, 14)
        show_page = partial(self._show_page, game=self._game)
        pages = {
            # Translators: The totals, as numbers. Five tabs share a row: about 14 letters each.
            "summary": pgettext("tab", "Figures"),
            "trend": pgettext("tab", "Progress"),
            # Translators: The list of finished games.
            "history": pgettext("tab", "History"),
            "calendar": pgettext("tab", "Daily deals"),
            "overview": pgettext("tab", "All games"),
        }
        widgets.draw_option_group(
            canvas,
            tabs_box,
            "page",
            pgettext("option group", "Page"),
            pages,
            self._page_key,
            show_page,
            ControlRole.TAB,
        )
        if not isinstance(self._page, OverviewPage):
            bounds = variant_buttons.draw_variant_buttons(
                canvas, bounds, self._game, self._select_variant
            )
        if isinstance(self._page, SummaryPage | TrendPage):
            min_height = self._page.measure_min_height(canvas, bounds.w)
            with self.open_page_area(canvas, bounds, min_height) as page_box:
                self._page.draw_page(canvas, page_box)
        else:
            self._page.draw_page(canvas, bounds)

    def _select_variant(self, game_id: str) -> None:
        self._show_page(self._page_key, GAMES[game_id])

    def _open_summary(self, game: Game) -> None:
        self._show_page("summary", game)
        self._services.messages.announce_text(game.title)

    def _show_page(self, page_key: str, game: Game) -> None:
        self._page_key, self._game = page_key, game
        self.title = pgettext("title", "Statistics: {game}", game=game.name)
        self.scrollbar_box, self.scroll_offset = None, 0
        self._page: SummaryPage | TrendPage | HistoryPage | CalendarPage | OverviewPage
        match page_key:
            case "overview":
                self.title = pgettext("title", "Statistics: all games")
                self._page = OverviewPage(self._store, self, self._open_summary)
            case "summary":
                self._page = SummaryPage(
                    game, self._store, self._services.messages, self._progress.invalidate_cache
                )
            case "trend":
                self._progress.schedule_evaluation(game)
                self._page = TrendPage(game, self._store, self._progress, self._open_theme)
            case "history":
                self._page = HistoryPage(game, self._store, self._progress, self._open_result)
            case _:
                self._page = CalendarPage(
                    game,
                    self._store,
                    self._game_manager,
                    self._progress.get_daily_status(game).streak,
                )

    def _open_theme(self, theme: Theme) -> None:
        from montecarlo.ui.modes.open_training import open_theme

        open_theme(theme, TrainingProgress(self._store), self._services, self._mode_stack)

    def _open_result(self, result: Result, should_review: bool) -> None:
        try:
            session = load_session(result.record)
        except RecordError as error:
            self._mode_stack.close_dialog()
            self._services.messages.show_alert(
                pgettext("notice title", "Not opened"), formatting.format_sentence(error)
            )
            return
        attempt = Attempt(session, result.daily, is_opened=not result.daily)
        if should_review:
            open_review(attempt, self._services, self._game_manager, self._mode_stack)
        else:
            self._game_manager.restart_attempt(attempt)
