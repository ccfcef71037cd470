"""Verifies explanations against the real rules, independently of the code that generates them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from montecarlo.analysis import (
    Cause,
    Reason,
    TurnEvaluation,
    estimate_win_probabilities,
    format_percent,
    run_to_completion,
)
from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
from montecarlo.analysis.games.monte_carlo.hints import ProbabilityHintPolicy
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.engine.card_text import format_moves, parse_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.games.monte_carlo import DISCARDS, STOCK, Consolidation, MonteCarlo

_DISTANCE_BY_PHRASE = {"the card between": 2, "the two cards between": 3}
_CAUSES_WITHOUT_NAMED_CARDS = (
    Cause.NO_MATCH,
    Cause.NO_PAIR,
    Cause.WRONG_TWO,
    Cause.SHORTER_RUN,
    Cause.FEWER_PAIRS,
)


class VisibleGrid:
    """A position in which only `known`, the cards visible before the round, may be played."""

    def __init__(self, game: MonteCarlo, position: Position, known: set[Card]) -> None:
        self.game, self.position, self.known = game, position, known
        self.cards = [card for card in game.get_grid(position) if card in known]
        self.remaining_cards = [card for pile in position.piles[:DISCARDS] for card in pile.cards]
        self.moves = [
            move
            for move in game.get_legal_moves(position)
            if move != DEAL and known.issuperset(move.cards)
        ]

    def play_round(self, moves: Sequence[Move]) -> VisibleGrid:
        """Return the grid after `moves` and, if it is legal, a consolidation."""
        position = self.position
        for move in moves:
            assert self.is_playable_pair(move.cards), f"{move} is not legal"
            position = apply_move(self.game, position, move)
        if DEAL in self.game.get_legal_moves(position):
            position = apply_move(self.game, position, DEAL)
        return VisibleGrid(self.game, position, self.known)

    def contains_cards(self, cards: Sequence[Card]) -> bool:
        return all(card in self.cards for card in cards)

    def is_playable_pair(self, cards: Sequence[Card]) -> bool:
        return any({*move.cards} == {*cards} for move in self.moves)

    def get_distance(self, pair: Sequence[Card]) -> int:
        """Return the distance between the two cards of `pair` in reading order."""
        return abs(self.cards.index(pair[0]) - self.cards.index(pair[1]))

    def find_matches(self, card: Card) -> set[Card]:
        """Return the remaining cards that match `card`, including those in the stock."""
        return {
            other
            for other in self.remaining_cards
            if other != card and self.game.is_match(card, other)
        }

    def is_last_pair(self, pair: Sequence[Card]) -> bool:
        """Return whether both cards are visible and match only each other."""
        a, b = pair
        return (
            self.contains_cards(pair)
            and self.find_matches(a) == {b}
            and self.find_matches(b) == {a}
        )

    def is_separated_last_pair(self, pair: Sequence[Card]) -> bool:
        """Return whether `pair` is a last pair, 2 or 3 cells apart in a reading-order game."""
        is_reading_order = self.game.consolidation is Consolidation.IN_READING_ORDER
        return is_reading_order and self.is_last_pair(pair) and self.get_distance(pair) in (2, 3)

    def is_interlock(self, cards: Sequence[Card]) -> bool:
        """Return whether `cards` are two separated last pairs that alternate in reading order."""
        if len(cards) != 4 or not self.contains_cards(cards):
            return False
        a, b, c, d = sorted(cards, key=self.cards.index)
        return self.is_separated_last_pair((a, c)) and self.is_separated_last_pair((b, d))

    def find_odd_groups(self) -> list[set[Card]]:
        """Return the odd-sized groups of remaining cards that match only one another."""
        groups: list[set[Card]] = []
        for card in self.remaining_cards:
            linked = self.find_matches(card) | {card}
            joined = linked.union(*(group for group in groups if group & linked))
            groups = [*(group for group in groups if not group & linked), joined]
        return [group for group in groups if len(group) % 2]

    def find_stranded_ranks(self) -> list[set[Card]]:
        """Return the visible cards of each rank that adjacent-column pairs cannot clear."""
        grid = self.game.get_grid(self.position)
        column_by_card = {card: grid.index(card) % self.game.column_count for card in self.cards}

        def can_meet(a: Card, b: Card) -> bool:
            return (
                a not in column_by_card
                or b not in column_by_card
                or abs(column_by_card[a] - column_by_card[b]) <= 1
            )

        ranks = {frozenset(self.find_matches(card) | {card}) for card in self.cards}
        return [
            self.known & rank
            for rank in ranks
            if not any(
                all(map(can_meet, order[::2], order[1::2], strict=False))
                for order in permutations(rank)
            )
        ]

    def iter_rounds(self) -> Iterator[tuple[Move, ...]]:
        """Yield every non-empty combination of disjoint playable pairs."""
        rounds: list[tuple[Move, ...]] = [()]
        for move in self.moves:
            for partial_round in rounds[:]:
                if not any({*move.cards} & {*other.cards} for other in partial_round):
                    rounds.append((*partial_round, move))
                    yield rounds[-1]

    def iter_reachable_grids(self, *, with_stock: bool = False) -> Iterator[VisibleGrid]:
        """Yield this grid and, depth first, each distinct grid that further rounds reach.

        With `with_stock`, the cards of the stock may be played too.
        """
        known = {*self.position.cards} if with_stock else self.known
        yield (root := VisibleGrid(self.game, self.position, known))
        stack, seen = [(root, root.iter_rounds())], set()
        while stack:
            grid, rounds = stack[-1]
            if not (moves := next(rounds, None)):
                stack.pop()
            elif (
                remaining_cards := frozenset(grid.remaining_cards).difference(
                    *(move.cards for move in moves)
                )
            ) not in seen:
                seen.add(remaining_cards)
                yield (child := grid.play_round(moves))
                stack.append((child, child.iter_rounds()))

    def can_join_pair(self, pair: Sequence[Card], discards: set[Card]) -> bool:
        """Return whether discarding exactly `discards` can make `pair` adjacent."""
        start = VisibleGrid(self.game, self.position, discards.union(pair))
        return any(
            grid.is_playable_pair(pair) and len(grid.cards) == len(pair)
            for grid in start.iter_reachable_grids()
        )

    def can_win(self) -> bool:
        return any(
            self.game.is_won(grid.position) for grid in self.iter_reachable_grids(with_stock=True)
        )

    def is_never_discarded(self, pair: Sequence[Card]) -> bool:
        """Return whether both cards of `pair` remain in every reachable grid."""
        return all(grid.contains_cards(pair) for grid in self.iter_reachable_grids(with_stock=True))


def check_explanation(
    game: MonteCarlo,
    position: Position,
    better_round: Sequence[Move],
    worse_round: Sequence[Move],
    reason: Reason,
    probabilities: tuple[float, float],
) -> None:
    """Assert that `reason` describes a true difference between `better_round` and `worse_round`.

    `probabilities` are the win probabilities after the two rounds.
    """
    current = VisibleGrid(game, position, {card for card in game.get_grid(position) if card})
    better, worse = current.play_round(better_round), current.play_round(worse_round)
    cause, text, cards, _ = reason
    if cause is Cause.DEALT_APART:  # Only the text names the cards from the open stock.
        cards = tuple(parse_cards(text.partition("Once the new cards land")[2]))
        assert _is_cause_true(cause, cards, current, better, worse, better_round, worse_round), text
        return
    assert current.contains_cards(cards)
    assert cause is Cause.NO_MATCH or bool(cards) == (cause is not Cause.CHANCES)
    assert _is_cause_true(cause, cards, current, better, worse, better_round, worse_round), reason
    assert {*parse_cards(text)} <= {card.face for card in current.cards} or cause is Cause.NO_MATCH
    if cause not in _CAUSES_WITHOUT_NAMED_CARDS:
        assert {card.face for card in cards[:2]} <= {*parse_cards(text)}, reason
    if percentages := re.findall(r"\d+%", text):
        assert percentages[::-1] == list(map(format_percent, probabilities)), reason
    if "about as good" in text:
        assert len(set(map(format_percent, probabilities))) == 1, reason
    if count_match := re.search(r"fewer pairs in view: (\d+) instead of (\d+)", text):
        assert [*map(int, count_match.groups())] == [len(worse.moves), len(better.moves)], reason
    if run_match := re.search(r"only (\d+) cards? instead of (\d+)", text):
        worse_remaining, better_remaining = (
            len(current.cards) - int(count) for count in run_match.groups()
        )
        assert any(len(grid.cards) <= better_remaining for grid in better.iter_reachable_grids()), (
            reason
        )
        assert (
            min(len(grid.cards) for grid in worse.iter_reachable_grids())
            == worse_remaining
            > better_remaining
        ), reason
    if group_match := re.search(r"(\d+) cards that match only|nothing to match", text):
        assert int(group_match[1] or 1) in map(len, worse.find_odd_groups()), reason
    if "win for sure" in text:
        stock = position.piles[STOCK].cards
        for order in [stock] if game.has_open_stock else permutations(stock):
            piles = list(position.piles)
            piles[STOCK] = Pile(order, len(order))
            sample = VisibleGrid(game, position._replace(piles=tuple(piles)), current.known)
            assert sample.play_round(better_round).can_win(), reason
    if "no order of play" in text:
        assert not worse.can_win(), reason
    if "no pair is left" in text:
        assert not worse.moves, reason
    if "never meet" in text:
        assert worse.is_never_discarded(cards), reason
    if re.search("next turn|still take", text):
        assert better.is_playable_pair(cards), reason
    if pairs_match := re.search(r"(?:brings|still have) (.*) (?:together|to take once)", text):
        for pair in map(parse_cards, pairs_match[1].split(",")):
            assert any({*pair} == {card.face for card in move.cards} for move in better.moves), text
    if "no other partner" in text:
        (card,) = {*cards[:2]} & {*worse.cards}
        moves = (move for grid in worse.iter_reachable_grids() for move in grid.moves)
        assert not any(card in move.cards for move in moves), reason
    for phrase, distance in _DISTANCE_BY_PHRASE.items():
        if phrase in text:
            assert worse.get_distance(cards) == distance, reason


def check_turn(game: MonteCarlo, position: Position, turn: TurnEvaluation) -> None:
    """Assert that the reason of `turn`, if any, is true, and that both of its lines are legal."""
    if not turn.reason:
        return
    probabilities = turn.better_probability, turn.probability_after
    check_explanation(game, position, turn.better, turn.played_line[0], turn.reason, probabilities)
    assert turn.reason.text.startswith(f"You took {format_moves(turn.played)}.")
    assert turn.better_line[0] == turn.better
    for line in (turn.played_line, turn.better_line):
        grid = VisibleGrid(game, position, {card for card in game.get_grid(position) if card})
        for discards in line:
            grid = grid.play_round(discards)


def _is_cause_true(
    cause: Cause,
    cards: Sequence[Card],
    current: VisibleGrid,
    better: VisibleGrid,
    worse: VisibleGrid,
    better_round: Sequence[Move],
    worse_round: Sequence[Move],
) -> bool:
    pair = cards[:2]
    match cause:
        case Cause.INTERLOCK:
            return worse.is_interlock(cards) and not better.is_interlock(cards)
        case Cause.NO_MATCH if current.game.consolidation is Consolidation.IN_COLUMNS:
            return {*cards} in worse.find_stranded_ranks() and not better.find_stranded_ranks()
        case Cause.NO_MATCH:
            visible_groups = (group & current.known for group in worse.find_odd_groups())
            return {*cards} in visible_groups and not better.find_odd_groups()
        case Cause.DEALT_APART:
            dealt = VisibleGrid(current.game, worse.position, {*worse.position.cards})
            return {*cards} in [rank & {*dealt.cards} for rank in dealt.find_stranded_ranks()]
        case Cause.LAST_PAIR_APART:
            return worse.is_separated_last_pair(cards) and not (
                better.contains_cards(cards) and better.get_distance(cards) in (2, 3)
            )
        case Cause.PARTED | Cause.JOINED:
            is_saved = better.is_playable_pair(cards) or Move(tuple(cards)) in better_round
            is_lost = worse.contains_cards(cards) and not worse.is_playable_pair(cards)
            return (
                is_saved and is_lost and current.is_playable_pair(cards) == (cause is Cause.PARTED)
            )
        case Cause.JOINED_LATER | Cause.BETTER_PARTNER:
            is_joinable = better.can_join_pair(pair, {*cards[2:]})
            if cause is Cause.BETTER_PARTNER:
                return is_joinable and len({*pair} & {*worse.cards}) == 1
            return (
                is_joinable
                and worse.contains_cards(pair)
                and not any(grid.is_playable_pair(pair) for grid in worse.iter_reachable_grids())
            )
        case Cause.WRONG_TWO:
            better_discards, worse_discards = ({*cards} - {*grid.cards} for grid in (better, worse))
            are_both_legal = all(
                Move(tuple(sorted(discards, key=current.cards.index))) in current.moves
                for discards in (better_discards, worse_discards)
            )
            return are_both_legal and better_discards != worse_discards
        case Cause.SHORTER_RUN:
            return any({*cards}.isdisjoint(grid.cards) for grid in better.iter_reachable_grids())
        case Cause.FEWER_PAIRS:
            return len(better.moves) > len(worse.moves)
        case Cause.CAN_WAIT:
            return Move(tuple(cards)) in worse_round and better.is_playable_pair(cards)
        case Cause.NO_PAIR:
            return better.is_playable_pair(cards) and not worse.moves
        case Cause.LATER_INTERLOCK:
            final_grids = [
                grid for grid in worse.iter_reachable_grids(with_stock=True) if not grid.moves
            ]
            return all(grid.is_interlock(cards) for grid in final_grids) and not worse.is_interlock(
                cards
            )
        case Cause.NEVER_MEET:
            return worse.is_last_pair(cards) and worse.is_never_discarded(cards)
        case Cause.CHANCES:
            return better.position != worse.position


class HintChecker:
    """Verifies hint explanations. `cause_counts[None]` counts the hints with no alternative."""

    def __init__(self, game: MonteCarlo) -> None:
        self._game = game
        self._hint_policy = ProbabilityHintPolicy(
            WinProbabilityEstimator(MonteCarloSolver(MonteCarloModel(game)))
        )
        self.cause_counts: Counter[Cause | None] = Counter()
        self.longest_explanation = ""

    def check_hint(self, position: Position) -> Move | None:
        """Assert that the hint's explanation for `position` is true. Return its move."""
        masked = position.mask_unseen_cards(is_deal_visible=True)
        hint = run_to_completion(self._hint_policy.find_hint(masked))
        self.longest_explanation = max(self.longest_explanation, hint.reason, key=len)
        assert {*hint.cards} <= {*self._game.get_grid(position)}
        has_choice = len(self._game.get_legal_moves(position)) > 1 and not hint.is_proved_loss
        if not (
            alternative := run_to_completion(self._hint_policy.find_alternative(masked))
            if has_choice
            else None
        ):
            self.cause_counts[None] += 1
            return hint.move
        explanation = run_to_completion(self._hint_policy.explain_difference(masked, alternative))
        reason, better, worse = (
            explanation.format_for_hint(),
            explanation.comparison.better.discards,
            explanation.comparison.worse.discards,
        )
        assert reason.text == hint.reason
        assert {*reason.cards} <= {*hint.cards}
        assert hint.move == (better[0] if better else DEAL)
        probabilities = run_to_completion(estimate_win_probabilities(self._game, position))
        check_explanation(
            self._game,
            position,
            better,
            worse,
            reason,
            (probabilities.current, probabilities.by_move[worse[0] if worse else DEAL]),
        )
        self.cause_counts[reason.cause] += 1
        return hint.move
