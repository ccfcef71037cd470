"""The mode for playing out a lesson's exercise, a puzzle or a past mistake."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto

from montecarlo import training
from montecarlo.analysis import Task
from montecarlo.engine.position import Move, Position
from montecarlo.i18n import gettext, join_sentences, ngettext, pgettext
from montecarlo.training import HelpStep, MoveGrade, MoveResult, Trap
from montecarlo.ui.modes import exercise_feedback
from montecarlo.ui.modes.exercise import MARKED_CARDS_TEXT, NEXT_KEY, ExerciseMode, PanelButtons
from montecarlo.ui.modes.exercise_sequence import ExerciseStep, StepOpener
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.diagrams import Diagram
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import HINT, TABLE, Action, Button, ButtonStyle, Message
from montecarlo.ui.toolkit.keys import format_shortcut

_UNDO_KEY = "take back"
_REFUTATION_MOVE_DELAY = 0.9  # Seconds.


class ExercisePhase(Enum):
    SOLVING = auto()
    FAILED = auto()  # The refutation of a wrong turn is shown.
    SOLVED = auto()


class TrainingMode(ExerciseMode):
    """Plays moves immediately and grades them from a queue, so that input is never blocked."""

    def __init__(
        self,
        step: ExerciseStep,
        training_progress: TrainingProgress,
        services: Services,
        open_step: StepOpener,
    ) -> None:
        super().__init__(step, training_progress, services, open_step)
        self.phase = ExercisePhase.SOLVING
        # (history index, grading task) of each ungraded move.
        self._grading_queue: deque[tuple[int, Task[MoveGrade]]] = deque()
        self._help_step_count = 0  # Shown for this position.
        self._help_steps: list[HelpStep] = []
        self._last_grade = MoveGrade(MoveResult.GO_ON)
        self._graded_moves: Sequence[Move] = ()  # Of the session, up to that of `_last_grade`.
        self._trap: Trap | None = None
        self._corrections: dict[Position, tuple[Move, ...]] = {}  # As shown after a wrong turn.
        self._solution_moves: Sequence[Move] = ()  # From the exercise's position.
        self._is_clean, self._is_solution_recorded, self._rating_change = True, False, 0

    def on_enter(self) -> None:
        super().on_enter()
        # This also warms the estimator's cache while the player reads, for a quick first grade.
        self.jobs.submit_task("trap", training.find_trap(self._exercise), self._on_trap_found)

    def suspend_activity(self) -> None:
        super().suspend_activity()
        if self.phase is ExercisePhase.FAILED:
            self.undo_move()

    def apply_language(self) -> None:
        """Compute the grade, the trap and the help again, since they hold the analysis's text."""
        super().apply_language()
        exercise, session = self._exercise, self.table.session

        def regrade_move() -> Task[None]:
            *earlier_moves, move = self._graded_moves
            replay = replay_moves(session, earlier_moves)
            self._last_grade = yield from training.grade_move(exercise, replay, move)

        def refind_trap() -> Task[None]:
            self._trap = yield from training.find_trap(exercise)

        def rebuild_help() -> Task[None]:
            self._help_steps = yield from training.build_help_steps(
                exercise, session, self._corrections
            )

        def refresh_feedback(_: None) -> None:
            self._set_feedback(self._make_feedback)

        # After a final failure, `_trap` holds the player's own turn, for its diagrams.
        is_players_turn = self.is_over and self.phase is ExercisePhase.FAILED
        if self._graded_moves:
            self.jobs.submit_task("regrade", regrade_move(), refresh_feedback)
        if self._trap and not is_players_turn:
            self.jobs.submit_task("trap", refind_trap(), refresh_feedback)
        if self._help_step_count:
            self.jobs.submit_task("help", rebuild_help(), refresh_feedback)

    # Display

    @property
    def is_over(self) -> bool:
        has_failed = self.phase is ExercisePhase.FAILED
        return self.phase is ExercisePhase.SOLVED or (has_failed and not self.step.allows_retry)

    @property
    def footnote(self) -> str:
        text = super().footnote
        if (change := self._rating_change) < 0:
            # Translators: Points of the player's rating.
            cost_text = ngettext(
                "Your first try cost {count} point.", "Your first try cost {count} points.", -change
            )
            return join_sentences(text, cost_text)
        # Translators: "It" is the player's rating.
        rise_text = gettext("It rose by {number}.", number=change)
        return join_sentences(text, rise_text) if change else text

    def get_comparison(self) -> dict[str, Diagram]:
        if not self._trap:
            return {}
        solution = self._solution_moves if self.phase is ExercisePhase.SOLVED else None
        return exercise_feedback.make_comparison(
            self._exercise, self._trap, solution, is_over=self.is_over
        )

    def make_buttons(self) -> PanelButtons:
        can_retry, is_solving = self.step.allows_retry, self.phase is ExercisePhase.SOLVING
        can_help = is_solving and self.table.hinted_move is None
        undo_action = self.undo_move if self.can_undo else None
        must_undo = self.phase is ExercisePhase.FAILED
        undo_style = ButtonStyle.PRIMARY if must_undo else ButtonStyle.PLAIN
        skip_action = self._open_next_step if not self.is_over else None
        tools = (
            Button(
                HINT,
                pgettext("exercise", "Help"),
                self.request_help if can_help else None,
                "hint",
                "H",
            ),
            Button(
                _UNDO_KEY,
                pgettext("button", "Undo"),
                undo_action,
                "undo",
                format_shortcut("Ctrl+Z"),
                undo_style,
            ),
            Button(
                "restart",
                pgettext("button", "Restart"),
                undo_action and self.restart_game,
                "restart",
                format_shortcut("Ctrl+R"),
            ),
            Button("skip", pgettext("button", "Skip"), skip_action, "forward"),
        )
        return (
            super()
            .make_buttons()
            ._replace(final_rows=self._make_final_rows(), tools=tools if can_retry else tools[1:3])
        )

    def _make_final_rows(self) -> list[tuple[Button, ...]]:
        if not self.is_over:
            return []
        rows = [self.step.make_result_buttons(self._open_step)]
        if self.step.allows_retry:
            trap_action = self._play_trap if self._trap else None
            finish_action = self._play_remaining_moves if self._last_grade.line else None
            # Translators: The trap is the tempting wrong move.
            trap_label = pgettext("button", "Show the trap")
            # Translators: Plays the remaining moves automatically.
            finish_label = pgettext("button", "Play it out")
            trap_button = Button("show the trap", trap_label, trap_action)
            rows.append((trap_button, Button("play out", finish_label, finish_action)))
        return [row for row in rows if row]

    # Commands

    @property
    def can_undo(self) -> bool:
        has_moved = self.table.session.cursor > self._exercise.start_cursor
        return has_moved and (self.step.allows_retry or not self.is_over)

    def get_shortcuts(self) -> dict[str, Action]:
        return {"H": self.request_help}

    def play_move(self, move: Move) -> None:
        session = self.table.session
        self._grading_queue.append(
            (session.cursor, training.grade_move(self._exercise, session, move))
        )
        super().play_move(move)
        self._messages.clear_notice()
        self.jobs.cancel_job("help")
        self._help_step_count = 0
        self._set_feedback(Message)
        self._highlight_cards(self._exercise.cards)
        if "grade" not in self.jobs:
            self._grade_next_move()

    def undo_move(self) -> None:
        if not self.can_undo:
            return
        if self.phase is ExercisePhase.SOLVING:
            self._retry_from(self.table.session.cursor - 1)
            self._announce_undo()
        elif self.phase is ExercisePhase.SOLVED:  # The table may be showing the trap's moves.
            self.restart_game()
        else:
            self._retry_from(self._last_grade.turn_start)
            assert self._last_grade.evaluation
            self._corrections[self.table.position] = self._last_grade.evaluation.better
            self._show_feedback(lambda: exercise_feedback.make_retry_message(self._last_grade))
            self._highlight_cards(self._last_grade.cards)

    def redo_move(self) -> None:
        session = self.table.session
        if session.can_redo and self.phase is ExercisePhase.SOLVING:
            self.play_move(session.moves[session.cursor])

    def restart_game(self) -> None:
        if self.step.allows_retry or not self.is_over:
            self._retry_from(self._exercise.start_cursor)

    def request_help(self) -> None:
        is_waiting = self.phase is ExercisePhase.SOLVING and not self._grading_queue
        if is_waiting and self.step.allows_retry:
            self.jobs.submit_task(
                "help",
                training.build_help_steps(self._exercise, self.table.session, self._corrections),
                self._show_help_step,
            )

    def _show_help_step(self, steps: list[HelpStep]) -> None:
        _, cards, move = steps[min(self._help_step_count, len(steps) - 1)]
        self._help_steps = steps
        self._help_step_count += 1
        self._record_failure()
        self._show_feedback(
            lambda: exercise_feedback.make_help_message(self._help_steps, self._help_step_count)
        )
        self.table.set_highlights(Highlights(move, cards=cards or self._exercise.cards))
        if move is None:
            self._announce_cards(MARKED_CARDS_TEXT, cards)

    def _play_remaining_moves(self) -> None:
        """Restore the solved position, which the trap may have replaced, and clear the table."""
        start_cursor, now = self._exercise.start_cursor, self._services.now
        if self.table.session.played_moves[start_cursor:] != self._solution_moves:
            self.table.seek_to(start_cursor, now)
            for move in self._solution_moves:
                self.table.play_move(move, now)
            self._show_success()
        self._play_line(self._last_grade.line, (), theme.FRAME_INTERVAL)

    def _play_trap(self) -> None:
        def get_trap() -> Trap:
            assert self._trap
            return self._trap

        self.table.seek_to(self._exercise.start_cursor, self._services.now)
        self._show_refutation(
            lambda: exercise_feedback.make_trap_message(self._exercise, get_trap()),
            lambda: get_trap().grade,
            get_trap().session.moves[self._exercise.start_cursor :],
        )

    # Grading

    def _grade_next_move(self) -> None:
        if self._grading_queue:
            self.jobs.submit_task("grade", self._grading_queue[0][1], self._on_move_graded)

    def _on_move_graded(self, grade: MoveGrade) -> None:
        cursor, _ = self._grading_queue.popleft()
        if grade.result is MoveResult.GO_ON:
            self._grade_next_move()
            return
        self._grading_queue.clear()
        if self.table.session.cursor > cursor + 1:
            self.table.seek_to(cursor + 1, self._services.now)
        self.jobs.cancel_job("regrade")
        self.accepts_moves, self._last_grade = False, grade
        self._graded_moves = self.table.session.played_moves
        if grade.result is MoveResult.SOLVED:
            self._on_solved()
        else:
            self._on_failed()
        final_key = NEXT_KEY if self.step.can_continue else self._make_final_rows()[0][0].key
        self.default_focus_key = final_key if self.is_over else _UNDO_KEY
        self._messages.announce_text(self.footnote * self.is_over)

    def _on_failed(self) -> None:
        self.phase = ExercisePhase.FAILED
        self._record_failure()
        session, allows_retry = self.table.session, self.step.allows_retry
        if not allows_retry:
            self.jobs.cancel_job("trap")
            self._trap = Trap(session, self._last_grade)
        self._messages.queue_sound("refuse")
        self._show_refutation(
            lambda: exercise_feedback.make_failure_message(
                Trap(session, self._last_grade), allows_retry=allows_retry
            ),
            # Without a retry, the answer must be the last sentence.
            lambda: (
                self._last_grade if allows_retry else self._last_grade._replace(outcome_text="")
            ),
            [],
        )

    def _on_solved(self) -> None:
        self.phase = ExercisePhase.SOLVED
        self._solution_moves = self.table.session.played_moves[self._exercise.start_cursor :]
        if not self._is_solution_recorded:
            self._is_solution_recorded = True
            self._rating_change += self._record_result(solved=True, clean=self._is_clean)
        self._messages.queue_sound("win")
        self._show_success()

    def _on_trap_found(self, trap: Trap | None) -> None:
        self._trap = trap
        if self.phase is ExercisePhase.SOLVED:
            self._show_success()

    def _show_success(self) -> None:
        self._show_feedback(
            lambda: exercise_feedback.make_success_message(
                self._exercise, self._last_grade, self._trap
            )
        )
        self._highlight_cards(self._exercise.cards)

    def _show_refutation(
        self,
        make_feedback: Callable[[], Message],
        get_grade: Callable[[], MoveGrade],
        moves: list[Move],
    ) -> None:
        """Give the cause, play `moves` and then the grade's line, and add its outcome."""

        def make_final_feedback() -> Message:
            feedback = make_feedback()
            return feedback._replace(body=join_sentences(feedback.body, get_grade().outcome_text))

        def append_outcome() -> None:
            self._set_feedback(make_final_feedback)
            self._messages.announce_text(get_grade().outcome_text)

        self._show_feedback(make_feedback)
        grade = get_grade()
        self._play_line([*moves, *grade.line], grade.cards, _REFUTATION_MOVE_DELAY, append_outcome)

    def _record_failure(self) -> None:
        """Store the first error or help now, so that leaving a puzzle still lowers the rating."""
        if self._is_clean and not self._is_solution_recorded:
            self._rating_change = self._record_result(solved=False, clean=False)
        self._is_clean = False

    def _retry_from(self, cursor: int) -> None:
        for name in ("help", "line", "grade"):
            self.jobs.cancel_job(name)
        self._grading_queue = deque(entry for entry in self._grading_queue if entry[0] < cursor)
        self.phase, self._help_step_count = ExercisePhase.SOLVING, 0
        self._set_feedback(Message)
        self.accepts_moves, self.default_focus_key = True, TABLE
        self.table.seek_to(cursor, self._services.now)
        self._highlight_cards(self._exercise.cards)
        self._grade_next_move()
