"""A review with full information: finds the last winnable position and a win from it."""

from functools import partial

from montecarlo import analysis
from montecarlo.analysis import LossAnalysis, Solvability, Task
from montecarlo.engine.position import SHUFFLE
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, pgettext
from montecarlo.storage.attempts import Attempt
from montecarlo.ui.modes.read_only import CLOSE_KEY, ReadOnlyMode
from montecarlo.ui.modes.solution_playback import SolutionPlaybackMode
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.long_search import LongSearch, make_search_longer_button
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Message

RETRY_KEY = "retry"
# Translators: The heading of an analysis that knows the hidden cards.
_TITLE = lazy_gettext("In hindsight")


class SolverReviewMode(ReadOnlyMode):
    def __init__(
        self, attempt: Attempt, services: Services, games: GameManager, mode_stack: ModeStack
    ) -> None:
        session = attempt.session
        super().__init__(
            session, session.played_moves, attempt.daily, services, mode_stack.pop_mode
        )
        self._attempt, self._games, self._mode_stack = attempt, games, mode_stack
        self.loss_analysis: LossAnalysis | None = None
        self._long_analysis = LongSearch(session.game, services)  # Outlives a change of position.
        self._has_searched_longer = False
        # A shuffle can make a lost game winnable, so analyze only from the last shuffle.
        self._start_index = max(
            (
                move_number
                for move_number, move in enumerate(session.played_moves, 1)
                if move == SHUFFLE
            ),
            default=0,
        )

    def on_enter(self) -> None:
        super().on_enter()
        self._start_analysis()

    def on_leave(self) -> None:
        super().on_leave()
        self._long_analysis.cancel()

    def get_transient_message(self) -> Message | None:
        return super().get_transient_message() or self._long_analysis.get_message()

    def restart_game(self) -> None:
        self._games.restart_attempt(self._attempt)

    def retry_from_cursor(self) -> None:
        """Start a new attempt from the displayed position."""
        session = self.table.session
        self._games.start_attempt(
            self._attempt.make_next_attempt(replay_moves(session, session.played_moves))
        )

    def format_conclusion(self) -> str:
        loss_analysis, session = self.loss_analysis, self.table.session
        if not loss_analysis:
            return gettext("Thinking…")
        if (last_winnable := loss_analysis.last_winnable_index) is None:
            if loss_analysis.solvability is Solvability.UNWINNABLE:
                return gettext("No play could have won this deal, even with nothing hidden.")
            return gettext("The search found no win in this deal, and could not rule one out.")
        if last_winnable == len(session.moves):
            return gettext("The game can still be won from where you left it.")
        position = session.positions[last_winnable]
        played_step, better_step = (
            analysis.describe_step(session.game, position, (move,))
            for move in (session.moves[last_winnable], loss_analysis.line[0])
        )
        if loss_analysis.losing_move_index is None:
            return played_step.played
        if loss_analysis.is_unlucky:
            return join_sentences(played_step.played, gettext("The hint would have done the same."))
        purpose = analysis.explain_first_move(session.game, position, loss_analysis.line)
        return join_sentences(played_step.played, better_step.better, purpose)

    def make_show_win_buttons(self) -> tuple[Button, ...]:
        """Return the buttons that show the win and that search longer, where each applies."""
        buttons = []
        if self.loss_analysis and self.loss_analysis.line:
            label = pgettext("button", "Show a win")
            buttons.append(Button("show a win", label, self._show_solution, "watch"))
        if self._is_undecided and not self._has_searched_longer:
            buttons.append(make_search_longer_button(self._search_longer))
        return tuple(buttons)

    @property
    def _is_undecided(self) -> bool:
        """Whether the analysis reached its node limit before it found the losing move."""
        if not (result := self.loss_analysis) or result.solvability is Solvability.UNWINNABLE:
            return False
        is_still_winnable = result.last_winnable_index == len(self.table.session.moves)
        return result.losing_move_index is None and not is_still_winnable

    def _start_analysis(self) -> None:
        if not self.loss_analysis:
            task = self._analyze_loss(self._start_index)
            self.jobs.submit_task("loss analysis", task, self._on_loss_analysis)

    def _search_longer(self) -> None:
        """Analyze again with the long node limit, from the last position known to be winnable."""
        previous = self.loss_analysis
        assert previous

        def on_result(result: LossAnalysis) -> None:
            self._has_searched_longer = True
            is_undecided = result.solvability is Solvability.UNKNOWN
            self._on_loss_analysis(previous if is_undecided else result)

        start_index = previous.last_winnable_index or self._start_index
        self._long_analysis.start(partial(self._analyze_loss, start_index), on_result)

    def _analyze_loss(self, start_index: int, node_limit: int | None = None) -> Task[LossAnalysis]:
        """Analyze the positions from `start_index`, and return indexes into the whole game."""
        result = yield from analysis.analyze_loss(
            self._game, self.table.session.positions[start_index:], node_limit
        )
        losing_move, last_winnable = (
            None if index is None else index + start_index for index in result[1:3]
        )
        return result._replace(losing_move_index=losing_move, last_winnable_index=last_winnable)

    def _on_loss_analysis(self, loss_analysis: LossAnalysis) -> None:
        self.loss_analysis = loss_analysis
        if loss_analysis.last_winnable_index is not None:
            self.seek_to(loss_analysis.last_winnable_index)
        else:
            self._highlight_next_move()
        self.default_focus_key = (
            CLOSE_KEY if loss_analysis.last_winnable_index is None else RETRY_KEY
        )

    def _get_mode_message(self) -> Message:
        buttons = (*self.make_show_win_buttons(), self.make_close_button())
        last_winnable = self.loss_analysis.last_winnable_index if self.loss_analysis else None
        if last_winnable is not None:
            retry = self.retry_from_cursor if self.cursor <= last_winnable else None
            label = pgettext("button", "Try again from here")
            if len(buttons) > 2:  # To fit the bar.
                label = pgettext("button", "Try again")
            buttons = (Button(RETRY_KEY, label, retry, "undo", style=ButtonStyle.PRIMARY), *buttons)
        return Message(*self._describe_position(), buttons, theme.SKY)

    def _describe_position(self) -> tuple[str, str]:
        """Return (title, body) for the displayed position."""
        loss_analysis, cursor = self.loss_analysis, self.cursor
        last_winnable = loss_analysis.last_winnable_index if loss_analysis else None
        if not loss_analysis or last_winnable is None or cursor == last_winnable:
            return self._describe_conclusion()
        if cursor < self._start_index:
            body = gettext("This was before your last shuffle.")
        elif cursor < last_winnable:
            body = gettext("Before move {number}, the game could still be won.", number=cursor + 1)
        elif loss_analysis.losing_move_index is None:
            body = gettext("After move {number}, no win is known.", number=cursor)
        else:
            # Translators: Both values are the numbers of moves.
            body = gettext(
                "After move {number}, the game was already lost. Move {losing_number} decided it.",
                number=cursor,
                losing_number=last_winnable + 1,
            )
        return str(_TITLE), body

    def _describe_conclusion(self) -> tuple[str, str]:
        """Return (title, body) for the last winnable position, or for a game that has none."""
        title, sentences = str(_TITLE), [self.format_conclusion()]
        if self._is_undecided:
            # Translators: The search could not decide whether the deal can be won.
            title = gettext("Too hard to tell")
            if self._has_searched_longer:
                sentences.append(gettext("Even the longer search could not decide."))
        if not (result := self.loss_analysis) or result.last_winnable_index is None:
            return title, join_sentences(*sentences)
        if has_unseen_cards := bool(self.table.position.get_unseen_cards()):
            sentences.append(
                # Translators: "This" is the analysis.
                gettext("This uses the hidden tiles.")
                if self._game.has_tiles
                # Translators: "This" is the analysis.
                else gettext("This uses the hidden cards.")
            )
        number = result.last_winnable_index + 1
        if self._is_undecided:
            title = gettext("Lost at move {number}?", number=number)
        elif result.losing_move_index is not None:
            title = (
                gettext("Move {number} was unlucky", number=number)
                if result.is_unlucky and has_unseen_cards
                # Translators: "Move" is a noun.
                else gettext("Move {number} lost the game", number=number)
            )
        return title, join_sentences(*sentences)

    def _highlight_next_move(self) -> None:
        if not (loss_analysis := self.loss_analysis):
            return
        self._messages.announce_text(*self._describe_position())
        if loss_analysis.last_winnable_index == self.cursor and self.can_step:
            table = self.table
            played, better = table.session.moves[self.cursor], loss_analysis.line[0]
            table.set_highlights(Highlights(better, played))
            # Unlike the text, this names the piles, as the arrows show them.
            describe_move = partial(formatting.describe_move, table.game, table.position)
            self._messages.announce_text(
                # Translators: Spoken. {move} describes the move that the player made.
                gettext("Your move: {move}.", move=describe_move(played)),
                # Translators: Spoken. {move} describes a move.
                gettext("A winning move: {move}.", move=describe_move(better)),
            )

    def _navigate_back(self) -> None:
        if self._long_analysis.is_running:
            self._long_analysis.cancel()
        else:
            super()._navigate_back()

    def _show_solution(self) -> None:
        assert self.loss_analysis
        start, line = self.loss_analysis.last_winnable_index or 0, self.loss_analysis.line
        on_close = self._mode_stack.pop_mode
        self._mode_stack.push_mode(
            SolutionPlaybackMode(
                self.table.session, start, line, self._daily_date, self._services, on_close
            )
        )
