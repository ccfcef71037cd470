"""The base class of the training modes. They change neither the game in progress nor statistics."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move
from montecarlo.i18n import LazyText, format_list, gettext, lazy_gettext, pgettext
from montecarlo.ui.modes.exercise_sequence import ExerciseStep, StepOpener
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Message
from montecarlo.ui.toolkit.keys import format_shortcut

NEXT_KEY, _CLOSE_KEY = "onward", "close the exercise"
# Translators: Spoken. {cards} lists the highlighted cards, each with its cell.
MARKED_CARDS_TEXT = lazy_gettext("Marked: {cards}.")


class PanelButtons(NamedTuple):
    """The panel's rows of buttons, from the top. A button keeps its row and index throughout."""

    final_rows: Sequence[Sequence[Button]]  # Empty until the exercise is over.
    tools: Sequence[Button]
    next: Button


class ExerciseMode(Mode):
    allows_hints = False
    side_panel_width = 290

    def __init__(
        self,
        step: ExerciseStep,
        training_progress: TrainingProgress,
        services: Services,
        open_step: StepOpener,
    ) -> None:
        super().__init__(step.exercise.create_session(), services)
        self.step, self._exercise, self._open_step = step, step.exercise, open_step
        self.training_progress, self.feedback = training_progress, Message()
        self._make_feedback: Callable[[], Message] = Message
        self.table.shows_cell_numbers = step.shows_cell_numbers
        self._next_step = step.get_next_step(training_progress)

    def on_enter(self) -> None:
        super().on_enter()
        self._highlight_cards(self._exercise.cards)
        step = self.step
        self._messages.announce_text(step.caption, step.heading, step.rule)
        self._messages.announce_text(str(self._exercise.goal), self.footnote)

    @property
    def subtitle(self) -> str:
        return self.step.name

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the player has nothing left to do but go on."""

    @property
    def footnote(self) -> str:
        return self.step.format_footnote(self.training_progress, is_over=self.is_over)

    def make_buttons(self) -> PanelButtons:
        label = str(self._next_step[0]) if self._next_step else pgettext("end exercises", "Finish")
        action = self._open_next_step if self.is_over and self.step.can_continue else None
        next_button = Button(NEXT_KEY, label, action, "forward", style=ButtonStyle.PRIMARY)
        return PanelButtons((), (), next_button)

    def make_close_button(self) -> Button:
        return Button(
            _CLOSE_KEY,
            pgettext("button", "Leave the exercise"),
            self._leave_sequence,
            "close",
            format_shortcut("Esc"),
            ButtonStyle.QUIET,
        )

    def get_prompt_focus_key(self) -> str:
        notice = self._messages.notice
        return notice.buttons[0].key if notice and notice.buttons else ""

    def clear_notice(self) -> None:
        self._messages.clear_notice()
        self.table.set_highlights(self.table.highlights._replace(recommended_move=None))

    def _get_mode_message(self) -> Message:
        return self.feedback

    def _navigate_back(self) -> None:
        """Esc also deselects a card, so it only offers to leave a sequence that cannot resume."""
        if self.step.allows_retry or not self.step.can_continue:
            self._leave_sequence()
        else:
            # Translators: A puzzle run is a series of puzzles, until three are missed.
            button = Button("end the run", pgettext("button", "End the run"), self._leave_sequence)
            # Translators: A puzzle run.
            body = gettext("End this run?")
            self._messages.show_notice(Message(body=body, buttons=(button,)), None)

    def _leave_sequence(self) -> None:
        self._open_step(None)

    def _open_next_step(self) -> None:
        self._open_step(self._next_step[1] if self._next_step else None)

    def _record_result(self, *, solved: bool, clean: bool) -> int:
        """Store a result, which can change the next step. Return the change in rating."""
        rating_change = self.step.record_result(self.training_progress, solved=solved, clean=clean)
        self._next_step = self.step.get_next_step(self.training_progress)
        return rating_change

    def _play_line(
        self,
        line: Sequence[Move],
        cards: Sequence[Card],
        delay: float,
        on_finish: Action = lambda: None,
    ) -> None:
        """Play `line` with `cards` highlighted, waiting `delay` seconds before each move."""
        self._highlight_cards(cards)

        def play_next_move() -> None:
            self.table.play_move(line[0], self._services.now)
            self._play_line(line[1:], cards, delay, on_finish)

        if line:
            start_time = max(self.table.animator.end_time, self._services.now)
            self.jobs.call_at("line", start_time + delay, play_next_move)
        else:
            on_finish()

    def _highlight_cards(self, cards: Sequence[Card]) -> None:
        self.table.set_highlights(Highlights(cards=tuple(cards)))

    def _announce_cards(self, template: LazyText, cards: Sequence[Card]) -> None:
        """Announce those of `cards` that are in the grid, with their cell numbers."""
        grid = self._exercise.game.get_grid(self.table.position)
        if names := [
            # Translators: Spoken, as an item of a list. A cell is a place in the grid.
            gettext(
                "{card} in cell {number}", card=format_cards([card]), number=grid.index(card) + 1
            )
            for card in cards
            if card in grid
        ]:
            self._messages.announce_text(template.format(cards=format_list(names)))

    def apply_language(self) -> None:
        super().apply_language()
        self._set_feedback(self._make_feedback)

    def _set_feedback(self, make_feedback: Callable[[], Message]) -> None:
        """Set `feedback`. `make_feedback` is called again if the language changes."""
        self._make_feedback, self.feedback = make_feedback, make_feedback()

    def _show_feedback(self, make_feedback: Callable[[], Message]) -> None:
        self._set_feedback(make_feedback)
        self._messages.clear_notice()
        self._messages.announce_text(self.feedback.title, self.feedback.body)
