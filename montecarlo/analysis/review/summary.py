"""Aggregates a game's turn evaluations into totals and a short narrative."""

from collections import Counter
from collections.abc import Sequence

from montecarlo.analysis.move_evaluation import (
    MoveQuality,
    ReviewSummary,
    ReviewUnit,
    TurnEvaluation,
    format_percent,
)
from montecarlo.analysis.review.narrative_templates import TEMPLATES
from montecarlo.i18n import gettext, join_sentences, ngettext

_LARGE_LUCK_THRESHOLD = 0.3
# A win needed luck if its probability was ever below this. Most Monte Carlo deals start above 0.9.
_LUCKY_WIN_PROBABILITY = {ReviewUnit.TURN: 0.7, ReviewUnit.MOVE: 0.4}
_MIN_REPORTED_CHANGE, _LARGE_TOTAL_COST = 0.1, 0.2


def summarize_turns(
    turns: Sequence[tuple[TurnEvaluation, float]],
    final_probability: float | None,
    *,
    is_won: bool,
    unit: ReviewUnit = ReviewUnit.TURN,
) -> ReviewSummary:
    """Summarize (evaluation, luck) pairs. `final_probability` is None while any is missing."""
    total_cost = sum(turn.cost for turn, _ in turns)
    return ReviewSummary(
        # A mean over the turns would hide one fatal turn among ten easy ones.
        accuracy=0.5**total_cost,
        counts=dict.fromkeys(MoveQuality, 0) | Counter(turn.quality for turn, _ in turns),
        luck=sum(luck for _, luck in turns),
        total_cost=total_cost,
        narrative=""
        if final_probability is None
        else _NarrativeBuilder(turns, unit).build_text(final_probability, is_won=is_won),
    )


class _NarrativeBuilder:
    def __init__(self, turns: Sequence[tuple[TurnEvaluation, float]], unit: ReviewUnit) -> None:
        self._templates, self._unit = TEMPLATES[unit], unit
        self._evaluations = {number: turn for number, (turn, _) in enumerate(turns, 1)}
        self._luck = {number: luck for number, (_, luck) in enumerate(turns, 1)}
        has_mistake = any(map(self._is_decisive, self._evaluations))
        # Counted from 1; 0 if there is no mistake.
        self._worst_turn_number = max(self._evaluations, key=self._get_cost) if has_mistake else 0

    def build_text(self, final_probability: float, *, is_won: bool) -> str:
        if is_won:
            sentences = self._describe_win()
        elif final_probability:
            sentences = [
                self._describe_worst_turn() or str(self._templates.no_mistake_yet),
                _describe_current_probability(final_probability),
            ]
        elif self._worst_turn_number:
            sentences = [self._describe_worst_turn(), *self._describe_loss_after_mistake()]
        else:
            sentences = self._describe_loss_without_mistake()
        return join_sentences(*sentences)

    def _is_decisive(self, turn_number: int) -> bool:
        """Return whether the turn is a mistake, or a move that gave away much of a low chance."""
        evaluation = self._evaluations[turn_number]
        return evaluation.quality.is_mistake or (
            self._unit is ReviewUnit.MOVE and evaluation.is_large_fraction_lost
        )

    def _get_cost(self, turn_number: int) -> float:
        return self._evaluations[turn_number].cost

    def _describe_win(self) -> list[str]:
        min_probability = min(
            (evaluation.probability_after for evaluation in self._evaluations.values()), default=1
        )
        worst_turn_text = self._describe_worst_turn() or str(self._templates.won_without_mistake)
        chance = format_percent(min_probability)
        if min_probability < _LUCKY_WIN_PROBABILITY[self._unit]:
            # Translators: {chance} is a chance of winning, such as 62%.
            text = gettext("The win needed luck: your chance was down to {chance}.", chance=chance)
        else:
            # Translators: {chance} is a chance of winning, such as 62%.
            text = gettext("Your chance never fell below {chance}.", chance=chance)
        return [worst_turn_text, text]

    def _describe_loss_without_mistake(self) -> list[str]:
        if not any(evaluation.probability_before for evaluation in self._evaluations.values()):
            return [gettext("Bad luck: this deal was lost from the start.")]
        for turn_number, evaluation in self._evaluations.items():
            if evaluation.probability_before and not evaluation.probability_after:
                probability = format_percent(evaluation.probability_before)
                return [
                    self._templates.lost_small_chance.format(number=turn_number, before=probability)
                ]
        total_cost = sum(map(self._get_cost, self._evaluations))
        sentences = [
            str(self._templates.slips_without_mistake)
            if total_cost >= _LARGE_TOTAL_COST
            else str(self._templates.lost_without_mistake)
        ]
        if total_cost >= _MIN_REPORTED_CHANGE:
            sentences.append(self._describe_slips(round(100 * total_cost)))
        if (initial_probability := self._evaluations[1].probability_before) < _LARGE_LUCK_THRESHOLD:
            chance = format_percent(initial_probability)
            # Translators: {chance} is a chance of winning, such as 62%.
            sentences.append(gettext("The opening cards gave you only {chance}.", chance=chance))
        return [*sentences, self._describe_worst_deal(first_turn_number=1)]

    def _describe_slips(self, percentage_points: int) -> str:
        number = max(self._evaluations, key=self._get_cost)
        if self._unit is ReviewUnit.TURN:
            # Translators: Percentage points of the chance of winning. A slip is a small error.
            return ngettext(
                "Small slips cost {count} point, the most at turn {number}.",
                "Small slips cost {count} points, the most at turn {number}.",
                percentage_points,
                number=number,
            )
        # Translators: Percentage points of the chance of winning. A slip is a small error.
        return ngettext(
            "Small slips cost {count} point of chance, the most at move {number}.",
            "Small slips cost {count} points of chance, the most at move {number}.",
            percentage_points,
            number=number,
        )

    def _describe_worst_turn(self) -> str:
        if not (turn_number := self._worst_turn_number):
            return ""
        evaluation = self._evaluations[turn_number]
        before, after = (
            format_percent(evaluation.probability_before),
            format_percent(evaluation.probability_after),
        )
        if evaluation.probability_after:
            template = self._templates.costliest
        elif evaluation.probability_before == 1:
            template = self._templates.lost_sure_win
        elif evaluation.quality.is_mistake:
            template = self._templates.lost_game
        else:
            template = self._templates.lost_small_chance
        return template.format(number=turn_number, before=before, after=after)

    def _describe_loss_after_mistake(self) -> list[str]:
        """Describe how a game that survived its worst mistake was lost, from its later peak."""
        winnable_turn_numbers = [
            turn_number
            for turn_number, evaluation in self._evaluations.items()
            if turn_number >= self._worst_turn_number and evaluation.probability_after
        ]
        if not winnable_turn_numbers:
            return []
        peak_turn_number = max(
            winnable_turn_numbers,
            key=lambda turn_number: self._evaluations[turn_number].probability_after,
        )
        sentences, probability = [], self._evaluations[peak_turn_number].probability_after
        if (
            probability - self._evaluations[self._worst_turn_number].probability_after
            >= _LARGE_LUCK_THRESHOLD
        ):
            sentences.append(
                self._templates.lifted_by_luck.format(
                    number=peak_turn_number, after=format_percent(probability)
                )
            )
        turn_number = winnable_turn_numbers[-1] + 1
        if (losing_evaluation := self._evaluations.get(turn_number)) and self._is_decisive(
            turn_number
        ):
            return [
                *sentences,
                self._templates.lost_last_chance.format(
                    number=turn_number, before=format_percent(losing_evaluation.probability_before)
                ),
            ]
        return [*sentences, self._describe_worst_deal(first_turn_number=peak_turn_number)]

    def _describe_worst_deal(self, first_turn_number: int) -> str:
        turn_number = min(
            (turn_number for turn_number in self._evaluations if turn_number >= first_turn_number),
            key=self._luck.__getitem__,
        )
        evaluation, luck = self._evaluations[turn_number], self._luck[turn_number]
        if luck > -_MIN_REPORTED_CHANGE:
            return ""
        before, after = (
            format_percent(evaluation.probability_after),
            format_percent(max(0, evaluation.probability_after + luck)),
        )
        return self._templates.worst_luck.format(number=turn_number, before=before, after=after)


def _describe_current_probability(probability: float) -> str:
    if probability == 1:
        return gettext("The game can now be won for sure.")
    # Translators: {chance} is a chance of winning, such as 62%.
    return gettext("Your chance stands at {chance}.", chance=format_percent(probability))
