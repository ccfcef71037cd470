"""The rules that the building games share.

A move takes a movable card, with the cards on it, to a pile that accepts it, unless a restriction
applies. Games differ in their `BuildingConfig`, and may override `get_movable_cards`,
`get_accepted_cards` and `get_move_restriction`, which determine both the legal moves and the
explanations of illegal ones. Restrictions are lazy, so that move generation translates nothing.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.building.base.build_rules import NO_BUILDING
from montecarlo.games.building.base.config import BuildingConfig
from montecarlo.games.building.base.text import explain_accepted_cards
from montecarlo.games.shared.piles import deal_to_piles, move_cards, reveal_top_cards
from montecarlo.i18n import LazyText, gettext, lazy_gettext, npgettext, pgettext

type MoveSource = tuple[int, int]  # (source pile index, number of cards that move)


@dataclass(frozen=True, kw_only=True)
class BuildingGame(BuildingConfig):
    def get_movable_cards(self, position: Position) -> dict[Card, MoveSource]:
        """Return the cards that can be picked up, each mapped to its `MoveSource`."""
        movable_cards = {}
        for source in self.sources:
            cards, hidden_count = position.piles[source]
            max_count = len(cards) - hidden_count if source in self.columns else len(cards[-1:])
            for count in range(1, max_count + 1):
                if count > 1 and cards[1 - count] not in self.run_successors[cards[-count]]:
                    break
                movable_cards[cards[-count]] = source, count
        return movable_cards

    def can_pick_up(self, position: Position, card: Card) -> bool:
        return card in self.get_movable_cards(position)

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        """Return the cards that pile `target` accepts, wherever they are, or None for any card."""
        cards = position.piles[target].cards
        if target in self.foundations:
            return self.foundation_successors[cards[-1]] if cards else self.aces
        return self.tableau_successors[cards[-1]] if cards else None

    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        """Return why `count` movable, accepted cards cannot move to `target`, or None."""
        if count == 1 or target in self.columns:
            return None
        if target in self.foundations:
            return lazy_gettext("A foundation takes one card at a time")
        return lazy_gettext("A free cell takes one card at a time")

    def get_stock_restriction(self, position: Position) -> LazyText | None:
        """Return why `DEAL` is illegal, or None if it is legal."""
        if self.stock_index is None:
            return lazy_gettext("This game has no stock")
        if self.talon:
            return (
                None if self.talon.can_deal(position) else self.talon.explain_illegal_deal(position)
            )
        return (
            None if position.piles[self.stock_index].cards else lazy_gettext("The stock is empty")
        )

    def get_legal_moves(self, position: Position) -> list[Move]:
        moves = self._get_card_moves_to(position, self.targets)
        return moves if self.get_stock_restriction(position) else [*moves, DEAL]

    def get_legal_moves_to(
        self, position: Position, destinations: Collection[int | None]
    ) -> list[Move]:
        targets = [target for target in self.targets if target in destinations]
        moves = self._get_card_moves_to(position, targets) if targets else []
        return (
            [*moves, DEAL]
            if None in destinations and not self.get_stock_restriction(position)
            else moves
        )

    def _get_card_moves_to(self, position: Position, targets: Sequence[int]) -> list[Move]:
        movable_cards = self.get_movable_cards(position)
        moves = []
        for target in targets:
            accepted_cards = self.get_accepted_cards(position, target)
            for card in movable_cards if accepted_cards is None else accepted_cards:
                move_source = movable_cards.get(card)
                if (
                    move_source
                    and move_source[0] != target
                    and not self.get_move_restriction(position, *move_source, target)
                ):
                    moves.append(Move((card,), target))
        return moves

    def find_move_source(self, position: Position, card: Card) -> MoveSource:
        """Return the `MoveSource` of `card`. Raise `ValueError` if it is in no source pile."""
        for source in self.sources:
            if card in (cards := position.piles[source].cards):
                return source, len(cards) - cards.index(card)
        raise ValueError(f"{card} is not in a source pile")

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if move.to_pile is not None:
            source, count = self.find_move_source(position, move.cards[0])
            position = move_cards(position, source, move.to_pile, count)
            yield position
            if (revealed := reveal_top_cards(position, source)) is not position:
                yield revealed
        elif self.talon:
            yield self.talon.deal_or_recycle(position)
        elif self.stock_index is not None:
            yield deal_to_piles(position, self.stock_index, self.deal_target_piles)

    def get_score(self, position: Position) -> int:
        return sum([len(position.piles[index].cards) for index in self.foundations])

    def get_status_text(self, position: Position) -> str:
        if self.talon:
            return self.talon.get_status_text(position)
        if self.stock_index is None or len(self.deal_target_piles) == 1:
            return ""
        row_count = -(-len(position.piles[self.stock_index].cards) // len(self.deal_target_piles))
        if not row_count:
            return pgettext("status", "No rows to deal")
        # Translators: Rows of cards left in the stock. Space is tight.
        return npgettext("status", "{count} row to deal", "{count} rows to deal", row_count)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if move == DEAL:
            return str(self.get_stock_restriction(position) or "")
        if len(move.cards) != 1:
            # Translators: A run is picked up by the card that all its others lie on.
            return gettext("Move one card, or a run by its deepest card")
        card, target = move.cards[0], move.to_pile
        move_source = self.get_movable_cards(position).get(card)
        if not move_source:
            return self.explain_immovable_card(position, card)
        if target is None:
            if any(legal_move.cards == move.cards for legal_move in self.get_legal_moves(position)):
                return gettext("Choose a place for {card}", card=format_cards([card]))
            return gettext("{card} has nowhere to go", card=format_cards([card]))
        if target == move_source[0]:
            return gettext("{card} is already there", card=format_cards([card]))
        if target not in self.targets:
            if target in self.columns:
                return gettext("Cards move only to the foundations")
            return gettext("Cards cannot be moved there")
        accepted_cards = self.get_accepted_cards(position, target)
        if accepted_cards is None or card in accepted_cards:
            return str(self.get_move_restriction(position, *move_source, target) or "")
        return self.explain_rejected_card(position, target, accepted_cards)

    def explain_immovable_card(self, position: Position, card: Card) -> str:
        source = next(
            (i for i, pile in enumerate(position.piles) if card in pile.face_up_cards), None
        )
        if source is None:
            return gettext("That card is not in view")
        if source in self.foundations and source not in self.sources:
            return gettext("Cards never leave a foundation")
        if source not in self.sources:
            return gettext("{card} cannot be moved", card=format_cards([card]))
        if self.run_rule == NO_BUILDING or source not in self.columns:
            # Translators: Another card lies on it.
            return gettext("{card} is covered", card=format_cards([card]))
        if self.run_rule == self.tableau_rule:
            return gettext("Only a descending run of alternating colours moves together")
        return gettext("Only a descending run of one suit moves together")

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        is_foundation = target in self.foundations
        if top := position.piles[target].top:
            rule = self.foundation_rule if is_foundation else self.tableau_rule
            return explain_accepted_cards(top, accepted_cards, rule)
        if is_foundation:
            return gettext("This empty foundation takes only an ace")
        return gettext("Nothing can go on this empty pile")

    def get_foundation_moves(self, position: Position) -> list[Move]:
        return self._get_card_moves_to(position, [i for i in self.foundations if i in self.targets])

    @property
    def has_safe_moves(self) -> bool:
        return bool(self.safe_lag)

    def compute_safe_heights(self, foundation_cards: Sequence[Sequence[Card]]) -> dict[bool, int]:
        """Return, keyed by `is_red`, the greatest foundation height that is safe to play on."""
        assert self.safe_lag
        min_heights = {}
        for is_red in (False, True):
            heights = [
                len(cards) for cards in foundation_cards if cards and cards[0].is_red == is_red
            ]
            min_heights[is_red] = min(heights) if 2 * len(heights) == len(self.foundations) else 0
        same_color_lag, opposite_color_lag = self.safe_lag
        return {
            is_red: min(
                min_heights[is_red] + same_color_lag, min_heights[not is_red] + opposite_color_lag
            )
            for is_red in min_heights
        }

    def find_safe_move(
        self, position: Position, excluded_cards: Collection[Card] = ()
    ) -> Move | None:
        if not self.safe_lag:
            return None
        safe_heights = self.compute_safe_heights(
            [position.piles[index].cards for index in self.foundations]
        )
        for move in self.get_foundation_moves(position):
            assert move.to_pile is not None
            card = move.cards[0]
            if (
                card in excluded_cards
                or len(position.piles[move.to_pile].cards) > safe_heights[card.is_red]
            ):
                continue
            # Taking from the waste regroups the cards that are turned three at a time.
            if self.draw_count == 1 or self.find_move_source(position, card)[0] in self.columns:
                return move
        return None

    def find_finishing_move(self, position: Position) -> Move | None:
        """Return the first move if always playing the lowest card wins the game, else None."""
        if position.get_unseen_cards():
            return None
        moves_by_position: dict[Position, Move] = {}
        while not self.is_won(position):
            moves = self.get_foundation_moves(position)
            if not moves and self.pass_limit is None and not self.get_stock_restriction(position):
                moves = [DEAL]
            if not moves or position in moves_by_position:
                return None
            moves_by_position[position] = min(moves, key=lambda move: move.cards)
            position = apply_move(self, position, moves_by_position[position])
        return next(iter(moves_by_position.values()), None)
