"""Opens the dialogs. Each one's module is imported on first use, to keep startup fast."""

from montecarlo.engine.game import Game
from montecarlo.storage.store import Store
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import Sharing


class DialogOpener:
    def __init__(
        self,
        store: Store,
        services: Services,
        game_manager: GameManager,
        mode_stack: ModeStack,
        sharing: Sharing,
        progress: Progress,
        daily_deal: DailyDeal,
    ) -> None:
        self._store, self._services, self._game_manager = store, services, game_manager
        self._mode_stack, self._sharing = mode_stack, sharing
        self._progress, self._daily_deal = progress, daily_deal

    def show_new_game_dialog(self) -> None:
        from montecarlo.ui.dialogs.new_game import NewGameDialog

        game = self._mode_stack.mode.table.game
        self._mode_stack.show_dialog(
            NewGameDialog(game, self._services, self._game_manager, self.show_type_table_dialog)
        )

    def show_type_table_dialog(self, game: Game) -> None:
        from montecarlo.ui.dialogs.type_table import TypeTableDialog

        self._mode_stack.show_dialog(TypeTableDialog(game, self._sharing, self._services.messages))

    def show_game_chooser(self) -> None:
        from montecarlo.ui.dialogs.chooser import ChooserDialog

        self._mode_stack.show_dialog(ChooserDialog(self._services, self._game_manager))

    def show_today_dialog(self) -> None:
        from montecarlo.ui.dialogs.today import TodayDialog

        mode_stack, progress = self._mode_stack, self._progress
        progress.schedule_evaluation(mode_stack.mode.table.game)
        mode_stack.show_dialog(
            TodayDialog(self._store, progress, self._daily_deal, self._services, mode_stack)
        )

    def show_statistics_dialog(self) -> None:
        from montecarlo.ui.dialogs.statistics import StatisticsDialog

        mode_stack, progress = self._mode_stack, self._progress
        mode_stack.show_dialog(
            StatisticsDialog(self._store, progress, self._services, self._game_manager, mode_stack)
        )

    def show_learn_dialog(self) -> None:
        from montecarlo.ui.dialogs.learn import LearnDialog

        mode_stack = self._mode_stack
        self._progress.schedule_evaluation(mode_stack.mode.table.game)
        mode_stack.show_dialog(LearnDialog(self._store, self._progress, self._services, mode_stack))

    def show_share_dialog(self) -> None:
        from montecarlo.ui.dialogs.share import ShareDialog

        self._mode_stack.show_dialog(
            ShareDialog(self._sharing, self._services.messages, self.show_type_table_dialog)
        )

    def open_record_file(self) -> None:
        """Show the system's file dialog, or the share dialog if there is none."""
        if self._sharing.file_dialogs.is_available:
            self._sharing.choose_file_to_open()
        else:
            self.show_share_dialog()

    def show_settings_dialog(self) -> None:
        from montecarlo.ui.dialogs.settings import SettingsDialog

        game = self._mode_stack.mode.table.game
        self._mode_stack.show_dialog(
            SettingsDialog(game, self._services, self._game_manager, self._show_transfer_dialog)
        )

    def _show_transfer_dialog(self) -> None:
        from montecarlo.ui.dialogs.transfer import TransferDialog

        self._mode_stack.show_dialog(TransferDialog(self._sharing.transfer))

    def show_help_dialog(self, key_descriptions: list[tuple[str, str]]) -> None:
        from montecarlo.ui.dialogs.help import HelpDialog

        game, settings = self._mode_stack.mode.table.game, self._services.settings
        self._mode_stack.show_dialog(
            HelpDialog(game, settings, self._store.directory, key_descriptions)
        )
