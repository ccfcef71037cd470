"""Shows the aim and the hinted first move of a game that the player has never played."""

from functools import partial

from montecarlo import analysis
from montecarlo.analysis import PreparedHint
from montecarlo.engine.game import Game, Outcome
from montecarlo.engine.position import DEAL
from montecarlo.games import DEFAULT_GAME, get_variants
from montecarlo.i18n import pgettext
from montecarlo.storage import statistics
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit.controls import Button, Message
from montecarlo.ui.toolkit.keys import format_shortcut

_JOB_NAME = "introduction"


class Introduction:
    """`message` is None unless the introduction is shown. It never counts as help."""

    def __init__(self, table: Table, services: Services, jobs: JobGroup) -> None:
        self._table, self._services, self._jobs = table, services, jobs
        self._prepared_hint: PreparedHint | None = None  # For the opening position.
        self.message: Message | None = None
        self._highlights = Highlights()

    def refresh_display(self) -> None:
        """Show or hide the introduction, to match the settings and the games played."""
        self._hide_message()
        if not self._is_due():
            return
        from montecarlo.ui.modes.first_move import explain_first_move
        from montecarlo.ui.modes.introduction_text import find_introduction_text

        game = self._table.game
        text = find_introduction_text(game)
        if not text or any(
            self._is_known(variant)
            for variant in get_variants(game.id)
            if find_introduction_text(variant) == text
        ):
            return
        if not self._prepared_hint:  # The aim stands alone until the task completes.
            task = analysis.prepare_hint(game, self._table.position)
            self._jobs.submit_task(_JOB_NAME, task, self._show_hint)
        move = self._prepared_hint.hint.move if self._prepared_hint else None
        explanation = (
            "" if move is None else explain_first_move(self._table.legal_moves, text, move)
        )
        has_arrow = explanation and not (game.is_self_playing and move == DEAL)
        button = Button(
            "dismiss the introduction",
            pgettext("button", "Got it"),
            self.dismiss_message,
            tooltip=format_shortcut("Esc"),
        )
        self.message = Message(str(text.aim), explanation, (button,))
        self._highlights = Highlights(example_move=move if has_arrow else None)
        self.restore_arrow()

    def restore_arrow(self) -> None:
        """Show the first move, unless the table has other highlights."""
        if self.message and self._table.highlights == Highlights():
            self._table.set_highlights(self._highlights)

    def dismiss_message(self) -> None:
        """End the introduction for good, if it is shown."""
        if self.message:
            self._hide_message()
            self._services.store.write(statistics.make_introduced_write(self._table.game.id))

    def _show_hint(self, prepared_hint: PreparedHint) -> None:
        self._prepared_hint = prepared_hint
        self.refresh_display()

    def _hide_message(self) -> None:
        self._jobs.cancel_job(_JOB_NAME)
        if self.message and self._table.highlights == self._highlights:
            self._table.set_highlights(Highlights())
        self.message = None

    def _is_due(self) -> bool:
        session, settings = self._table.session, self._services.settings
        return (
            settings.introductions
            and not (session.moves or session.deal.start)
            and session.outcome is Outcome.PLAYING
            and not self._is_known(session.game)
        )

    def _is_known(self, game: Game) -> bool:
        """Return whether `game` needs no introduction. It needs none while the store is opening."""
        if game == DEFAULT_GAME and self._services.settings.tips:
            return True
        query = partial(statistics.is_game_known, game_id=game.id)
        return self._services.store.read(query) is not False
