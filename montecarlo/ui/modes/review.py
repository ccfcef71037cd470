"""The review of a game by the effect of each turn, or each move, on the win probability."""

from bisect import bisect_right
from enum import StrEnum, auto
from functools import partial

from montecarlo import analysis, training
from montecarlo.analysis import GameReview, LossAnalysis, ReviewUnit, Task, TurnEvaluation
from montecarlo.engine.game import Outcome
from montecarlo.i18n import gettext, join_sentences, pgettext
from montecarlo.storage.attempts import Attempt
from montecarlo.training import Lesson, Theme
from montecarlo.ui.modes import review_text
from montecarlo.ui.modes.comparison import MoveComparisonMode, TurnComparisonMode, has_playable_step
from montecarlo.ui.modes.exercise_sequence import LessonStep
from montecarlo.ui.modes.open_training import open_step
from montecarlo.ui.modes.read_only import CLOSE_KEY
from montecarlo.ui.modes.review_words import ReviewWords, get_review_words
from montecarlo.ui.modes.solver_review import RETRY_KEY, SolverReviewMode
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.regions import REVIEW_PANEL_WIDTH
from montecarlo.ui.table.window_layout import has_room_for_side_panel
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Command, Message


class ReviewPage(StrEnum):
    TURN = auto()
    TURNS = auto()
    HINDSIGHT = auto()


class ReviewMode(SolverReviewMode):
    """Seeks to the worst mistake found so far, until the player navigates.

    If the side panel would move the table, a review by move shows a message instead, by default.
    """

    has_graph = True

    def __init__(
        self, attempt: Attempt, services: Services, games: GameManager, mode_stack: ModeStack
    ) -> None:
        super().__init__(attempt, services, games, mode_stack)
        session = self.table.session
        self.review = self._create_review()
        self.is_by_move = self.review.unit is ReviewUnit.MOVE
        self.is_won = session.outcome is Outcome.WON
        self.page = ReviewPage.TURN
        self.scroll_row: int | None = None  # Middle row of the turn list; None follows the cursor.
        self._visible_row_count = 0
        self.lesson_theme: Theme | None = None  # Of the unsound turn that was shown last.
        self._is_auto_seeking, self._is_side_panel_optional = True, False

    def apply_settings(self) -> None:
        services = self._services
        self._is_side_panel_optional = self.is_by_move and not has_room_for_side_panel(
            self._game.slots, services.size, REVIEW_PANEL_WIDTH, services.density
        )
        is_hidden = self._is_side_panel_optional and not services.settings.review_details
        self.side_panel_width = 0 if is_hidden else REVIEW_PANEL_WIDTH
        super().apply_settings()

    def apply_language(self) -> None:
        """Evaluate the game again, since the review holds text. The position and page stay."""
        super().apply_language()
        self._is_auto_seeking &= not self.review.is_complete
        self.review = self._create_review()
        self._start_analysis()

    def make_own_commands(self) -> list[Command]:
        if not self._is_side_panel_optional:
            return []
        toggle = partial(self._services.change_settings, review_details=not self.side_panel_width)
        if self.side_panel_width:
            # Translators: A button, and its tooltip: hiding the graph makes the cards larger.
            label, tooltip = pgettext("button", "Hide graph"), gettext("For larger cards")
            button = Button("details", label, toggle, tooltip=tooltip)
            return [Command(button, "", (0, 0))]
        retry = self.retry_from_cursor if self.can_retry else None
        show_next = None if self.find_next_mistake() is None else self.show_next_mistake
        show_why = self.show_comparison if self.can_compare else None
        buttons = (
            Button(
                "next mistake",
                pgettext("button", "Next mistake"),
                show_next,
                "mistake",
                gettext("Next mistake: {key}", key="N"),
            ),
            Button(
                "why",
                pgettext("button", "Show why"),
                show_why,
                "watch",
                gettext("Step through both ways: {key}", key="Y"),
            ),
            Button(
                "details",
                pgettext("button", "Graph"),
                toggle,
                "statistics",
                # Translators: The tooltip of "Graph": what else it shows.
                gettext("With all moves, and hindsight"),
            ),
            Button(
                RETRY_KEY,
                pgettext("button", "Try again"),
                retry,
                "restart",
                # Translators: The tooltip of "Try again": from the position that is shown.
                gettext("From here"),
                ButtonStyle.PRIMARY,
            ),
            self.make_close_button(),
        )
        return [Command(button, button.label, (row, 0)) for row, button in enumerate(buttons, 2)]

    @property
    def words(self) -> ReviewWords:
        return get_review_words(self.review.unit)

    @property
    def turn_index(self) -> int:
        """The index of the turn that starts at the cursor; the turn count at the end."""
        return self.review.boundaries.index(self.cursor)

    @property
    def evaluation(self) -> TurnEvaluation | None:
        """The evaluation of the next turn; None if it is pending or there is no next turn."""
        return self.review.turns[self.turn_index] if self.can_step else None

    @property
    def can_retry(self) -> bool:
        return (
            self.table.outcome is Outcome.PLAYING
            and self.review.win_probabilities[self.turn_index] != 0
        )

    @property
    def can_compare(self) -> bool:
        """Whether the next turn is unsound, and has a line to step through."""
        turn = self.evaluation
        if not (turn and turn.reason):
            return False
        return not self.is_by_move or has_playable_step(self.table.session, turn)

    def find_next_mistake(self) -> int | None:
        """Return the index of the next unsound turn, wrapping around, or None."""
        mistake_indexes = [
            index
            for index, turn in enumerate(self.review.turns)
            if turn and turn.reason and index != self.turn_index
        ]
        return min(
            mistake_indexes, key=lambda index: (index < self.turn_index, index), default=None
        )

    def seek_to_turn(self, index: int) -> None:
        self._is_auto_seeking, self.scroll_row = False, None
        if self.page is ReviewPage.HINDSIGHT:
            self.page = ReviewPage.TURN
        self.seek_to(self.review.boundaries[min(max(index, 0), len(self.review.turns))])

    def undo_move(self) -> None:
        self.seek_to_turn(self.turn_index - 1)

    def redo_move(self) -> None:
        self.seek_to_turn(self.turn_index + 1)

    def show_turn(self, index: int) -> None:
        self.page = ReviewPage.TURN
        self.seek_to_turn(index)

    def show_comparison(self) -> None:
        if (turn := self.evaluation) and self.can_compare:
            mode_class = MoveComparisonMode if self.is_by_move else TurnComparisonMode
            self._is_auto_seeking, on_close = False, self._mode_stack.pop_mode
            reevaluate_turn = partial(self._reevaluate_turn, self.turn_index)
            self._mode_stack.push_mode(
                mode_class(
                    self.table.session, self.cursor, turn, reevaluate_turn, self._services, on_close
                )
            )

    def open_lesson(self, theme: Theme) -> None:
        progress = TrainingProgress(self._services.store)
        step = LessonStep(Lesson(theme))
        open_step(step, progress, self._services, self._mode_stack, keeps_overlays=True)

    def show_next_mistake(self) -> None:
        if (index := self.find_next_mistake()) is not None:
            self.show_turn(index)

    def show_page(self, page: ReviewPage) -> None:
        self._is_auto_seeking, self.page = False, page
        self.table.what_if.clear()
        self.clear_notice()
        if page is ReviewPage.HINDSIGHT:
            super()._start_analysis()
            self._show_losing_turn()

    def handle_scroll(self, notches: float) -> None:
        middle_row = self.turn_index if self.scroll_row is None else self.scroll_row
        # Start from the middle of the rows that are shown, so that the list moves at once.
        min_row = self._visible_row_count // 2
        max_row = len(self.review.turns) - self._visible_row_count + min_row
        self.scroll_row = max(min(middle_row, max_row), min_row) + round(2 * notches)

    def set_visible_row_count(self, row_count: int) -> None:
        self._visible_row_count = row_count

    def get_shortcuts(self) -> dict[str, Action]:
        return super().get_shortcuts() | {
            "N": self.show_next_mistake,
            "Y": self.show_comparison,
        }

    def get_position_text(self) -> tuple[str, str]:
        """Return (heading, body) for the displayed position."""
        if evaluation := self.evaluation:
            luck = self.review.get_luck(self.turn_index)
            if self.is_by_move:
                return review_text.format_move_review(self.table.session, evaluation, luck)
            is_forced = len(evaluation.played) == len(self.table.legal_moves.moves) == 1
            heading, body = review_text.format_turn_review(
                self.turn_index + 1, evaluation, luck, is_forced=is_forced
            )
            rule_text = training.describe_broken_rule(self._game, self.table.position, evaluation)
            return heading, join_sentences(body, rule_text)
        if self.table.session.can_redo or not self.review.is_complete:
            return self.words.pending, ""
        return review_text.get_final_position_text(self.words, self.table.outcome)

    def format_conclusion(self) -> str:
        """Name the turn that lost the game, given the hidden cards."""
        if not self.loss_analysis or (index := self._find_losing_turn()) is None:
            return super().format_conclusion()
        is_proved = self.loss_analysis.losing_move_index is not None
        return review_text.format_hindsight(
            self.words, index + 1, self.review.turns[index], is_proved=is_proved
        )

    def _find_losing_turn(self) -> int | None:
        """Return the index of the turn after which `loss_analysis` found no win, or None."""
        cursor = self.loss_analysis.last_winnable_index if self.loss_analysis else None
        if cursor is None or cursor == len(self.table.session.moves):
            return None
        return bisect_right(self.review.boundaries, cursor) - 1

    def _show_losing_turn(self) -> None:
        if self.page is ReviewPage.HINDSIGHT and (index := self._find_losing_turn()) is not None:
            self._show_position(self.review.boundaries[index])

    def _get_mode_message(self) -> Message:
        title, body = self.get_position_text()
        if self.review.is_complete and not self.can_step:
            summary = self.review.get_summary()
            body = join_sentences(summary.narrative, review_text.format_accuracy(summary))
        return Message(title, body, accent=theme.SKY)

    def _create_review(self) -> GameReview:
        session = self.table.session
        return analysis.review_game(session.game, session.positions, session.moves)

    def _reevaluate_turn(self, index: int) -> Task[TurnEvaluation]:
        """Run a new review until it has evaluated the turn at `index`."""
        review = self._create_review()
        task = review.evaluate_turns()
        while not (turn := review.turns[index]):
            yield next(task, None)
        return turn

    def _start_analysis(self) -> None:
        if not self.review.is_complete:
            self.jobs.submit_task(
                "analysis", self._run_review(), lambda _: self._on_review_complete()
            )
        if self.page is ReviewPage.HINDSIGHT:
            super()._start_analysis()

    def _run_review(self) -> Task[None]:
        """Run the review. Each update is applied through a timer, which causes a redraw."""
        version = self.review.version
        for _ in self.review.evaluate_turns():
            if version != (version := self.review.version):
                self.jobs.call_later("update", 0, self._on_review_update)
            yield

    def _on_review_update(self) -> None:
        worst_index = self.review.worst_turn_index
        if self._is_auto_seeking and worst_index is not None and worst_index != self.turn_index:
            self._show_position(self.review.boundaries[worst_index])
            self.default_focus_key = RETRY_KEY
        elif self.evaluation and self.table.highlights == Highlights():
            self._highlight_next_move()

    def _on_review_complete(self) -> None:
        self._on_review_update()
        if self._is_auto_seeking and self.review.worst_turn_index is None:
            costs_by_start = {
                start: turn.cost
                for start, turn in zip(self.review.boundaries, self.review.turns, strict=False)
                if turn and turn.reason
            }
            if costs_by_start and not self.is_won:
                self._show_position(max(costs_by_start, key=costs_by_start.__getitem__))
                self.default_focus_key = RETRY_KEY
            else:
                self.default_focus_key, self.page = CLOSE_KEY, ReviewPage.TURNS
        self._messages.announce_text(review_text.format_summary(self.review.get_summary()))
        self._messages.announce_text(self.review.get_summary().narrative)

    def _on_loss_analysis(self, loss_analysis: LossAnalysis) -> None:
        self.loss_analysis = loss_analysis
        self._show_losing_turn()
        self._messages.announce_text(self.format_conclusion())

    def _highlight_next_move(self) -> None:
        if evaluation := self.evaluation:
            get_highlights = _get_move_highlights if self.is_by_move else _get_turn_highlights
            self.table.set_highlights(get_highlights(evaluation))
            if evaluation.reason and not self.is_by_move:
                self.lesson_theme = training.find_lesson_theme(
                    self.table.session, self.review, self.cursor
                )
        if evaluation or self.review.is_complete:
            self._messages.announce_text(*self.get_position_text())


def _get_turn_highlights(turn: TurnEvaluation) -> Highlights:
    if turn.reason:
        return Highlights.from_turns(turn.played, turn.better, turn.reason.cards)
    return Highlights(right_moves=turn.played)


def _get_move_highlights(turn: TurnEvaluation) -> Highlights:
    if turn.cost:
        return Highlights(turn.better[0], turn.played[0], turn.reason.cards if turn.reason else ())
    return Highlights(turn.played[0])
