"""Highlights and the what-if selection. Neither changes the position."""

from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move
from montecarlo.i18n import join_items, pgettext


class Highlights(NamedTuple):
    """A recommended move, a wrong move, and the cards that an explanation mentions."""

    recommended_move: Move | None = None  # Drawn as a solid arrow.
    wrong_move: Move | None = None  # Drawn as a dashed arrow.
    cards: tuple[Card, ...] = ()
    right_moves: tuple[Move, ...] = ()  # The discards to make in a turn.
    wrong_moves: tuple[Move, ...] = ()
    shaded_cards: tuple[Card, ...] = ()  # Drawn as in a what-if selection.
    repeat_count: int = 1  # How many times `recommended_move` is to be played.
    example_move: Move | None = None  # Drawn like `recommended_move`, but Enter does not play it.

    @property
    def solid_arrow_move(self) -> Move | None:
        return self.example_move if self.recommended_move is None else self.recommended_move

    @classmethod
    def from_turns(
        cls, played: tuple[Move, ...], better: tuple[Move, ...], cards: tuple[Card, ...]
    ) -> Highlights:
        """Mark the discards of `better` as right, and the others of `played` as wrong."""
        wrong_moves = tuple(move for move in played if move not in better)
        return cls(cards=cards, right_moves=better, wrong_moves=wrong_moves)

    def describe_card(self, card: Card) -> str:
        """Return the marks that `card` shows, such as "marked, shaded", for a screen reader."""
        marks = []
        if any(card in move.cards for move in self.right_moves):
            # Translators: Spoken after a card's name: taking it is the right move.
            marks.append(pgettext("mark on a card", "right to take"))
        if any(card in move.cards for move in self.wrong_moves):
            marks.append(pgettext("mark on a card", "wrong to take"))
        if card in (*self.cards, *(self.example_move or Move()).cards):
            marks.append(pgettext("mark on a card", "marked"))
        if card in self.shaded_cards:
            marks.append(pgettext("mark on a card", "shaded"))
        return join_items(marks)


class WhatIfSelection:
    """The marked and hovered pairs, for a preview of the next grid without them."""

    def __init__(self, legal_moves: list[Move], marked_moves: list[Move]) -> None:
        self._legal_moves = legal_moves
        self.marked_moves = [move for move in marked_moves if move in legal_moves]
        self.hovered_move: Move | None = None

    @property
    def moves(self) -> list[Move]:
        """The marked moves and the hovered one, which replaces any that shares a card with it."""
        return self._merge_move(self.hovered_move) if self.hovered_move else self.marked_moves

    def set_hovered_move(self, move: Move | None) -> None:
        self.hovered_move = move

    def toggle_move(self, move: Move) -> None:
        if move in self.marked_moves:
            self.marked_moves.remove(move)
        else:
            self.marked_moves = self._merge_move(move)
        self.hovered_move = None

    def cycle_card_moves(self, card: Card) -> None:
        """Mark the next of the pairs that contain `card`, or unmark the last one."""
        card_moves = [move for move in self._legal_moves if card in move.cards]
        current = next((move for move in card_moves if move in self.marked_moves), None)
        if remaining := card_moves[card_moves.index(current) + 1 :] if current else card_moves:
            self.toggle_move(remaining[0])
        elif current:
            self.toggle_move(current)

    def clear(self) -> None:
        self.marked_moves, self.hovered_move = [], None

    def _merge_move(self, move: Move) -> list[Move]:
        """Return the marked moves that share no card with `move`, followed by `move`."""
        return [*(other for other in self.marked_moves if not {*other.cards} & {*move.cards}), move]
