"""The text of the review by win probability."""

from montecarlo.analysis import (
    MoveQuality,
    ReviewSummary,
    ReviewUnit,
    TurnEvaluation,
    describe_step,
    format_percent,
    round_percent,
)
from montecarlo.engine.card_text import format_cards, format_moves
from montecarlo.engine.game import Outcome
from montecarlo.engine.session import Session
from montecarlo.i18n import (
    format_number,
    gettext,
    join_sentences,
    lazy_gettext,
    pgettext,
)
from montecarlo.ui.modes.review_words import ReviewWords, get_review_words

_FINAL_HEADINGS = {
    Outcome.WON: lazy_gettext("The end: won"),
    Outcome.LOST: lazy_gettext("The end: lost"),
    # Translators: The last position of an unfinished game.
    Outcome.PLAYING: lazy_gettext("The last table"),
}
_MAX_NAMED_CARDS = 3
_LUCK_THRESHOLD = 0.05


def format_turn_review(
    number: int, turn: TurnEvaluation, luck: float, *, is_forced: bool
) -> tuple[str, str]:
    """Return (heading, body) for `turn`, whose `number` counts from 1."""
    before, after = map(format_percent, (turn.probability_before, turn.probability_after))
    heading = _format_heading(get_review_words(ReviewUnit.TURN), number, turn, is_forced=is_forced)
    if turn.reason:
        return heading, turn.reason.text
    # Translators: {moves} lists pairs of cards.
    sentences = [gettext("You took {moves}.", moves=format_moves(turn.played))]
    if not turn.probability_before:
        sentences.append(gettext("The game was already lost."))
    elif is_forced:
        # Translators: {chance} is the chance of winning, in percent.
        sentences.append(gettext("Your chance was {chance}.", chance=after))
    elif turn.quality is MoveQuality.BEST or before == after:
        # Translators: {chance} is the chance of winning, in percent.
        sentences.append(gettext("That left you a chance of {chance}.", chance=after))
    else:
        sentences.append(
            # Translators: The values are the chance of winning, in percent.
            gettext("You had {before}, and that left {after}.", before=before, after=after)
        )
        sentences.append(
            # Translators: {moves} lists pairs of cards.
            gettext("It was a little better to take just {moves}.", moves=format_moves(turn.better))
            if {*turn.better} < {*turn.played}
            # Translators: {moves} lists pairs of cards.
            else gettext("It was a little better to take {moves}.", moves=format_moves(turn.better))
        )
    return heading, join_sentences(*sentences, _describe_dealt_cards(turn, luck))


def format_move_review(session: Session, turn: TurnEvaluation, luck: float) -> tuple[str, str]:
    """Return (heading, body) for the move at the cursor of `session`, evaluated as `turn`."""
    game, position, number = session.game, session.position, session.cursor + 1
    is_forced = len(session.get_legal_moves()) == 1
    heading = _format_heading(get_review_words(ReviewUnit.MOVE), number, turn, is_forced=is_forced)
    if turn.reason:
        return heading, turn.reason.text
    before, after = map(format_percent, (turn.probability_before, turn.probability_after))
    sentences = [describe_step(game, position, turn.played).played]
    if not turn.probability_before:
        sentences.append(gettext("The game was already lost."))
    elif turn.cost:
        sentences.append(describe_step(game, position, turn.better_line[0]).better)
        sentences.append(
            # Translators: The values are the chance of winning, in percent.
            gettext("You had {before}. Your move left {after}.", before=before, after=after)
        )
    else:
        # Translators: {chance} is the chance of winning, in percent.
        sentences.append(gettext("Your chance was {chance}.", chance=after))
    new_cards = position.get_unseen_cards() - session.positions[number].get_unseen_cards()
    if len(new_cards) > _MAX_NAMED_CARDS:
        sentences.append(_describe_dealt_cards(turn, luck))
    elif (new_percent := _format_percent_after_luck(turn, luck)) != after:
        cards = format_cards(card for card in session.positions[number].cards if card in new_cards)
        sentences.append(
            # Translators: "It" is the chance of winning. {chance} is a percentage.
            gettext("Turning up {cards} lifted it to {chance}.", cards=cards, chance=new_percent)
            if luck > 0
            # Translators: "It" is the chance of winning. {chance} is a percentage.
            else gettext("Turning up {cards} cut it to {chance}.", cards=cards, chance=new_percent)
        )
    return heading, join_sentences(*sentences)


def format_hindsight(
    words: ReviewWords, number: int, turn: TurnEvaluation | None, *, is_proved: bool
) -> str:
    """Describe turn `number`, the last from which a win was found with no card hidden."""
    if not is_proved:
        return words.hindsight_unproved.format(number=number)
    text = words.hindsight_proved.format(number=number)
    return join_sentences(text, words.hindsight_unlucky) if turn and not turn.reason else text


def get_final_position_text(words: ReviewWords, outcome: Outcome) -> tuple[str, str]:
    """Return (heading, body) for the last position of a game."""
    body = words.unfinished_help if outcome is Outcome.PLAYING else words.ended_help
    return str(_FINAL_HEADINGS[outcome]), body


def format_quality(evaluation: TurnEvaluation) -> str:
    if evaluation.reason and evaluation.quality.is_good:
        # Translators: A small error that costs much of a chance that was already low.
        return pgettext("move quality", "Slip")
    if not evaluation.probability_before:
        # Translators: The game was lost before this move. Space is tight.
        return pgettext("move quality", "Already lost")
    return evaluation.quality.label


def format_luck(luck: float) -> str:
    if abs(luck) < _LUCK_THRESHOLD:
        return ""
    points = format_percentage_points(luck)
    if luck > 0:
        # Translators: {points} is such as +12. Space is tight.
        return gettext("Lucky {points}", points=points)
    # Translators: {points} is such as −12. Space is tight.
    return gettext("Unlucky {points}", points=points)


def format_percentage_points(probability_change: float) -> str:
    """Return `probability_change` as signed whole percentage points.

    >>> [format_percentage_points(change) for change in (0.123, -0.5, 0.001)]
    ['+12', '−50', '0']
    """
    rounded = round(100 * probability_change)
    return "+" * (rounded > 0) + format_number(rounded)


def subtract_percentages(after: float, before: float) -> float:
    """Return `after - before` as the difference of the whole percentages that are displayed.

    >>> subtract_percentages(0.307, 0.923)
    -0.61
    """
    return (round_percent(after) - round_percent(before)) / 100


def format_accuracy(summary: ReviewSummary) -> str:
    return gettext("Accuracy: {percentage}.", percentage=format_percent(summary.accuracy))


def format_summary(summary: ReviewSummary) -> str:
    return join_sentences(
        format_accuracy(summary),
        gettext("Mistakes: {number}.", number=summary.mistake_count),
        # Translators: Spoken. {points} is such as +12 or −5.
        gettext("Luck, in points: {points}.", points=format_percentage_points(summary.luck)),
    )


def _format_heading(
    words: ReviewWords, number: int, turn: TurnEvaluation, *, is_forced: bool
) -> str:
    if not turn.probability_before:
        template = words.already_lost_heading
    elif is_forced and not turn.reason:
        template = words.forced_heading
    elif turn.reason and turn.quality.is_good:
        # Translators: A slip is a small error that costs much of a chance that was already low.
        template = lazy_gettext("Move {number} was a slip")
    else:
        template = words.headings[turn.quality]
    return template.format(number=number)


def _format_percent_after_luck(evaluation: TurnEvaluation, luck: float) -> str:
    return format_percent(round(evaluation.probability_after + luck, 9))


def _describe_dealt_cards(evaluation: TurnEvaluation, luck: float) -> str:
    new_percent = _format_percent_after_luck(evaluation, luck)
    if new_percent == format_percent(evaluation.probability_after):
        return ""
    if abs(luck) < _LUCK_THRESHOLD:
        # Translators: "It" is the chance of winning. {chance} is a percentage.
        return gettext("The new cards made it {chance}.", chance=new_percent)
    if luck > 0:
        # Translators: "It" is the chance of winning. {chance} is a percentage.
        return gettext("The new cards were lucky, and lifted it to {chance}.", chance=new_percent)
    # Translators: "It" is the chance of winning. {chance} is a percentage.
    return gettext("The new cards were unlucky, and cut it to {chance}.", chance=new_percent)
