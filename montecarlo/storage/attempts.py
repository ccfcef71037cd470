"""One attempt at one deal, and its row in the database."""

import os
from dataclasses import dataclass, field
from datetime import date
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple
from zlib import crc32

from montecarlo.engine.game import Outcome
from montecarlo.engine.session import Session, SessionStats
from montecarlo.games import GAMES
from montecarlo.records.format import format_record, parse_canonical_record


class Ending(StrEnum):
    WON = auto()
    LOST = auto()
    ABANDONED = auto()


class Exclusion(IntFlag):
    """Why a result is in no statistics. Column `coached` of table `results` holds these flags."""

    COACHED = 1
    TYPED_START = 2
    DUPLICATE = 4  # An import found another result of the same attempt, which counts instead.


class SaveSlot(NamedTuple):
    """Holds one game in progress. A game has a default slot, one per day, and one for records."""

    game: str
    daily: date | None = None
    is_opened: bool = False

    @property
    def default(self) -> SaveSlot:
        return SaveSlot(self.game)


def _generate_id() -> int:
    return int.from_bytes(os.urandom(8)) >> 1


@dataclass(eq=False, repr=False)
class Attempt:
    """A session, with the flags that decide how it counts in the statistics."""

    session: Session
    daily: date | None = None
    is_opened: bool = False
    is_started: bool = False  # A move has been made in it. Until then it has no result.
    has_inherited_moves: bool = False  # It began after some moves, so its time is not comparable.
    is_coached: bool = False  # The coach has moved in it, so it counts nowhere.
    is_repeat: bool = False  # The player knows the deal from another attempt.
    id: int = field(default_factory=_generate_id)

    def __post_init__(self) -> None:
        self.has_inherited_moves |= self.has_typed_start

    @property
    def has_typed_start(self) -> bool:
        """Whether it began at a table typed in mid-game. Then it counts nowhere."""
        return self.session.deal.start is not None

    @property
    def slot(self) -> SaveSlot:
        return SaveSlot(self.session.game.id, self.daily, self.is_opened)

    @property
    def is_over(self) -> bool:
        return self.session.outcome is not Outcome.PLAYING

    @property
    def is_unaided(self) -> bool:
        is_disqualified = self.has_inherited_moves or self.is_coached or self.is_repeat
        return self.session.stats.is_unaided and not is_disqualified

    @property
    def fingerprint(self) -> str:
        """The game id and a CRC-32 of the cards: equal for a numbered and a typed deal."""
        cards = " ".join(map(str, self.session.deal.cards))
        if start := self.session.deal.start:
            cards += "".join(f" {len(pile.cards)}" for pile in start.piles)
        return f"{self.session.game.id} {crc32(cards.encode()):08x}"

    def make_next_attempt(self, session: Session) -> Attempt:
        """Return a new attempt at `session` in the same slot."""
        return Attempt(session, self.daily, self.is_opened, has_inherited_moves=bool(session.moves))


class AttemptRow(NamedTuple):
    """A row of table `plays`, without its checksum.

    `record` includes the moves that could be redone. `touched` grows with every save.
    """

    id: int
    game: str
    record: str
    cursor: int
    seconds: float
    hints: int
    solves: int
    undos: int
    daily: str | None
    opened: bool
    begun: bool
    inherited: bool
    coached: bool
    repeated: bool
    replaced: bool
    touched: float

    @classmethod
    def from_attempt(cls, attempt: Attempt, touched: float) -> AttemptRow:
        session, stats = attempt.session, attempt.session.stats
        return cls(
            *(
                attempt.id,
                session.game.id,
                format_record(session, include_undone=True),
                session.cursor,
            ),
            *(stats.seconds, stats.hints, stats.solves, stats.undos),
            attempt.daily.isoformat() if attempt.daily else None,
            *(
                attempt.is_opened,
                attempt.is_started,
                attempt.has_inherited_moves,
                attempt.is_coached,
                attempt.is_repeat,
            ),
            replaced=False,
            touched=touched,
        )

    @property
    def slot(self) -> SaveSlot:
        day = date.fromisoformat(self.daily) if self.daily else None
        return SaveSlot(self.game, day, bool(self.opened))

    @property
    def is_deal_revealed(self) -> bool:
        return bool(self.begun or self.inherited or self.hints or self.solves or self.undos)

    def to_attempt(self) -> Attempt:
        """Replay the record. Raises `RecordError` if it is illegal."""
        session = load_session(self.record)
        stats = SessionStats(self.seconds, self.hints, self.solves, self.undos)
        session.restore_state(self.cursor, stats)
        _, daily, opened = self.slot
        flags = map(bool, (self.begun, self.inherited, self.coached, self.repeated))
        return Attempt(session, daily, opened, *flags, id=self.id)  # type: ignore[misc]


def load_session(record: str) -> Session:
    """Replay a stored `record`. Raises `RecordError` if it is illegal."""
    return parse_canonical_record(record, GAMES)
