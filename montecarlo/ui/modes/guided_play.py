"""Guided play: stops once before a blunder is consolidated, and reports a proved loss."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from montecarlo import analysis
from montecarlo.analysis import Hint, MoveQuality, Reason, Task, TurnEvaluation
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.i18n import gettext, pgettext
from montecarlo.training import find_turn_start, make_greedy_turn
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Message

_RETRY_KEY = "try again"
_DOUBLE_PRESS_INTERVAL = 0.8  # Seconds after a report in which Space does not dismiss it.


class GuideCallbacks(NamedTuple):
    consolidate: Action
    seek_to: Callable[[int], None]
    # Takes the cursor at which the turn starts, its evaluation, and a function that repeats that.
    show_why: Callable[[int, TurnEvaluation, Callable[[], Task[TurnEvaluation]]], None]
    on_help_used: Action
    make_dead_end_buttons: Callable[[], tuple[Button, ...]]


class _Turn(NamedTuple):
    """A set of `discards` from `position`, which is at the cursor `start`."""

    start: int
    position: Position
    discards: frozenset[Move]

    def with_moves(self, moves: Iterable[Move]) -> _Turn:
        """Return this turn with the discards among `moves` added, each in one card order."""
        discards = (Move(tuple(sorted(move.cards))) for move in moves if move != DEAL)
        return self._replace(discards=self.discards.union(discards))


class GuidedPlay:
    """Evaluates turns while the player chooses, and never delays a move.

    If the player consolidates before the evaluation is ready, a blunder is reported afterwards.
    """

    def __init__(self, table: Table, services: Services, callbacks: GuideCallbacks) -> None:
        self._table, self._messages, self._callbacks = table, services.messages, callbacks
        self._jobs = JobGroup(services.scheduler)  # Not canceled by a move.
        self._services, self._report_time = services, 0.0
        self._evaluations: dict[_Turn, TurnEvaluation] = {}
        self._unchecked_turns: list[_Turn] = []  # Consolidated before they were evaluated.
        self._reported_turns: set[_Turn] = set()
        self._blunder: tuple[_Turn, Position] | None = None  # With the position that shows it.
        self._retried_turn: _Turn | None = None  # Its message stays until the next consolidation.
        self._loss: tuple[_Turn, Hint] | None = None

    def cancel_all_jobs(self) -> None:
        self._jobs.cancel_all()

    def on_position_changed(self) -> None:
        if self._blunder and self._blunder[1] is not self._table.position:
            self._blunder = None
        if self._retried_turn and self._retried_turn.position != self._get_current_turn().position:
            self._retried_turn = None
        if self._loss and not self._is_in_history(self._loss[0]):
            self._loss = None
        self._unchecked_turns = [turn for turn in self._unchecked_turns if self._was_played(turn)]
        self._highlight_cards()
        self._submit_next_task()

    def apply_language(self) -> None:
        """Compute the text that is shown again, and discard the other evaluations."""
        shown_turns = filter(None, (self._blunder and self._blunder[0], self._retried_turn))
        self._evaluations = {turn: self._evaluations[turn] for turn in shown_turns}

        def recompute_text() -> Task[None]:
            for turn in [*self._evaluations]:
                self._evaluations[turn] = yield from self._evaluate_turn(turn)
            if loss := self._loss:
                hint = yield from analysis.find_hint(self._table.game, loss[0].position)
                if self._loss is loss:
                    self._loss = loss[0], hint

        self._jobs.submit_task("language", recompute_text(), lambda _: self._submit_next_task())

    def intercept_move(self, move: Move) -> bool:
        """Return whether to withhold `move`, as the first attempt to consolidate a blunder."""
        self._record_help()
        if move != DEAL:
            return False
        if (turn := self._get_current_turn()) in self._evaluations:
            return self._report_blunder(turn)
        self._unchecked_turns.append(turn)
        return False

    def get_prompt_focus_key(self) -> str:
        """A blunder that is reported late takes no focus, since the player may be picking cards."""
        return _RETRY_KEY if self._blunder and not self._was_played(self._blunder[0]) else ""

    def get_shortcuts(self) -> dict[str, Action]:
        if not self._blunder:
            return {}
        shortcuts: dict[str, Action] = {"Y": partial(self._show_why, self._blunder[0])}
        if self._services.now < self._report_time + _DOUBLE_PRESS_INTERVAL:
            shortcuts["Space"] = lambda: None
        return shortcuts

    def get_message(self) -> Message | None:
        if self._blunder:
            return self._make_blunder_message(self._blunder[0])
        if turn := self._retried_turn:
            return Message(
                pgettext("button", "Try again"), self._get_reason(turn).text, accent=theme.SKY
            )
        if self._loss:
            buttons = self._callbacks.make_dead_end_buttons()
            return Message(gettext("This can't be won"), self._loss[1].reason, buttons, theme.CORAL)
        return None

    def _get_current_turn(self) -> _Turn:
        session = self._table.session
        start = find_turn_start(session)
        turn = _Turn(start, session.positions[start], frozenset())
        return turn.with_moves(session.played_moves[start:])

    def _is_in_history(self, turn: _Turn) -> bool:
        """Return whether the game up to its cursor passes through the start of `turn`."""
        session = self._table.session
        return turn.start <= session.cursor and session.positions[turn.start] == turn.position

    def _was_played(self, turn: _Turn) -> bool:
        """Return whether the game up to its cursor includes `turn` and its consolidation."""
        moves = self._table.session.played_moves[turn.start :][: len(turn.discards) + 1]
        played_turn = turn._replace(discards=frozenset()).with_moves(moves)
        return self._is_in_history(turn) and DEAL in moves and played_turn == turn

    # Speculative evaluation

    def _iter_turns_by_urgency(self) -> Iterator[_Turn]:
        """Yield the unchecked turns, the current one, and its likeliest completion."""
        yield from self._unchecked_turns
        turn, table = self._get_current_turn(), self._table
        if DEAL in table.legal_moves.moves:
            yield turn
        yield turn.with_moves(make_greedy_turn(table.game, table.position))

    def _submit_next_task(self) -> None:
        if "guide" in self._jobs or self._table.outcome is not Outcome.PLAYING:
            return
        game = self._table.game
        for turn in self._iter_turns_by_urgency():
            if not (evaluation := self._evaluations.get(turn)):
                task = self._evaluate_turn(turn)
                self._jobs.submit_task("guide", task, partial(self._store_evaluation, turn))
                return
            if not (evaluation.probability_before or self._loss):
                hint_task = analysis.find_hint(game, turn.position)
                self._jobs.submit_task("guide", hint_task, partial(self._report_loss, turn))
                return

    def _evaluate_turn(self, turn: _Turn) -> Task[TurnEvaluation]:
        return analysis.evaluate_turn(self._table.game, turn.position, [*turn.discards, DEAL])

    def _store_evaluation(self, turn: _Turn, evaluation: TurnEvaluation) -> None:
        self._evaluations[turn] = evaluation
        if turn in self._unchecked_turns:
            self._unchecked_turns.remove(turn)
            self._report_blunder(turn)
        self._submit_next_task()

    # Messages

    def _record_help(self) -> None:
        if not self._table.session.stats.solves:
            self._table.session.record_solve()
            self._callbacks.on_help_used()

    def _report_blunder(self, turn: _Turn) -> bool:
        """Show `turn` if it is a blunder that was not shown before. Return whether it was."""
        if (
            self._evaluations[turn].quality is not MoveQuality.BLUNDER
            or turn in self._reported_turns
        ):
            return False
        self._reported_turns.add(turn)
        self._blunder, self._report_time = (turn, self._table.position), self._services.now
        self._messages.clear_notice()
        self._messages.queue_sound("refuse")
        self._announce_message()
        return True

    def _report_loss(self, turn: _Turn, hint: Hint) -> None:
        if self._is_in_history(turn):
            self._loss = turn, hint
            self._record_help()
            self._announce_message()
        self._submit_next_task()

    def _announce_message(self) -> None:
        self._highlight_cards()
        if message := self.get_message():
            self._messages.announce_text(message.title, message.body)

    def _get_reason(self, turn: _Turn) -> Reason:
        reason = self._evaluations[turn].reason
        assert reason  # Every blunder has one.
        return reason

    def _make_blunder_message(self, turn: _Turn) -> Message:
        is_late = self._was_played(turn)
        buttons = (
            Button(
                _RETRY_KEY,
                pgettext("button", "Try again"),
                partial(self._retry_turn, turn),
                style=ButtonStyle.PRIMARY,
            ),
            Button(
                "go on",
                # Translators: Continues in spite of a warning.
                pgettext("button", "Go on"),
                self._dismiss_blunder if is_late else self._callbacks.consolidate,
            ),
            Button(
                "why", pgettext("button", "Show why"), partial(self._show_why, turn), tooltip="Y"
            ),
        )
        # Translators: A blunder is a very bad turn, as in chess.
        title = gettext("That was a blunder") if is_late else gettext("Before you go on")
        return Message(title, self._get_reason(turn).text, buttons, theme.CORAL)

    def _highlight_cards(self) -> None:
        table = self._table
        if self._blunder:
            table.set_highlights(Highlights(cards=self._get_reason(self._blunder[0]).cards))
        elif turn := self._retried_turn:
            played, better = (
                tuple(move for move in moves if move in table.legal_moves.moves)
                for moves in (self._evaluations[turn].played, self._evaluations[turn].better)
            )
            table.set_highlights(
                Highlights.from_turns(played, better, self._get_reason(turn).cards)
            )
        elif self._loss:
            table.set_highlights(Highlights(cards=self._loss[1].cards))

    def _show_why(self, turn: _Turn) -> None:
        self._callbacks.show_why(
            turn.start, self._evaluations[turn], partial(self._evaluate_turn, turn)
        )

    def _retry_turn(self, turn: _Turn) -> None:
        self._retried_turn = turn
        self._callbacks.seek_to(turn.start)
        self._announce_message()

    def _dismiss_blunder(self) -> None:
        self._blunder = None
        self._table.set_highlights(Highlights())
        self._announce_message()
