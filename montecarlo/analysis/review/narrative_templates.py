"""The sentences of a review's narrative that differ between turns and moves."""

from typing import NamedTuple

from montecarlo.analysis.move_evaluation import ReviewUnit
from montecarlo.i18n import LazyText, lazy_gettext


class NarrativeTemplates(NamedTuple):
    """`{number}` counts from 1. `{before}` and `{after}` are percentages."""

    lost_sure_win: LazyText
    lost_game: LazyText
    lost_small_chance: LazyText
    lost_last_chance: LazyText
    costliest: LazyText
    slips_without_mistake: LazyText
    lifted_by_luck: LazyText
    worst_luck: LazyText
    no_mistake_yet: LazyText
    won_without_mistake: LazyText
    lost_without_mistake: LazyText


TEMPLATES = {
    ReviewUnit.TURN: NarrativeTemplates(
        # Translators: "Turn" is a noun: the pairs taken between two consolidations.
        lazy_gettext("Turn {number} turned a sure win into a loss."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Turn {number} lost the game, when you had {before}."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Turn {number} lost the game, though you had only {before}."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Turn {number} gave away the last {before}."),
        # Translators: {before} and {after} are chances of winning, such as 62%.
        lazy_gettext("Turn {number} cost the most: you had {before}, and it left {after}."),
        # Translators: A slip is an error too small to count as a mistake.
        lazy_gettext("Bad luck, and some slips: no one turn was a mistake."),
        # Translators: {after} is a chance of winning, such as 62%.
        lazy_gettext("By turn {number} luck had lifted you to {after}."),
        # Translators: {before} and {after} are chances of winning, such as 62%.
        lazy_gettext("The cards dealt after turn {number} took you from {before} to {after}."),
        # Translators: The game is still in progress.
        lazy_gettext("You have made no mistake."),
        # Translators: The game is over.
        lazy_gettext("You made no mistake."),
        lazy_gettext("Bad luck: you made no mistake."),
    ),
    ReviewUnit.MOVE: NarrativeTemplates(
        # Translators: "Move" is a noun.
        lazy_gettext("Move {number} turned a sure win into a loss."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Move {number} lost the game, when you had {before}."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Move {number} lost the game, though you had only {before}."),
        # Translators: {before} is a chance of winning, such as 62%.
        lazy_gettext("Move {number} gave away the last {before}."),
        # Translators: {before} and {after} are chances of winning, such as 62%.
        lazy_gettext("Move {number} cost the most: you had {before}, and it left {after}."),
        # Translators: A slip is an error too small to count as a mistake.
        lazy_gettext("Bad luck, and some slips: no one move was a mistake."),
        # Translators: {after} is a chance of winning, such as 62%.
        lazy_gettext("By move {number} luck had lifted you to {after}."),
        # Translators: {before} and {after} are chances of winning, such as 62%.
        lazy_gettext("What turned up at move {number} took you from {before} to {after}."),
        # A review by move ignores costs within its evaluator's noise, so it claims less.
        # Translators: The game is still in progress.
        lazy_gettext("You have made no serious mistake."),
        # Translators: The game is over.
        lazy_gettext("You made no serious mistake."),
        lazy_gettext("Bad luck: you made no serious mistake."),
    ),
}
