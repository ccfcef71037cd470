"""Finds the `Cause` for which one round is better than another."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
from montecarlo.analysis.games.monte_carlo.explanations.counterfactual import CounterfactualTest
from montecarlo.analysis.games.monte_carlo.explanations.endgame_analysis import (
    are_interlocked,
    find_terminal_states,
)
from montecarlo.analysis.games.monte_carlo.explanations.round_outcome import (
    Lookahead,
    RoundOutcome,
    Routes,
)
from montecarlo.analysis.games.monte_carlo.rounds import Round
from montecarlo.analysis.move_evaluation import Cause
from montecarlo.analysis.tasks import Task
from montecarlo.engine.cards import Card
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.games.monte_carlo import STOCK

_MAX_ROUTE_LENGTH = 2  # How many discards ahead an explanation may look.
_MIN_CLEARED_CARD_LEAD = 4


class Finding(NamedTuple):
    """A cause, the cards that it concerns, and the `route` of discards that leads to them.

    `is_permanent` means that `subject`, a last pair, can never be discarded after the worse round.
    """

    cause: Cause
    subject: tuple[Card, ...] = ()
    route: tuple[Move, ...] = ()
    is_permanent: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.subject + tuple(card for move in self.route for card in move.cards)


class RoundComparison:
    """Compares two ways to finish a round.

    `cleared_cards` holds the visible cards that (better, worse) can clear. `find_cause` sets it
    only if the better round clears at least `_MIN_CLEARED_CARD_LEAD` more.
    """

    def __init__(
        self,
        estimator: WinProbabilityEstimator,
        masked: MaskedPosition,
        better: Round,
        worse: Round,
    ) -> None:
        self._model = model = estimator.solver.model
        self._loss_detector, self._counterfactual = (
            estimator.solver.loss_detector,
            CounterfactualTest(estimator.sampler),
        )
        self._state, self.stock = model.encode_position(masked), masked.piles[STOCK].cards
        self._unseen = self._state[model.cell_count :]
        self.better, self.worse = (
            RoundOutcome(model, masked, better),
            RoundOutcome(model, masked, worse),
        )
        grid = model.game.get_grid(masked)
        self.visible_cards = [card for card in grid if card]
        self.legal_discards = list(model.get_discard_moves(grid).values())
        self.has_unseen_cards = bool(masked.piles[STOCK].hidden_count)
        self.cleared_cards: tuple[set[Card], set[Card]] | None = None

    def find_last_pairs(self, cards: list[Card]) -> list[Move]:
        """Return the pairs among `cards` that have no other match in `cards` or in the stock."""
        matching_kinds = self._model.matching_kinds
        remaining = [*cards, *self.stock]
        kinds = dict(zip(remaining, self._model.encode_cards(remaining), strict=True))
        only_match = {}
        for card in cards:
            matches = [
                other
                for other in remaining
                if other != card and kinds[other] in matching_kinds[kinds[card]]
            ]
            if len(matches) == 1:
                only_match[card] = matches[0]
        return [Move((a, b)) for a, b in combinations(only_match, 2) if only_match[a] == b]

    def find_cause(self) -> Task[Finding]:
        """Return the first cause that holds: a proved loss, a lost pair, or the discard itself."""
        better, worse = self.better, self.worse
        if blocking_kinds := self._loss_detector.find_visible_blocking_kinds(
            self._state, worse.cell_mask
        ):
            cause = Cause.INTERLOCK if self._loss_detector.depends_on_order else Cause.NO_MATCH
            return Finding(
                cause,
                self._loss_detector.select_blocking_cards(
                    blocking_kinds, [*worse.cards, *self.stock]
                ),
            )
        if self.stock and self._model.game.has_open_stock:  # Other causes assume unseen cards.
            return self._find_separated_deal()
        yield from self._counterfactual.find_discriminating_samples(
            better.kinds, worse.kinds, self._unseen
        )
        if not self._counterfactual.discriminating_samples:
            return next(self._generate_visible_differences(), Finding(Cause.CHANCES))
        finding = (
            (yield from self._find_endgame_cause())
            if self._model.is_order_known(self._unseen)
            else None
        )
        better_lookahead, worse_lookahead = (
            (yield from better.compute_lookahead()),
            (yield from worse.compute_lookahead()),
        )
        if (
            worse_lookahead.is_complete
            and len(better_lookahead.cleared_cards) - len(worse_lookahead.cleared_cards)
            >= _MIN_CLEARED_CARD_LEAD
        ):
            self.cleared_cards = better_lookahead.cleared_cards, worse_lookahead.cleared_cards
        if finding := finding or (
            yield from self._find_lost_pair(better_lookahead, worse_lookahead)
        ):
            return finding
        if better.pairs and not worse.pairs:
            return Finding(Cause.NO_PAIR, better.pairs[0].cards)
        if finding := (
            yield from self._counterfactual.find_cause(self._generate_discard_candidates())
        ):
            return finding
        if self.cleared_cards:
            extra_cards = better_lookahead.cleared_cards - worse_lookahead.cleared_cards
            return Finding(
                Cause.SHORTER_RUN, tuple(card for card in self.visible_cards if card in extra_cards)
            )
        if len(better.pairs) > len(worse.pairs):
            cards = (
                card for pair in better.pairs if pair not in worse.pairs for card in pair.cards
            )
            return Finding(Cause.FEWER_PAIRS, tuple(dict.fromkeys(cards)))
        return Finding(Cause.CHANCES)

    def _find_separated_deal(self) -> Finding:
        """In Columns, find the cards of a rank that the worse round's deal leaves too far apart."""
        dealt_cards = self.stock[::-1][: self._model.cell_count - len(self.worse.cards)]
        state = self._model.apply_round(self._state, self.worse.cell_mask)
        cards = self._loss_detector.select_blocking_cards(
            self._loss_detector.find_blocking_kinds(state), [*self.worse.cards, *dealt_cards]
        )
        return Finding(Cause.DEALT_APART if cards else Cause.CHANCES, cards)

    def _find_causal_pair(self, findings: Iterable[Finding]) -> Task[Finding | None]:
        """Test each finding by also removing its pair from the worse grid."""
        return self._counterfactual.find_cause(
            (finding, self._patch_by_removing(finding.subject)) for finding in findings
        )

    def _patch_by_removing(self, cards: tuple[Card, ...]) -> bytes:
        """Return the encoded worse grid with `cards` removed as well."""
        return self.worse.encode_grid_without(self.worse.discarded_cards.union(cards))

    def _generate_pair_findings(self) -> Iterator[Finding]:
        """Yield the pairs that are visibly worse placed in the worse grid, last pairs first."""
        better, worse = self.better, self.worse
        last_pairs, usable = self.find_last_pairs(worse.cards), [*better.discards, *better.pairs]
        for pair in dict.fromkeys([*last_pairs, *usable]):
            if not worse.contains_pair(pair) or pair in worse.pairs:
                continue
            if pair in last_pairs and worse.is_too_close(pair) and not better.is_too_close(pair):
                yield Finding(Cause.LAST_PAIR_APART, pair.cards)
            elif pair in usable:
                yield Finding(
                    Cause.PARTED if pair in self.legal_discards else Cause.JOINED, pair.cards
                )

    def _find_lost_pair(
        self, better_lookahead: Lookahead, worse_lookahead: Lookahead
    ) -> Task[Finding | None]:
        """Return a pair that causes the loss, ignoring any that the worse grid can reach."""
        findings = list(self._generate_pair_findings())
        if not worse_lookahead.is_complete:
            return (yield from self._find_causal_pair(findings))
        lost_findings = [
            finding for finding in findings if Move(finding.subject) not in worse_lookahead.routes
        ]
        if finding := (yield from self._find_causal_pair(lost_findings)):
            return finding
        return (
            yield from self._counterfactual.find_cause(
                self._generate_later_pair_candidates(
                    better_lookahead.routes, worse_lookahead.routes
                )
            )
        )

    def _generate_later_pair_candidates(
        self, better_routes: Routes, worse_routes: Routes
    ) -> Iterator[tuple[Finding, bytes]]:
        """Yield (finding, patched grid) for pairs that only the better grid reaches, and soon."""
        worse = self.worse
        reachable_cards = {card for pair in worse_routes for card in pair.cards}
        for pair, line in better_routes.items():
            route = tuple(chain.from_iterable(line))
            if len(route) > _MAX_ROUTE_LENGTH or pair in worse_routes:
                continue
            overlapping_moves = [move for move in worse.discards if {*move.cards} & {*pair.cards}]
            if route and not overlapping_moves:
                finding = Finding(Cause.JOINED_LATER, pair.cards, route)
                yield finding, self._patch_by_removing(pair.cards)
            elif len(worse.discarded_cards.intersection(pair.cards)) == 1 < len(
                pair.cards
            ) and reachable_cards.isdisjoint(pair.cards):
                finding = Finding(Cause.BETTER_PARTNER, pair.cards, route)
                yield finding, self._patch_by_restoring(overlapping_moves[0], pair.cards)

    def _find_endgame_cause(self) -> Task[Finding | None]:
        """With the stock order known, find a last pair that no line can discard.

        Any such pair proves the loss, so the counterfactual test only chooses among them.
        """
        encode_cards = self._model.encode_cards
        terminal_states = yield from find_terminal_states(
            self._model, self._model.deal_stock(self.worse.kinds, self._unseen)
        )
        stuck_pairs = [
            pair
            for pair in sorted(self.find_last_pairs(self.worse.cards), key=self.worse.get_distance)
            if terminal_states
            and all(encode_cards(pair.cards)[0] in state for state in terminal_states)
        ]
        visible_findings = [
            finding._replace(is_permanent=True)
            for finding in self._generate_pair_findings()
            if Move(finding.subject) in stuck_pairs
        ]
        if visible_findings:
            return (yield from self._find_causal_pair(visible_findings)) or visible_findings[0]
        if not self.worse.pairs and not self._unseen:
            return None
        for a, b in (
            combinations(stuck_pairs, 2) if self._model.consolidates_in_reading_order else ()
        ):
            if all(
                are_interlocked(state, encode_cards(a.cards), encode_cards(b.cards))
                for state in terminal_states
            ):
                cards = sorted(a.cards + b.cards, key=self.visible_cards.index)
                return Finding(Cause.LATER_INTERLOCK, tuple(cards))
        never_meet_findings = [Finding(Cause.NEVER_MEET, pair.cards) for pair in stuck_pairs]
        return (yield from self._find_causal_pair(never_meet_findings)) or next(
            iter(never_meet_findings), None
        )

    def _generate_discard_candidates(self) -> Iterator[tuple[Finding, bytes]]:
        """Yield (finding, patched grid) for discards that the worse round should not have made."""
        for worse_move, better_move in self._generate_competing_moves():
            yield (
                Finding(
                    Cause.WRONG_TWO, tuple(dict.fromkeys(worse_move.cards + better_move.cards))
                ),
                self._patch_by_restoring(worse_move, better_move.cards),
            )
        for move in self.worse.discards:
            if move in self.better.pairs:
                yield Finding(Cause.CAN_WAIT, move.cards), self._patch_by_restoring(move)

    def _patch_by_restoring(self, move: Move, removed_instead: tuple[Card, ...] = ()) -> bytes:
        """Return the encoded worse grid with `move` undone and `removed_instead` discarded."""
        discarded = self.worse.discarded_cards.difference(move.cards).union(removed_instead)
        return self.worse.encode_grid_without(discarded)

    def _generate_competing_moves(self) -> Iterator[tuple[Move, Move]]:
        """Yield (worse move, better move) that take different pairs of three or four cards."""
        for worse_move in self.worse.discards:
            for better_move in self.better.discards:
                cards = {*worse_move.cards, *better_move.cards}
                shares_one_card = len(cards) == 3 and len(worse_move.cards) == len(
                    better_move.cards
                )
                is_four_of_a_kind = (
                    len(cards) == 4 and len(set(self._model.encode_cards(cards))) == 1
                )
                each_takes_two = (
                    len(cards & self.worse.discarded_cards)
                    == len(cards & self.better.discarded_cards)
                    == 2
                )
                if (shares_one_card or is_four_of_a_kind) and each_takes_two:
                    yield worse_move, better_move

    def _generate_visible_differences(self) -> Iterator[Finding]:
        """Yield pairs that only the better round keeps or takes, without using samples."""
        for move in self.worse.discards:
            if move in self.better.pairs:
                yield Finding(Cause.CAN_WAIT, move.cards)
        for move in self.better.discards:
            if self.worse.contains_pair(move) and move not in self.worse.pairs:
                yield Finding(Cause.PARTED, move.cards)
