"""The search model for Secret: a step plays a card to a foundation, and only then picks its column.

Cards are bits in dealing order, and the stock is turned no further than necessary. A played card
has been in its column since it was dealt, so it blocks that column for every later card that is
dealt and unplayed: such a card would have covered it. For a single bit, `-card` is the mask of
that card and all later ones.
"""

from collections.abc import Iterable, Iterator

from montecarlo.analysis.games.secret.weights import SecretWeights
from montecarlo.analysis.search.card_bitset import iter_bits
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import Move, Position
from montecarlo.games.building.secret import WASTE_INDEX, Secret

# Masks: (unplayed cards, those that a foundation accepts, the cards blocked from each column).
type State = tuple[int, int, tuple[int, ...]]
type Step = tuple[int, int]  # (card bit, blocked mask that identifies its column).


class SecretModel(SearchModel[State, Step]):
    def __init__(self, game: Secret, position: Position, weights: SecretWeights) -> None:
        self._game, self._position, self._weights = game, position, weights
        assert game.stock_index is not None
        columns = [position.piles[column].cards for column in game.columns]
        tableau_cards = [card for cards in columns for card in cards]
        cards = [
            *tableau_cards,
            *position.piles[WASTE_INDEX].cards,
            *reversed(position.piles[game.stock_index].cards),
        ]
        self._bit_by_card = bit_by_card = {card: 1 << index for index, card in enumerate(cards)}
        self._all_mask, self._tableau_mask = (1 << len(cards)) - 1, (1 << len(tableau_cards)) - 1
        self._foundation_successors = {
            bit_by_card[card]: sum(
                bit_by_card[successor] for successor in game.foundation_successors[card]
            )
            for card in cards
        }
        self._start_blocked = [
            self._tableau_mask - sum(bit_by_card[card] for card in cards) for cards in columns
        ]
        self.start = (
            self._all_mask,
            self._all_mask - sum(self._foundation_successors.values()),
            tuple(sorted(self._start_blocked)),
        )
        self.stage_count = len(cards) + 1

    def _get_dealt_mask(self, remaining: int) -> int:
        """Return the mask of the cards that must have been dealt if `remaining` are unplayed.

        These are all the bits up to the highest card that is played or started in the tableau.
        """
        return (1 << (self._all_mask ^ remaining | self._tableau_mask).bit_length()) - 1

    def generate_successors(self, state: State) -> list[Successor[Step, State]]:
        remaining, playable, columns = state
        successors: list[Successor[Step, State]] = []
        for card in iter_bits(playable):
            new_remaining = remaining ^ card
            dealt_remaining = new_remaining & self._get_dealt_mask(new_remaining)
            later = dealt_remaining & -card
            usable = [blocked for blocked in dict.fromkeys(columns) if not blocked & card]
            # A column that is already blocked for all the later cards is a dominant choice.
            lossless = [blocked for blocked in usable if not later & ~blocked][:1]
            # If the card is also already dealt, postponing it gains nothing.
            if is_dominant := lossless and card & self._get_dealt_mask(remaining):
                successors.clear()
            for blocked in lossless or usable:
                new_columns = [column & new_remaining for column in columns]
                new_columns[columns.index(blocked)] |= later
                if (cost := self._compute_cost(dealt_remaining, new_columns)) is not None:
                    child = (
                        new_remaining,
                        playable ^ card | self._foundation_successors[card],
                        tuple(sorted(new_columns)),
                    )
                    successors.append(
                        ((card, blocked), child, (self._all_mask ^ new_remaining).bit_count(), cost)
                    )
            if is_dominant:
                break
        return successors

    def _compute_cost(self, dealt_remaining: int, columns: list[int]) -> int | None:
        """Return the cost of a state, or None if a card is blocked from every column.

        The loop counts all cards in parallel: each column moves the cards that it does not block
        from `none_open` to `one_open`, from there to `two_open`, and then out of the masks.
        """
        none_open, one_open, two_open, blocked_count = dealt_remaining, 0, 0, 0
        for blocked in columns:
            none_open, one_open, two_open = (
                none_open & blocked,
                one_open & blocked | none_open & ~blocked,
                two_open & blocked | one_open & ~blocked,
            )
            blocked_count += blocked.bit_count()
        if none_open:
            return None
        weights = self._weights
        scarcity_cost = (
            weights.one_open_column * one_open.bit_count()
            + weights.two_open_columns * two_open.bit_count()
        )
        return (
            weights.blocked_column * blocked_count
            + scarcity_cost
            + weights.dealt_card * dealt_remaining.bit_count()
        )

    def is_won(self, state: State) -> bool:
        return not state[0]

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        columns, remaining, column_by_card = self._start_blocked, self._all_mask, {}
        for card, blocked in steps:
            index, remaining = columns.index(blocked), remaining ^ card
            columns = [column & remaining for column in columns]
            columns[index] |= remaining & self._get_dealt_mask(remaining) & -card
            column_by_card[card] = game.columns[index]
        while column_by_card and (moves := game.get_legal_moves(position)):
            move = moves[0]  # Foundation moves are listed first, and the stock move last.
            if move.to_pile in game.columns:
                if (column := column_by_card.get(self._bit_by_card[move.cards[0]])) is None:
                    return
                move = move._replace(to_pile=column)
            yield move
            position = apply_move(game, position, move)
