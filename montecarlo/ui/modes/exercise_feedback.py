"""The feedback on a turn of an exercise, and on a request for help."""

from collections.abc import Sequence
from itertools import takewhile

from montecarlo.analysis import format_percent
from montecarlo.engine.position import DEAL, Move
from montecarlo.i18n import gettext, join_sentences, pgettext
from montecarlo.training import Exercise, HelpStep, MoveGrade, Trap, describe_broken_rule
from montecarlo.ui.table.diagrams import Diagram, make_next_round_diagram
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Message


def make_help_message(steps: Sequence[HelpStep], request_count: int) -> Message:
    """Return the step for the request `request_count`, counted from 1. The last step repeats."""
    number = min(request_count, len(steps))
    # Translators: Help with an exercise comes in steps, each more specific than the last.
    title = gettext("Help, {number} of {total}", number=number, total=len(steps))
    return Message(
        title if len(steps) > 1 else pgettext("exercise", "Help"),
        steps[number - 1].text,
        accent=theme.SKY,
    )


def make_success_message(exercise: Exercise, grade: MoveGrade, trap: Trap | None) -> Message:
    ending = gettext("From here, taking every pair clears the table.") if grade.line else ""
    sentences = [str(exercise.success_text), ending]
    if trap and exercise.number:
        sentences = [ending, trap.format_text(was_played=False)]
    elif trap and exercise.played_moves:
        # Translators: "It" is the chance of winning. The old turn is from the player's own game.
        old_turn_text = gettext(
            "Your old turn cut it from {high} to {low}.",
            high=format_percent(trap.turn.probability_before),
            low=format_percent(trap.turn.probability_after),
        )
        sentences[1:1] = [old_turn_text, _describe_broken_rule(exercise, trap)]
    # Translators: The heading when an exercise or a puzzle has just been solved.
    return Message(pgettext("exercise", "Solved"), join_sentences(*sentences))


def make_failure_message(wrong_turn: Trap, *, allows_retry: bool) -> Message:
    """Explain `wrong_turn`, without the answer if `allows_retry`."""
    text = wrong_turn.format_text(was_played=True) if allows_retry else wrong_turn.grade.text
    # Translators: The heading after a wrong turn in an exercise.
    return Message(gettext("Not that way"), text, accent=theme.CORAL)


def make_retry_message(grade: MoveGrade) -> Message:
    # Translators: The player's wrong turn has been undone.
    return Message(gettext("Taken back: try again"), grade.text, accent=theme.CORAL)


def make_trap_message(exercise: Exercise, trap: Trap) -> Message:
    text = trap.format_text(was_played=bool(exercise.played_moves))
    body = join_sentences(text, _describe_broken_rule(exercise, trap))
    return Message(gettext("What goes wrong"), body, accent=theme.CORAL)


def make_comparison(
    exercise: Exercise, trap: Trap, solution: Sequence[Move] | None, *, is_over: bool
) -> dict[str, Diagram]:
    """Return the grids that a wrong turn and the better one leave, by caption.

    `solution` is None unless the exercise is solved. Until it is over, there is only the turn of
    the player's own game, if any.
    """
    (session, grade), turn = trap, trap.turn
    # Translators: Diagrams' captions. The old turn is from the player's own game. Space is tight.
    old_caption, greedy_caption = gettext("After your old turn"), gettext("Every pair taken")
    played_caption = old_caption if exercise.played_moves else greedy_caption
    # Translators: A diagram's caption. Space is tight.
    better_caption = gettext("The better way")
    choices = {played_caption: turn.played, better_caption: turn.better}
    if not is_over:
        choices = {played_caption: turn.played} if exercise.played_moves else {}
    elif solution is None:
        choices = {gettext("Your choice"): turn.played, better_caption: turn.better}
    elif grade.turn_start == exercise.start_cursor:
        discards = tuple(takewhile(lambda move: move != DEAL, solution))
        choices = {played_caption: turn.played, gettext("Your solution"): discards}
    position, cards = session.positions[grade.turn_start], grade.cards * is_over
    return {
        caption: make_next_round_diagram(exercise.game, position, discards, cards)
        for caption, discards in choices.items()
    }


def _describe_broken_rule(exercise: Exercise, trap: Trap) -> str:
    """Return the sentence that justifies the lesson button of a player's own mistake, or ""."""
    if not exercise.played_moves:
        return ""
    position = trap.session.positions[trap.grade.turn_start]
    return describe_broken_rule(exercise.game, position, trap.turn)
