"""Steps through what follows a mistaken turn, beside what follows the better one."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from enum import StrEnum, auto

from montecarlo.analysis import Line, Task, TurnEvaluation, describe_step
from montecarlo.engine.card_text import format_moves
from montecarlo.engine.game import Game, apply_moves
from montecarlo.engine.position import Move, Position
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext, pgettext
from montecarlo.training import PlayedLine, play_line
from montecarlo.ui.modes.read_only import ReadOnlyMode
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.diagrams import Diagram, make_diagram
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.regions import REVIEW_PANEL_WIDTH
from montecarlo.ui.toolkit.controls import Action, Message


class Side(StrEnum):
    PLAYED = auto()
    BETTER = auto()


def get_side_labels() -> dict[Side, str]:
    return {
        # Translators: The moves that the player made. Space is tight.
        Side.PLAYED: gettext("Your way"),
        # Translators: The moves that would have been better. Space is tight.
        Side.BETTER: gettext("Better way"),
    }


class ComparisonMode(ReadOnlyMode):
    """Both lines advance one turn for each step. The table shows the line of `side`."""

    allows_hints = False
    side_panel_width = REVIEW_PANEL_WIDTH
    _initial_side = Side.PLAYED

    def __init__(
        self,
        session: Session,
        start: int,
        turn: TurnEvaluation,
        reevaluate_turn: Callable[[], Task[TurnEvaluation]],
        services: Services,
        on_close: Action,
    ) -> None:
        """`turn` has a reason, and starts at the cursor `start` of `session`.

        `reevaluate_turn` computes `turn` again, for its text in a new language.
        """
        assert turn.reason
        self.reason, self.side, self.step_index = turn.reason, self._initial_side, 0
        self._start, self._reevaluate_turn = start, reevaluate_turn
        self._turns = {Side.PLAYED: turn.played_line, Side.BETTER: turn.better_line}
        self._lines = {side: self._play_line(session, start, self._turns[side]) for side in Side}
        self.step_count = max(len(line.cursors) for line in self._lines.values()) - 1
        super().__init__(session, session.moves[:start], None, services, on_close)
        self.default_focus_key = "step"
        self._load_side(self.side)

    @property
    def subtitle(self) -> str:
        return pgettext("button", "Show why")

    def on_enter(self) -> None:
        self._messages.announce_text(self.reason.text)
        super().on_enter()

    def apply_language(self) -> None:
        def set_reason(turn: TurnEvaluation) -> None:
            self.reason = turn.reason or self.reason

        super().apply_language()
        self.jobs.submit_task("reason", self._reevaluate_turn(), set_reason)

    def show_side(self, side: Side) -> None:
        self.jobs.cancel_job("consolidation")
        self._load_side(side)
        self._highlight_next_move()

    def seek_to(self, cursor: int) -> None:
        """Show both lines after `cursor` turns."""
        self.step_index = min(max(cursor, 0), self.step_count)
        self.show_side(self.side)

    def redo_move(self) -> None:
        """Animate the next step. Its last move, such as a consolidation, follows the others."""
        self.step_index = min(self.step_index + 1, self.step_count)
        if (cursor := self._get_cursor(self.side)) - self.table.session.cursor > 1:
            self.table.seek_to(cursor - 1, self._services.now)
        self.jobs.call_at(
            "consolidation", self.table.animator.end_time, lambda: self._show_position(cursor)
        )

    @property
    def cursor(self) -> int:
        return self.step_index

    @property
    def can_step(self) -> bool:
        return self.step_index < self.step_count

    def _load_side(self, side: Side) -> None:
        """Swap the table's session. Its `game` keeps the real rules, for commands like New game."""
        self.side, self.table.session = side, self._lines[side].session
        self.table.session.move_cursor(cursor := self._get_cursor(side))
        self.table.seek_to(cursor, self._services.now)

    def _get_cursor(self, side: Side) -> int:
        return self._lines[side].cursors[: self.step_index + 1][-1]

    def _get_mode_message(self) -> Message | None:
        return None

    def _get_next_step(self, side: Side) -> tuple[Move, ...]:
        steps = self._turns[side]
        return steps[self.step_index] if self.step_index < len(steps) else ()

    @staticmethod
    @abstractmethod
    def _play_line(session: Session, start: int, line: Line) -> PlayedLine:
        """Play `line` from the cursor `start` of `session` in a new session, revealing no card."""


class TurnComparisonMode(ComparisonMode):
    """Monte Carlo's comparison, whose steps are turns. New cards are dealt face down."""

    _play_line = staticmethod(play_line)

    def get_diagram(self, side: Side) -> Diagram:
        position = self._lines[side].session.positions[self._get_cursor(side)]
        return make_diagram(self._game, position, self.reason.cards, position.get_unseen_cards())

    def format_cleared_count(self, side: Side) -> str:
        """Return the running total of the line of `side`, or "" unless there are several steps."""
        turns = self._turns[side][: self.step_index]
        cleared_count = sum(len(move.cards) for discards in turns for move in discards)
        if not turns or self.step_count <= 1:
            return ""
        return gettext("Cards cleared: {number}.", number=cleared_count)

    def get_caption(self, side: Side) -> str:
        """Return the next turn of the line of `side`, or how that line ends."""
        diagram, turns = self.get_diagram(side), self._turns[side]
        if self.step_index < len(turns):
            # Translators: {moves} lists pairs of cards.
            return gettext("Take {moves}.", moves=format_moves(turns[self.step_index]))
        if diagram.moves:
            # Translators: Pairs among the face-up cards.
            return gettext("Pairs in view: {number}.", number=len(diagram.moves))
        if diagram.new_piles:
            return gettext("No pair is in view.")
        return gettext("No pair is left.") if diagram.cards else gettext("The table is clear.")

    def _highlight_next_move(self) -> None:
        played, better = map(self._get_next_step, Side)
        shown = better if self.side is Side.BETTER else played
        # Only the first turn of the played line has wrong discards.
        right = shown if self.step_index else better
        self.table.set_highlights(Highlights.from_turns(shown, right, self.reason.cards))
        for side, label in get_side_labels().items():
            self._messages.announce_text(label, self.get_caption(side))


class MoveComparisonMode(ComparisonMode):
    """A step is a move, or a sequence of stock turns. One that reveals a card is only marked."""

    _initial_side = Side.BETTER

    @property
    def stops_at_new_card(self) -> bool:
        return any(len(self._lines[side].cursors) <= len(self._turns[side]) for side in Side)

    def get_step_labels(self, side: Side) -> list[str]:
        return describe_line(self._lines[side].session, self._start, self._turns[side])

    def get_step_index(self, side: Side) -> int:
        """Return the index of the next step of `side`, whose line may be the shorter one."""
        return min(self.step_index, len(self._lines[side].cursors) - 1)

    @staticmethod
    def _play_line(session: Session, start: int, line: Line) -> PlayedLine:
        replay, cursors = replay_moves(session, session.moves[:start]), [start]
        for step in line:
            if _reveals_card(replay.game, replay.position, step):
                break
            for move in step:
                replay.play_legal_move(move)
            cursors.append(replay.cursor)
        return PlayedLine(replay, cursors)

    def _highlight_next_move(self) -> None:
        index = self.get_step_index(self.side)
        for step in self._turns[self.side][index : index + 1]:
            is_wrong = self.side is Side.PLAYED and not index
            self.table.set_highlights(
                Highlights(wrong_move=step[0]) if is_wrong else Highlights(step[0])
            )
            label = self.get_step_labels(self.side)[index]
            self._messages.announce_text(get_side_labels()[self.side], label)


def describe_line(session: Session, start: int, line: Line) -> list[str]:
    """Return a label for each step of `line`, which is played from the cursor `start`."""
    game, position, labels = session.game, session.positions[start], []
    for step in line:
        labels.append(describe_step(game, position, step).label)
        position = apply_moves(game, position, step)
    return labels


def has_playable_step(session: Session, turn: TurnEvaluation) -> bool:
    """Return whether a line of `turn`, the move at the cursor, starts without revealing a card."""
    return not all(
        _reveals_card(session.game, session.position, line[0])
        for line in (turn.played_line, turn.better_line)
    )


def _reveals_card(game: Game, position: Position, step: Sequence[Move]) -> bool:
    return apply_moves(game, position, step).get_unseen_cards() != position.get_unseen_cards()
