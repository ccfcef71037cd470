"""Decides whether one copy of an attempt is a later state of another."""

from typing import NamedTuple

from montecarlo.engine.notation import RecordError
from montecarlo.engine.position import Move
from montecarlo.storage.attempts import load_session


class MoveHistory(NamedTuple):
    """`cursor` is None for a result, all of whose moves are played. `undos` is None in format 1."""

    record: str
    cursor: int | None
    undos: int | None

    def contains(self, other: MoveHistory) -> bool:
        """Return whether this state equals `other`, or follows from it by its additional undos.

        Each undo is assumed to revert one move, so a doubtful case is False.
        """
        try:
            moves, other_moves = self._load_moves(), other._load_moves()
        except RecordError:
            return False
        undo_count = 0 if self.undos is None or other.undos is None else self.undos - other.undos
        shared_count = max(len(other_moves) - undo_count, 0)
        return undo_count >= 0 and moves[:shared_count] == other_moves[:shared_count]

    def _load_moves(self) -> list[Move]:
        return load_session(self.record).moves[: self.cursor]
