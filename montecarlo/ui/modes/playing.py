"""The mode for a game that is saved and counted in the statistics."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from montecarlo import analysis
from montecarlo.analysis import Difficulty
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import Move
from montecarlo.i18n import LazyText, gettext, pgettext
from montecarlo.storage.attempts import Attempt
from montecarlo.ui.modes import game_over_text
from montecarlo.ui.modes.auto_moves import AutoMoves
from montecarlo.ui.modes.game_over_panel import GameOverActions, GameOverPanel
from montecarlo.ui.modes.introduction import Introduction
from montecarlo.ui.modes.tutorial import Tutorial
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.hint_callbacks import HintCallbacks
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import TABLE, Action, Button, ButtonStyle, Message

if TYPE_CHECKING:
    from montecarlo.analysis import TurnEvaluation
    from montecarlo.ui.modes.guided_play import GuidedPlay


class PlayingMode(Mode):
    def __init__(
        self,
        attempt: Attempt,
        services: Services,
        games: GameManager,
        mode_stack: ModeStack,
        progress: Progress,
        daily_deal: DailyDeal,
    ) -> None:
        actions = GameOverActions(
            self.restart_game, self.undo_move, self.open_review, self._play_reshuffle
        )
        self._game_over = GameOverPanel(attempt, services, games, daily_deal, actions)
        hint_callbacks = HintCallbacks(
            play_move=partial(self.play_move, by_coach=not attempt.session.game.is_self_playing),
            on_help_used=partial(games.record_help, attempt),
            show_solution=self._show_solution,
            make_dead_end_buttons=self._game_over.make_dead_end_buttons,
        )
        super().__init__(attempt.session, services, hint_callbacks)
        self._attempt, self._games, self._mode_stack = attempt, games, mode_stack
        self._progress = progress
        self._tutorial = Tutorial(self.table, services)
        self._deal_jobs = JobGroup(services.scheduler)  # Not canceled by a move.
        self._introduction = Introduction(self.table, services, self._deal_jobs)
        self._difficulty: Difficulty | None = None
        self._achievement: LazyText | None = None
        self._auto_moves = AutoMoves(self.table, self.features, self.jobs, services)
        self._guide: GuidedPlay | None = None

    def on_enter(self) -> None:
        super().on_enter()
        attempt = self._attempt
        self._on_position_changed()
        self._messages.announce_text(attempt.session.game.title, self.subtitle)
        if message := self._get_mode_message():
            self._messages.announce_text(message.title, message.body)
        self._deal_jobs.submit_task("grade", self._grade_deal(), self._set_difficulty)
        if attempt.is_over:
            self._focus_next_game_button()
        elif attempt.is_started and not attempt.session.can_redo:
            self._schedule_auto_move(by_coach=attempt.is_coached)

    def on_leave(self) -> None:
        super().on_leave()
        self._auto_moves.stop_finishing()
        self._deal_jobs.cancel_all()
        if self._guide:
            self._guide.cancel_all_jobs()

    def apply_settings(self) -> None:
        super().apply_settings()
        self._introduction.refresh_display()
        is_guided = self._services.settings.guided and analysis.has_turn_evaluation(self._game)
        if is_guided and not self._guide:
            from montecarlo.ui.modes.guided_play import GuideCallbacks, GuidedPlay

            callbacks = GuideCallbacks(
                consolidate=self.deal_from_stock,
                seek_to=self._seek_to,
                show_why=self._show_comparison,
                on_help_used=partial(self._games.record_help, self._attempt),
                make_dead_end_buttons=self._game_over.make_dead_end_buttons,
            )
            self._guide = GuidedPlay(self.table, self._services, callbacks)
            self._guide.on_position_changed()
        elif self._guide and not is_guided:
            self._guide.cancel_all_jobs()
            self._guide = None
            self.clear_notice()

    def apply_language(self) -> None:
        super().apply_language()
        if self._guide:
            self._guide.apply_language()

    # Display

    @property
    def running_total(self) -> int | None:
        if not self._game.has_running_total:
            return None
        return self._progress.compute_running_total(
            self._attempt, self._games.load_replaced_attempt
        )

    @property
    def difficulty_label(self) -> str:
        """Empty during play with `Difficulty.ANY`: it would reveal that the deal is winnable."""
        if not self._difficulty:
            return ""
        is_random_deal = (
            self._games.deals.get_kind(self._game) == Difficulty.ANY and not self._attempt.daily
        )
        is_hidden = is_random_deal and self.table.outcome is Outcome.PLAYING
        return "" if is_hidden else str(formatting.DIFFICULTY_LABELS[self._difficulty])

    @property
    def subtitle(self) -> str:
        return formatting.format_deal_name(self._attempt.session.deal.number, self._attempt.daily)

    @property
    def elapsed_seconds(self) -> float:
        return self._attempt.session.stats.seconds

    @property
    def is_clock_running(self) -> bool:
        return self._attempt.is_started and self.table.outcome is Outcome.PLAYING

    def _get_mode_message(self) -> Message | None:
        table = self.table
        if table.outcome is not Outcome.PLAYING:
            return None
        if self.hint_controller.is_autoplaying:
            # Translators: To take over from the coach, who is playing.
            body = gettext("Click, or press any key, to take over.")
            autoplay_message = Message(gettext("The coach plays"), body, accent=theme.SKY)
            return None if table.game.is_self_playing else autoplay_message
        if self.hint_controller.is_stuck:
            body = gettext("Cards can still be moved, but no move leads anywhere.")
            return Message(
                gettext("No useful move is left"),
                body,
                self._game_over.make_dead_end_buttons(),
                theme.CORAL,
            )
        if self._guide and (guide_message := self._guide.get_message()):
            return guide_message
        if self._auto_moves.is_finishing:
            return None
        if self._auto_moves.finishing_line:
            finish_button = Button(
                "finish",
                # Translators: Plays the game's last moves, which are sure to win.
                pgettext("button", "Finish"),
                self.auto_finish_game,
                "check",
                "F",
                ButtonStyle.PRIMARY,
            )
            return Message(body=gettext("Nothing is left to decide."), buttons=(finish_button,))
        return (
            self._tutorial.get_prompt()
            or self._introduction.message
            or self.features.get_idle_message()
        )

    def get_game_over_message(self) -> Message | None:
        """Return the game-over message, or None until the game and its animation have ended."""
        table = self.table
        if table.outcome is Outcome.PLAYING or self._services.now < table.animator.end_time:
            return None
        return self._game_over.make_message(self._achievement)

    def get_prompt_focus_key(self) -> str:
        return self._guide.get_prompt_focus_key() if self._guide else ""

    # Commands

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self._games.can_restore_previous

    def play_move(self, move: Move, *, by_coach: bool = False) -> None:
        if self._guide and not by_coach and self._guide.intercept_move(move):
            return
        self._introduction.dismiss_message()
        super().play_move(move)
        self._games.record_move(by_coach=by_coach)
        self._on_position_changed()
        self._tutorial.record_move(move)
        if self.table.outcome is Outcome.PLAYING:
            self._schedule_auto_move(by_coach=by_coach)
        else:
            self._update_statistics()
            self.jobs.call_at("game over", self.table.animator.end_time, self._announce_game_over)

    def clear_notice(self) -> None:
        super().clear_notice()
        self._introduction.restore_arrow()

    def _navigate_back(self) -> None:
        self._introduction.dismiss_message()
        super()._navigate_back()

    def play_safe_cards(self) -> None:
        self._auto_moves.play_safe_cards(self.play_move)

    def _play_reshuffle(self, move: Move) -> None:
        self.table.session.record_hint()
        self.play_move(move)

    def auto_finish_game(self) -> None:
        self._auto_moves.start_finishing(self.play_move)

    def get_shortcuts(self) -> dict[str, Action]:
        shortcuts = self._guide.get_shortcuts() if self._guide else {}
        if self._auto_moves.finishing_line:
            shortcuts["F"] = self.auto_finish_game
        return shortcuts

    def undo_move(self) -> None:
        session = self.table.session
        if session.can_undo:
            self._seek_to(self._auto_moves.get_undo_cursor())
            self._announce_undo()
        elif self._games.can_restore_previous:
            self._games.restore_previous_attempt()

    def redo_move(self) -> None:
        if self.table.session.can_redo:
            start = self.table.session.cursor
            self._seek_to(self._auto_moves.get_redo_cursor())
            self._announce_move(start)

    def restart_game(self) -> None:
        self._games.restart_attempt(self._attempt)

    def open_review(self) -> None:
        from montecarlo.ui.modes.open_review import open_review

        open_review(self._attempt, self._services, self._games, self._mode_stack)

    def _show_solution(self, line: Sequence[Move]) -> None:
        from montecarlo.ui.modes.solution_playback import SolutionPlaybackMode

        session, on_close = self.table.session, self._mode_stack.pop_mode
        playback_mode = SolutionPlaybackMode(
            session, session.cursor, line, self._attempt.daily, self._services, on_close
        )
        self._mode_stack.push_mode(playback_mode)

    def _show_comparison(
        self,
        start: int,
        turn: TurnEvaluation,
        reevaluate_turn: Callable[[], analysis.Task[TurnEvaluation]],
    ) -> None:
        from montecarlo.ui.modes.comparison import TurnComparisonMode

        on_close = self._mode_stack.pop_mode
        self._mode_stack.push_mode(
            TurnComparisonMode(
                self.table.session, start, turn, reevaluate_turn, self._services, on_close
            )
        )

    def _seek_to(self, cursor: int) -> None:
        self._auto_moves.stop_finishing()
        self.table.seek_to(cursor, self._services.now)
        self._on_position_changed()

    def _on_position_changed(self) -> None:
        """Discard the jobs and messages of the previous position, and save the game."""
        self.jobs.cancel_all()
        self._messages.clear_notice()
        self.celebration_start_time, self.default_focus_key = None, TABLE
        self._achievement = None
        self.hint_controller.on_position_changed()
        self._games.save_current_attempt()
        if self._attempt.daily:
            self._progress.invalidate_cache()
        self._auto_moves.on_position_changed()
        if self._guide:
            self._guide.on_position_changed()

    def _grade_deal(self) -> analysis.Task[Difficulty | None]:
        """Return the grade if that is fast. Otherwise an idle task sets it, to delay no hint."""
        task = analysis.grade_deal(self._game, self._attempt.session.deal)
        if analysis.has_fast_deals(self._game) or not analysis.has_grades(self._game):
            return (yield from task)

        def grade_when_idle() -> analysis.Task[None]:
            difficulty = yield from task
            self._deal_jobs.call_later("show grade", 0, partial(self._set_difficulty, difficulty))

        self._deal_jobs.submit_idle_task("idle grade", grade_when_idle())
        return None

    def _set_difficulty(self, difficulty: Difficulty | None) -> None:
        self._difficulty = difficulty

    def _update_statistics(self) -> None:
        """Schedule the finished game's evaluation. For a win, set the count and achievement."""
        game, attempt = self.table.game, self._attempt
        self._progress.schedule_evaluation(game)
        if self.table.outcome is Outcome.WON:
            summary = self._progress.get_summary(game)
            self.win_count = summary.won
            if self._progress.is_latest_result(attempt):
                self._achievement = game_over_text.find_achievement(
                    attempt,
                    summary,
                    self._progress.get_daily_status(game).streak,
                    show_time=self._services.settings.clock,
                    show_points=self._services.settings.points,
                )

    def _schedule_auto_move(self, *, by_coach: bool) -> None:
        """Schedule any automatic move, attributed to whoever played the previous move."""
        self._auto_moves.schedule_next_move(partial(self.play_move, by_coach=by_coach))

    def _announce_game_over(self) -> None:
        is_won = self.table.outcome is Outcome.WON
        self.celebration_start_time = self._services.now if is_won else None
        self._messages.queue_sound("win" if is_won else "lose")
        self._messages.announce_text(
            gettext("You won") if is_won else gettext("No moves are left, and the game is lost."),
            str(self._achievement or ""),
        )
        # Delayed, so that an extra Enter does not dismiss the result.
        self.jobs.call_later("game over", theme.CELEBRATION_DURATION, self._focus_next_game_button)

    def _focus_next_game_button(self) -> None:
        self.default_focus_key = self._game_over.get_focus_key()
