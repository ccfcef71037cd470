"""The mode for a drill's question, which is answered by choosing one card."""

from collections.abc import Sequence
from functools import partial

from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL, Move
from montecarlo.i18n import gettext, lazy_gettext, pgettext
from montecarlo.ui.modes.exercise import MARKED_CARDS_TEXT, NEXT_KEY, ExerciseMode
from montecarlo.ui.modes.exercise_sequence import DrillStep, StepOpener
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.gestures import GestureResult
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Message

_MOVE_DELAY = 0.3  # Seconds.


class DrillMode(ExerciseMode):
    def __init__(
        self,
        step: DrillStep,
        training_progress: TrainingProgress,
        services: Services,
        open_step: StepOpener,
    ) -> None:
        super().__init__(step, training_progress, services, open_step)
        self._drill = step.drill
        self._answer_highlights = Highlights()

    def on_enter(self) -> None:
        super().on_enter()
        marked_cards = self._exercise.cards
        shaded_cards = tuple(card for move in self._drill.discards for card in move.cards)
        self.table.set_highlights(Highlights(cards=marked_cards, shaded_cards=shaded_cards))
        cells = self.table.legal_moves.pile_indexes
        # Start on a card that cannot be chosen, so that a second Enter on Next answers nothing.
        self.table.focused_pile = next(
            cells[card]
            for card in (*marked_cards, *shaded_cards)
            if card not in self._drill.explanations
        )
        # Translators: Spoken. {cards} lists the darkened cards, each with its cell.
        self._announce_cards(lazy_gettext("Shaded: {cards}."), shaded_cards)
        self._announce_cards(MARKED_CARDS_TEXT, marked_cards)

    def apply_settings(self) -> None:
        super().apply_settings()
        self.table.shows_pair_markers = False  # A click on a marker would choose no card.

    @property
    def is_over(self) -> bool:
        return not self.accepts_moves

    def handle_gesture(self, result: GestureResult) -> None:
        """Take the card that is selected, or dropped on, as the answer. No move is played."""
        drop = result.move or result.rejected_move
        cards = drop.cards[::-1] if drop else ()
        # A legal pair is in reading order, so the target is the card that is not marked, if any.
        card = min(cards, key=self._exercise.cards.__contains__, default=result.selected_card)
        if self.is_over or not card:
            return
        if card not in self._drill.explanations:
            is_marked = card in self._exercise.cards
            body = (
                gettext("Choose the cell where it lands.")
                if is_marked
                else gettext("Choose one of the marked cards.")
            )
            self._messages.show_notice(Message(body=body))
            return
        is_correct = card in self._drill.answers
        self.accepts_moves = False
        # Delayed, so that a second Enter does not skip the explanation.
        self.jobs.call_later("focus", theme.DOUBLE_CLICK_INTERVAL, self._focus_next_button)
        self._record_result(solved=is_correct, clean=is_correct)
        self._show_feedback(partial(self._make_verdict, card))
        self._messages.queue_sound("pair" if is_correct else "refuse")
        if card in self._exercise.cards and not is_correct:
            chosen_pair = tuple(other for other in self._exercise.cards if other.rank == card.rank)
            self._answer_highlights = Highlights(
                right_moves=(Move(self._drill.answers),), wrong_moves=(Move(chosen_pair),)
            )
        self._play_line([*self._drill.discards, DEAL], self._exercise.cards, _MOVE_DELAY)

    def _make_verdict(self, card: Card) -> Message:
        body = self._drill.format_explanation(card)
        if card in self._drill.answers:
            # Translators: The answer is correct.
            return Message(pgettext("answer", "Right"), body)
        # Translators: The answer is wrong, put gently.
        return Message(pgettext("answer", "Not quite"), body, accent=theme.CORAL)

    def _highlight_cards(self, cards: Sequence[Card]) -> None:
        self.table.set_highlights(self._answer_highlights._replace(cards=tuple(cards)))

    def _focus_next_button(self) -> None:
        self.default_focus_key = NEXT_KEY

    @property
    def can_undo(self) -> bool:
        return False

    def undo_move(self) -> None:
        """An answer is final."""

    redo_move = restart_game = undo_move
