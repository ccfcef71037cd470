"""Opens today's deal, and formats its result without revealing the deal."""

from datetime import date
from functools import partial

from montecarlo import analysis
from montecarlo.engine.game import Game
from montecarlo.i18n import format_list, gettext, join_sentences, ngettext, pgettext
from montecarlo.storage.attempts import Attempt, Ending, SaveSlot
from montecarlo.storage.statistics import Result
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.progress import DailyStatus, Progress
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import Sharing
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Message


class DailyDeal:
    def __init__(
        self, progress: Progress, games: GameManager, sharing: Sharing, services: Services
    ) -> None:
        self._progress, self._games, self._sharing = progress, games, sharing
        self._messages, self._jobs = services.messages, JobGroup(services.scheduler)

    def is_won(self, game: Game) -> bool:
        result = self._progress.get_daily_status(game).result
        return bool(result and result.ending is Ending.WON)

    def format_status(self, game: Game) -> str:
        status = self._progress.get_daily_status(game)
        if not status.result:
            text = gettext("Today's deal: not yet played.")
        elif self.is_won(game):
            text = gettext("Today's deal: won.")
        else:
            text = gettext("Today's deal: not won.")
        # Translators: The number of days in a row on which the daily deal was won.
        streak = ngettext("Streak: {count} day.", "Streak: {count} days.", status.streak)
        return join_sentences(text, streak) if status.streak else text

    def is_todays_result(self, attempt: Attempt) -> bool:
        """Return whether the result that `copy_result` copies is that of `attempt`."""
        result = self._progress.get_daily_status(attempt.session.game).result
        return bool(result and result.attempt_id == attempt.id)

    def is_in_progress(self, game: Game) -> bool:
        return bool(self._games.get_unfinished_attempt(SaveSlot(game.id, date.today())))

    def format_result(self, game: Game) -> str:
        """Return one line about today's result, or "" if there is none."""
        lines = _format_result_lines(game, self._progress.get_daily_status(game))
        return lines[1] if lines else ""

    def open_deal(self, game: Game) -> None:
        self._games.open_daily_game(game, date.today())

    def make_copy_button(self, game: Game) -> Button:
        tip = gettext("Three lines to share, which give nothing of the deal away")
        return Button(
            "copy result",
            pgettext("button", "Copy result"),
            partial(self.copy_result, game),
            "copy",
            tip,
            ButtonStyle.PLAIN,
        )

    def copy_result(self, game: Game) -> None:
        """Evaluate today's result if necessary, then copy its summary to the clipboard."""

        def copy_summary(_: None) -> None:
            self._progress.invalidate_cache()
            lines = _format_result_lines(game, self._progress.get_daily_status(game))
            self._sharing.copy_text("\n".join(lines), gettext("Your result is on the clipboard."))

        if result := self._progress.get_daily_status(game).result:
            self._messages.show_notice(Message(body=gettext("Working out your accuracy…")), None)
            self._jobs.submit_task("copy", self._progress.evaluate_result(result), copy_summary)


def _format_result_lines(game: Game, status: DailyStatus) -> list[str]:
    """Return the heading, the result and the help used; empty if there is no result."""
    result = status.result
    if not result or not result.daily:
        return []
    if result.ending is Ending.WON:
        result_parts = [pgettext("result", "Won")]
    else:
        result_parts = [pgettext("result", "Lost"), formatting.format_score(game, result.score)]
    if status.attempt_number > 1:
        # Translators: A noun: the second, third or later attempt at the deal.
        result_parts.append(gettext("try {number}", number=status.attempt_number))
    if result.seconds is not None:
        result_parts.append(formatting.format_duration(result.seconds))
    if result.accuracy is not None:
        accuracy = analysis.format_percent(result.accuracy)
        result_parts.append(gettext("accuracy {percentage}", percentage=accuracy))
    help_parts = [_format_help_used(result)]
    if status.streak > 1:
        help_parts.append(ngettext("{count} day in a row", "{count} days in a row", status.streak))
    heading = f"{game.title} · {formatting.format_deal_name(None, result.daily)}"
    return [heading, " · ".join(result_parts), " · ".join(help_parts)]


def _format_help_used(result: Result) -> str:
    if result.unaided:
        # Translators: The game was played without hints, undos or other advice.
        return gettext("No help")
    parts = []
    if result.hints:
        parts.append(ngettext("{count} hint", "{count} hints", result.hints))
    if result.undos:
        parts.append(ngettext("{count} undo", "{count} undos", result.undos))
    if result.solves:
        # Translators: The last item of a list of the help used, after hints and undos.
        parts.append(gettext("other advice"))
    if not parts:
        # Translators: In a shared result. The subject is the player, of any gender.
        return gettext("Had seen the deal before")
    # Translators: The help that was used, as in "Help: 2 hints and 1 undo".
    return gettext("Help: {items}", items=format_list(parts))
