"""Sessions that play out the two lines of a turn's evaluation, without revealing the stock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.training.turns import play_turn


class PlayedLine(NamedTuple):
    """A session that holds a line, and its `cursors` before each turn and after the last."""

    session: Session
    cursors: list[int]


@dataclass(frozen=True, repr=False, kw_only=True)
class _FaceDownMonteCarlo(MonteCarlo):
    """Deals `hidden_cards` face down, and never pairs them."""

    hidden_cards: frozenset[Card]

    def get_legal_moves(self, position: Position) -> list[Move]:
        moves = super().get_legal_moves(position)
        return [move for move in moves if self.hidden_cards.isdisjoint(move.cards)]

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        for step in super().iter_steps(position, move):
            piles = (
                Pile(pile.cards, len(pile.cards)) if pile.top in self.hidden_cards else pile
                for pile in step.piles
            )
            yield step._replace(piles=tuple(piles))


def play_line(session: Session, start: int, line: Sequence[tuple[Move, ...]]) -> PlayedLine:
    """Play the turns of `line` from the cursor `start` of `session`, in a new session.

    The cards that are unseen at `start` stay face down.
    """
    game = _FaceDownMonteCarlo(
        **{field.name: getattr(session.game, field.name) for field in fields(session.game)},
        hidden_cards=frozenset(session.positions[start].get_unseen_cards()),
    )
    replay, cursors = Session(game, session.deal), [start]
    for move in session.moves[:start]:
        replay.play_legal_move(move)
    for discards in line:
        for move in play_turn(game, replay.position, discards)[0]:
            replay.play_legal_move(move)
        cursors.append(replay.cursor)
    return PlayedLine(replay, cursors)
