"""The review's labels and sentences that name its unit: a turn or a move."""

from typing import NamedTuple

from montecarlo.analysis import MoveQuality, ReviewUnit
from montecarlo.i18n import LazyText, gettext, lazy_gettext, pgettext


class ReviewWords(NamedTuple):
    """Each `LazyText` is a template, whose `{number}` counts from 1."""

    unit: str
    numbered: LazyText
    current_page: str
    list_page: str
    pending: str
    headings: dict[MoveQuality, LazyText]
    already_lost_heading: LazyText
    forced_heading: LazyText
    ended_help: str
    unfinished_help: str
    mistakes_tooltip: str
    hindsight_note: str
    hindsight_proved: LazyText
    hindsight_unproved: LazyText
    hindsight_unlucky: str


def get_review_words(unit: ReviewUnit) -> ReviewWords:
    return _get_turn_words() if unit is ReviewUnit.TURN else _get_move_words()


def _get_turn_words() -> ReviewWords:
    return ReviewWords(
        # Translators: A turn in Monte Carlo is the pairs taken between two consolidations.
        unit=pgettext("column heading", "Turn"),
        # Translators: A noun: the pairs taken between two consolidations.
        numbered=lazy_gettext("Turn {number}"),
        # Translators: A tab. Space is tight.
        current_page=gettext("This turn"),
        # Translators: A tab. Space is tight.
        list_page=gettext("All turns"),
        pending=gettext("Judging the turns…"),
        headings={
            # Translators: No other turn would have been better.
            MoveQuality.BEST: lazy_gettext("Turn {number} was as good as any"),
            MoveQuality.GOOD: lazy_gettext("Turn {number} was good"),
            MoveQuality.INACCURACY: lazy_gettext("Turn {number} was an inaccuracy"),
            MoveQuality.MISTAKE: lazy_gettext("Turn {number} was a mistake"),
            MoveQuality.BLUNDER: lazy_gettext("Turn {number} was a blunder"),
        },
        already_lost_heading=lazy_gettext("Turn {number} made no difference"),
        forced_heading=lazy_gettext("Turn {number} gave you no choice"),
        ended_help=gettext("Step back, or choose a point on the graph, to see any turn."),
        unfinished_help=gettext("Step back to see any turn, or play on from here."),
        # Translators: Percentage points of the chance of winning.
        mistakes_tooltip=gettext("Turns that gave away 12 points of chance or more."),
        hindsight_note=gettext(
            "This looks at the order of the stock, which you could not see. "
            "It does not affect your accuracy."
        ),
        hindsight_proved=lazy_gettext(
            "The game could still be won before turn {number}, but not after it."
        ),
        hindsight_unproved=lazy_gettext(
            "The game could still be won before turn {number}. No win was found after it."
        ),
        hindsight_unlucky=gettext(
            "That was bad luck: from what you could see, the turn was a good one."
        ),
    )


def _get_move_words() -> ReviewWords:
    return ReviewWords(
        # Translators: A noun.
        unit=pgettext("column heading", "Move"),
        # Translators: A noun.
        numbered=lazy_gettext("Move {number}"),
        # Translators: A tab. Space is tight.
        current_page=gettext("This move"),
        # Translators: A tab. Space is tight.
        list_page=gettext("All moves"),
        pending=gettext("Judging the moves…"),
        headings={
            MoveQuality.BEST: lazy_gettext("Move {number} was fine"),
            # Translators: It lowered the chance of winning a little.
            MoveQuality.GOOD: lazy_gettext("Move {number} cost a little"),
            MoveQuality.INACCURACY: lazy_gettext("Move {number} was an inaccuracy"),
            MoveQuality.MISTAKE: lazy_gettext("Move {number} was a mistake"),
            MoveQuality.BLUNDER: lazy_gettext("Move {number} was a blunder"),
        },
        already_lost_heading=lazy_gettext("Move {number} made no difference"),
        forced_heading=lazy_gettext("Move {number} was your only move"),
        ended_help=gettext("Step back, or choose a point on the graph, to see any move."),
        unfinished_help=gettext("Step back to see any move, or play on from here."),
        # Translators: Percentage points of the chance of winning.
        mistakes_tooltip=gettext("Moves that gave away 12 points of chance or more."),
        hindsight_note=gettext(
            "This looks at the face-down cards, which you could not see. "
            "It does not affect your accuracy."
        ),
        hindsight_proved=lazy_gettext(
            "The game could still be won before move {number}, but not after it."
        ),
        hindsight_unproved=lazy_gettext(
            "The game could still be won before move {number}. No win was found after it."
        ),
        hindsight_unlucky=gettext(
            "That was bad luck: from what you could see, the move was a good one."
        ),
    )
