"""Selects the sentences that state a `Finding` in a hint or a review."""

from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
from montecarlo.analysis.games.monte_carlo.exact_outcomes import RoundPlan
from montecarlo.analysis.games.monte_carlo.explanations import templates
from montecarlo.analysis.games.monte_carlo.explanations.round_comparison import (
    Finding,
    RoundComparison,
)
from montecarlo.analysis.move_evaluation import (
    Cause,
    Discards,
    Reason,
    format_percent,
    round_percent,
)
from montecarlo.analysis.tasks import Task
from montecarlo.engine.card_text import format_cards, format_moves
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.games.monte_carlo import Consolidation, MonteCarlo
from montecarlo.i18n import join_sentences, ngettext

_PAIR_TEMPLATES = {
    Cause.PARTED: templates.PARTED,
    Cause.JOINED: templates.NOT_JOINED,
    Cause.JOINED_LATER: templates.NOT_JOINED_LATER,
    Cause.NEVER_MEET: templates.NEVER_MEET,
    Cause.CAN_WAIT: templates.TAKEN_TOO_SOON,
    Cause.NO_PAIR: templates.NO_PAIR,
}
# The drawback of these causes is incomplete without the benefit, so even a hint states both.
_TWO_SIDED_CAUSES = (Cause.JOINED_LATER, Cause.BETTER_PARTNER)


def explain_difference(
    estimator: WinProbabilityEstimator, masked: MaskedPosition, better: RoundPlan, worse: RoundPlan
) -> Task[Explanation]:
    """Explain why the round of `better` is better than that of `worse`."""
    comparison = RoundComparison(estimator, masked, better.round, worse.round)
    finding = yield from comparison.find_cause()
    return Explanation(
        estimator.solver.model.game,
        comparison,
        finding,
        better.win_probability,
        worse.win_probability,
    )


class Explanation:
    """Explains `finding`, given the win probabilities after the better and the worse round."""

    def __init__(
        self,
        game: MonteCarlo,
        comparison: RoundComparison,
        finding: Finding,
        better_probability: float,
        worse_probability: float,
    ) -> None:
        self._game, self.comparison, self.finding = game, comparison, finding
        self._better, self._worse = comparison.better, comparison.worse
        self._better_probability, self._worse_probability = better_probability, worse_probability

    def format_for_hint(self) -> Reason:
        """State the better round, then the worse one as a question, and its drawback."""
        better, worse = self._better.discards, self._worse.discards
        extra, missing = _format_differences(worse, better)
        has_cards_left = self._better.cards or self.comparison.stock
        move_template = templates.TAKE_AND_CONSOLIDATE if has_cards_left else templates.TAKE_LAST
        if not better:
            move_template, question = templates.CONSOLIDATE, templates.WHY_NOT_TAKE_FIRST
        elif not worse:
            question = templates.WHY_NOT_CONSOLIDATE
        elif extra and missing:
            question = templates.WHY_NOT_TAKE_INSTEAD
        else:
            question = templates.WHY_NOT_TAKE_AS_WELL if extra else templates.WHY_NOT_LEAVE
        recommendation = move_template.format(moves=format_moves(better))
        if self.finding.cause is Cause.CAN_WAIT:
            return self._make_reason(
                recommendation, templates.CAN_WAIT.format(pair=format_cards(self.finding.subject))
            )
        return self._make_reason(
            recommendation,
            self._format_benefit() if self.finding.cause in _TWO_SIDED_CAUSES else "",
            question.format(extra=extra, missing=missing),
            self._format_drawback(),
        )

    def format_for_mistake(self, played: Discards) -> Reason:
        """State the turn `played` and its drawback, then what to change and its benefit.

        The worse round is `played` and, if that is unfinished, its best continuation.
        """
        extra, missing = _format_differences(played, self._better.discards)
        continuation, _ = _format_differences(self._worse.discards, played)
        if extra and missing:
            correction_template = templates.TAKE_INSTEAD
        elif 0 < 2 * len(self._better.discards) < len(played):
            correction_template = templates.TAKE_ONLY
        else:
            correction_template = templates.LEAVE if extra else templates.TAKE_AS_WELL
        return self._make_reason(
            templates.PLAYED.format(moves=format_moves(played))
            if played
            else str(templates.PLAYED_NOTHING),
            continuation and templates.BEST_CONTINUATION.format(moves=continuation),
            self._format_drawback(),
            self._format_consequence(),
            correction_template.format(
                extra=extra, missing=missing, moves=format_moves(self._better.discards)
            ),
            self._format_benefit() or (str(templates.SURE_WIN) if self._is_decisive else ""),
        )

    @property
    def _is_decisive(self) -> bool:
        return (self._better_probability, self._worse_probability) == (1, 0)

    @property
    def _is_explained_by_pair_counts(self) -> bool:
        """Whether the drawback is the count of pairs, which is more concrete than `CAN_WAIT`."""
        return (
            self.finding.cause in (Cause.CAN_WAIT, Cause.FEWER_PAIRS)
            and self.comparison.has_unseen_cards
            and len(self._better.pairs) > len(self._worse.pairs)
        )

    def _make_reason(self, *sentences: str) -> Reason:
        visible_cards = self.comparison.visible_cards
        cards = tuple(card for card in dict.fromkeys(self.finding.cards) if card in visible_cards)
        return Reason(
            self.finding.cause, join_sentences(*sentences), cards, self._format_drawback()
        )

    def _format_drawback(self) -> str:
        cause, subject, _, is_permanent = self.finding
        pair, taken = format_cards(subject), self._worse.discarded_cards
        remaining = format_cards(card for card in subject if card not in taken)
        match cause:
            case _ if is_permanent:
                return templates.NEVER_MEET.format(pair=pair)
            case Cause.INTERLOCK | Cause.LATER_INTERLOCK:
                template = (
                    templates.INTERLOCK if cause is Cause.INTERLOCK else templates.LATER_INTERLOCK
                )
                return template.format(
                    pair=format_cards(subject[::2]), second=format_cards(subject[1::2])
                )
            case Cause.NO_MATCH:
                return self._format_unmatched_cards()
            case Cause.DEALT_APART:
                return templates.DEALT_APART.format(cards=format_cards(subject))
            case Cause.LAST_PAIR_APART:
                distance = self._worse.get_distance(Move(subject))
                return templates.LAST_PAIR_BY_DISTANCE[distance].format(pair=pair)
            case Cause.BETTER_PARTNER:
                return templates.PARTNER_USED.format(
                    used=format_cards(taken & {*subject}), card=remaining
                )
            case Cause.WRONG_TWO:
                kept = format_cards(card for card in subject if card in self._better.cards)
                return templates.WRONG_TWO.format(remaining=remaining, kept=kept)
            case Cause.CAN_WAIT if self.comparison.has_unseen_cards:
                return self._format_pair_counts() or templates.TAKEN_BEFORE_DEAL.format(pair=pair)
            case Cause.SHORTER_RUN:
                return self._format_run_lengths()
            case Cause.FEWER_PAIRS:
                return self._format_pair_counts()
            case Cause.CHANCES:
                return self._format_probabilities()
        return _PAIR_TEMPLATES[cause].format(pair=pair)

    def _format_unmatched_cards(self) -> str:
        """Describe a group of cards that cannot all be paired. Some may be in the stock."""
        subject = self.finding.subject
        if self._game.consolidation is Consolidation.IN_COLUMNS:
            visible_cards = (card for card in subject if card in self._worse.cards)
            return templates.COLUMNS_APART.format(cards=format_cards(visible_cards))
        if len(subject) == 1:
            return templates.NO_MATCH.format(cards=format_cards(subject))
        return ngettext(
            "That leaves {count} card that matches only itself, so one must be left over.",
            "That leaves {count} cards that match only each other, so one must be left over.",
            len(subject),
        )

    def _format_probabilities(self) -> str:
        if self._is_decisive:
            return str(templates.NO_WIN)
        high, low = self._better_probability, self._worse_probability
        if round_percent(high) == round_percent(low):
            return str(templates.TIE)
        return templates.LOWER_PROBABILITY.format(
            high=format_percent(high), low=format_percent(low)
        )

    def _format_run_lengths(self) -> str:
        if not self.comparison.cleared_cards:
            return ""
        many, few = map(len, self.comparison.cleared_cards)
        # Translators: "That way" is the worse choice. {many} is a larger number of cards.
        return ngettext(
            "Without the stock's help, that way can clear only {count} card instead of {many}.",
            "Without the stock's help, that way can clear only {count} cards instead of {many}.",
            few,
            many=many,
        )

    def _format_pair_counts(self) -> str:
        many, few = len(self._better.pairs), len(self._worse.pairs)
        return templates.FEWER_PAIRS.format(many=many, few=few) if many > few else ""

    def _format_consequence(self) -> str:
        """Return what the worse round leaves in view, unless the drawback says enough."""
        cause = self.finding.cause
        is_vague = cause in (Cause.CAN_WAIT, Cause.WRONG_TWO, Cause.FEWER_PAIRS)
        if is_vague and self._is_decisive:
            return str(templates.NO_WIN)
        if not self._worse_probability or cause in (
            Cause.NO_PAIR,
            Cause.SHORTER_RUN,
            Cause.FEWER_PAIRS,
        ):
            return ""
        needs_counts = is_vague and not self._is_explained_by_pair_counts
        return self._format_run_lengths() or (self._format_pair_counts() if needs_counts else "")

    def _format_gained_pairs(self) -> str:
        """Name the pairs that only the better round leaves: the new ones, or else the kept ones."""
        gained = [pair for pair in self._better.pairs if pair not in self._worse.pairs]
        if joined := [pair for pair in gained if pair not in self.comparison.legal_discards]:
            return templates.PAIRS_JOINED.format(pairs=format_moves(joined))
        return templates.PAIRS_KEPT.format(pairs=format_moves(gained))

    def _format_benefit(self) -> str:
        """Return how the better round lets the finding's pair be taken, or an empty string."""
        cause, subject, route, _ = self.finding
        if self._is_explained_by_pair_counts:
            return self._format_gained_pairs()
        if route:
            template = templates.CAN_MEET_LATER
        elif Move(subject) not in self._better.pairs:
            return ""
        elif cause is Cause.CAN_WAIT and self.comparison.has_unseen_cards:
            template = templates.CAN_DECIDE_LATER
        elif Move(subject) in self._worse.discards:
            template = templates.MOVE_ASSURED
        else:
            template = templates.CAN_TAKE_NEXT
        return template.format(pair=format_cards(subject), route=format_moves(route))


def _format_differences(moves: Discards, other_moves: Discards) -> tuple[str, str]:
    """Return the text of the moves only in `moves`, and of those only in `other_moves`."""
    return (
        format_moves(move for move in moves if move not in other_moves),
        format_moves(move for move in other_moves if move not in moves),
    )
