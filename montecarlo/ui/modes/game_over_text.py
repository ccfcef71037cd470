"""The text of the game-over panel."""

from montecarlo.engine.game import Outcome
from montecarlo.i18n import (
    LazyText,
    format_number,
    gettext,
    join_sentences,
    lazy_gettext,
    lazy_ngettext,
    ngettext,
)
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.statistics import Summary
from montecarlo.ui.table import formatting


def find_achievement(
    attempt: Attempt, summary: Summary, daily_streak: int, *, show_time: bool, show_points: bool
) -> LazyText | None:
    """Return a sentence about a record or streak that the win `attempt` set, or None.

    `summary` must already include that win.
    """
    seconds, points = attempt.session.stats.seconds, attempt.session.points
    if summary.won == 1:
        return lazy_gettext("That is your first win at this game.")
    if show_time and summary.best_seconds == seconds and not attempt.session.game.is_self_playing:
        return lazy_gettext("That is your best time.")
    if show_points and points is not None and summary.best_points == points:
        return lazy_gettext("You have never had more points.")
    if summary.streak == summary.best_streak > 1:
        return lazy_ngettext(
            "That is {count} win in a row: your best streak.",
            "That is {count} wins in a row: your best streak.",
            summary.streak,
        )
    if attempt.daily and daily_streak > 1:
        return lazy_ngettext(
            "You have won the daily deal {count} day in a row.",
            "You have won the daily deal {count} days in a row.",
            daily_streak,
        )
    if summary.streak > 1:
        return lazy_ngettext(
            "That is {count} win in a row.", "That is {count} wins in a row.", summary.streak
        )
    return None


def format_result(attempt: Attempt, *, show_time: bool, show_points: bool) -> tuple[str, str]:
    """Return (title, body) for the finished `attempt`."""
    session, game = attempt.session, attempt.session.game
    is_unaided = attempt.is_unaided and not game.is_self_playing
    has_time = show_time and not attempt.has_inherited_moves
    time = formatting.format_duration(session.stats.seconds) if has_time else ""
    count, score = session.cursor, formatting.format_score(game, session.score)
    if session.outcome is Outcome.LOST:
        title, body = gettext("No moves left"), _format_score(score, count, time, is_unaided=False)
    elif attempt.is_coached:
        title = gettext("The coach won")
        body = join_sentences(
            _format_move_count(count, time, is_unaided=False),
            # Translators: The win is left out of the statistics.
            gettext("It does not count, since the coach moved."),
        )
    elif session.score != game.max_score and not game.can_undo:
        title, body = gettext("You won"), _format_score(score, count, time, is_unaided=is_unaided)
    else:
        title, body = gettext("You won"), _format_move_count(count, time, is_unaided=is_unaided)
    if show_points and session.points is not None:
        points_text = gettext("Points: {number}.", number=format_number(session.points))
        return title, join_sentences(body, points_text)
    return title, body


def _format_move_count(count: int, time: str, *, is_unaided: bool) -> str:
    """Return a sentence with `count` moves and, unless it is empty, `time`."""
    if time and is_unaided:
        # Translators: {time} is such as 3:25. Unaided: without any help.
        return ngettext(
            "{count} move in {time}, unaided.",
            "{count} moves in {time}, unaided.",
            count,
            time=time,
        )
    if time:
        # Translators: {time} is such as 3:25.
        return ngettext("{count} move in {time}.", "{count} moves in {time}.", count, time=time)
    if is_unaided:
        # Translators: Unaided: without any help.
        return ngettext("{count} move, unaided.", "{count} moves, unaided.", count)
    return ngettext("{count} move.", "{count} moves.", count)


def _format_score(score: str, count: int, time: str, *, is_unaided: bool) -> str:
    """Return a sentence with `score`, `count` moves and, unless it is empty, `time`."""
    if time and is_unaided:
        # Translators: {score} is such as "Cleared 40 of 52", and {time} such as 3:25.
        return ngettext(
            "{score}, after {count} move in {time}, unaided.",
            "{score}, after {count} moves in {time}, unaided.",
            count,
            score=score,
            time=time,
        )
    if time:
        # Translators: {score} is such as "Cleared 40 of 52", and {time} such as 3:25.
        return ngettext(
            "{score}, after {count} move in {time}.",
            "{score}, after {count} moves in {time}.",
            count,
            score=score,
            time=time,
        )
    if is_unaided:
        # Translators: {score} is such as "Cleared 40 of 52". Unaided: without any help.
        return ngettext(
            "{score}, after {count} move, unaided.",
            "{score}, after {count} moves, unaided.",
            count,
            score=score,
        )
    # Translators: {score} is such as "Cleared 40 of 52".
    return ngettext(
        "{score}, after {count} move.", "{score}, after {count} moves.", count, score=score
    )
