"""Encodes a building game's cards as bytes. Cards that the rules treat identically share a byte."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Pile, Position
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.shared.piles import replace_piles


class CardClasses:
    """Equivalence classes of cards. The attributes are indexed by class number."""

    def __init__(self, game: BuildingGame) -> None:
        self._game = game
        relations = game.tableau_successors, game.run_successors, game.foundation_successors
        predecessors: defaultdict[Card, list[object]] = defaultdict(list)
        for relation_index, relation in enumerate(relations):
            for lower_card, upper_cards in relation.items():
                for upper_card in upper_cards:
                    predecessors[upper_card].append((relation_index, lower_card))
        class_numbers: dict[object, int] = {}
        self._class_by_card = {
            card: class_numbers.setdefault(
                (*(relation[card] for relation in relations), *predecessors[card]),
                len(class_numbers),
            )
            for card in game.deck
        }
        representatives = {
            card_class: card for card, card_class in self._class_by_card.items()
        }.values()
        # Padded, to serve as a `bytes.translate` table.
        self.ranks = bytes(card.rank for card in representatives).ljust(256)
        self.tableau_successors = [
            frozenset(self.encode_cards(game.tableau_successors[card])) for card in representatives
        ]
        self.run_successors = [
            frozenset(self.encode_cards(game.run_successors[card])) for card in representatives
        ]

    def encode_cards(self, cards: Iterable[Card]) -> bytes:
        return bytes([self._class_by_card[card] for card in cards])

    def list_remaining_sequences(self, position: Position) -> tuple[bytes, ...]:
        """Return the classes that each foundation still needs, in playing order.

        The sequences are sorted, since foundations are interchangeable.
        """
        game, sequences = self._game, []
        assigned_cards = {card for pile in game.foundations for card in position.piles[pile].cards}
        for pile in game.foundations:
            cards = initial_cards = position.piles[pile].cards
            while card := min(
                set(game.get_accepted_cards(position, pile) or ()) - assigned_cards, default=None
            ):
                assigned_cards.add(card)
                position = replace_piles(position, {pile: Pile(cards := (*cards, card))})
            sequences.append(self.encode_cards(cards[len(initial_cards) :]))
        return tuple(sorted(sequences))


get_card_classes = cache(CardClasses)
