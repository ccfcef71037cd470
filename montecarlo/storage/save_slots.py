"""The games in progress, by save slot, and the results that they leave."""

import time
from collections.abc import Callable, Iterator
from datetime import date

from montecarlo.engine.notation import RecordError
from montecarlo.records.format import format_record
from montecarlo.storage.attempts import Attempt, AttemptRow, Ending, Exclusion, SaveSlot
from montecarlo.storage.store import Store, Write

_REPLACE_PLAY = f"REPLACE INTO plays VALUES ({'?, ' * len(AttemptRow._fields)}NULL)"


class SaveSlotRepository:
    """Keeps every `plays` row in memory too, so that play is unaffected if the disk fails.

    A replaced attempt is not counted until the player moves in the one that replaced it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: dict[int, AttemptRow] = {}
        self._known_fingerprints: set[str] = set()  # Possibly not yet in the database.
        self._writes: list[Write] = []
        self._generation = -1
        self.reload_if_stale()

    def list_recent_game_ids(self) -> list[str]:
        """Return the ids of the games in progress, most recently saved first."""
        return list(dict.fromkeys(row.game for row in self._list_rows_newest_first()))

    def find_latest_attempt(self, game_id: str) -> Attempt | None:
        """Return the most recently saved attempt at `game_id` that has not been replaced."""
        return self._find_first_attempt(lambda row: row.game == game_id and not row.replaced)

    def find_attempt(self, slot: SaveSlot) -> Attempt | None:
        """Return the attempt in progress in `slot`, or else a replaced one."""
        current = self._find_first_attempt(lambda row: row.slot == slot and not row.replaced)
        return current or self.find_replaced_attempt(slot)

    def find_replaced_attempt(self, slot: SaveSlot) -> Attempt | None:
        """Return the attempt in `slot` that can be taken back, preferring one with a move."""
        replaced_rows = [
            row for row in self._list_rows_newest_first() if row.slot == slot and row.replaced
        ]
        best = max(replaced_rows, key=lambda row: row.begun, default=None)
        return self._load_attempt(best) if best else None

    def list_started_daily_dates(self, game_id: str) -> set[date]:
        slots = (row.slot for row in self._rows.values() if row.begun and not row.coached)
        return {slot.daily for slot in slots if slot.daily and slot.game == game_id}

    def is_deal_known(self, attempt: Attempt) -> bool:
        """Return whether any attempt has shown the player more of this deal than its opening."""
        keys = [attempt.fingerprint, format_record(attempt.session.make_fresh_copy())]
        query = "SELECT 1 FROM known_deals WHERE deal IN (?, ?)"
        stored = self._store.read(lambda database: database.execute(query, keys).fetchall())
        return bool(stored) or attempt.fingerprint in self._known_fingerprints

    def start_attempt(self, attempt: Attempt) -> None:
        """Put a new or restored `attempt` in its slot, and mark the previous one replaced."""
        self.reload_if_stale()
        for row in self._list_other_rows_in_slot(attempt):
            previous = None if row.replaced else self._load_attempt(row)
            if (
                previous
                and not previous.is_over
                and (previous.is_started or attempt.id not in self._rows)
            ):
                self._put_row(row._replace(replaced=True))
            elif not (row.replaced and row.begun):
                self._delete_row(row.id)
        self.save_attempt(attempt)

    def record_move(self, attempt: Attempt, *, by_coach: bool) -> None:
        """Note a move in `attempt`; call `save_attempt` next.

        The player's own move, unlike the coach's, abandons what the attempt replaced.
        """
        self.reload_if_stale()
        attempt.is_started = True
        attempt.is_coached |= by_coach
        if by_coach:
            return
        for row in self._list_other_rows_in_slot(attempt):
            if row.begun and (previous := self._load_attempt(row)):
                self._writes += _make_result_writes(
                    previous, _get_ending(previous) or Ending.ABANDONED
                )
            self._delete_row(row.id)

    def save_attempt(self, attempt: Attempt) -> None:
        """Write `attempt`, any result of it, and all queued writes, in one transaction."""
        self.reload_if_stale()
        old_row = self._rows.get(attempt.id)
        attempt.is_opened |= bool(old_row and old_row.opened)
        save_counter = max((row.touched for row in self._rows.values()), default=0) + 1
        attempt.is_repeat |= bool(old_row and old_row.repeated)
        row = AttemptRow.from_attempt(attempt, save_counter)
        if old_row == row._replace(touched=save_counter - 1) and not self._writes:
            return  # Nothing has changed, as after resuming at launch.
        if row.is_deal_revealed and not (old_row and old_row.is_deal_revealed):
            attempt.is_repeat = self._record_known_deal(attempt, row)
            row = row._replace(repeated=attempt.is_repeat)
        self._put_row(row)
        self._writes += _make_result_writes(attempt, _get_ending(attempt))
        is_only_time_changed = (
            old_row and old_row._replace(seconds=row.seconds, touched=save_counter) == row
        )
        writes, self._writes = self._writes, []
        self._store.write(*writes, needs_backup=not is_only_time_changed)

    def leave_attempt(self, attempt: Attempt) -> None:
        """Save `attempt`, and queue its deletion if it has ended outside the default slot.

        An unplayed daily deal is deleted too. Call `start_attempt` or `save_attempt` next.
        """
        self.save_attempt(attempt)
        if attempt.slot != attempt.slot.default and (
            attempt.is_over or (attempt.daily and not attempt.is_started)
        ):
            self._delete_row(attempt.id)

    def reload_if_stale(self) -> None:
        """Merge in the stored rows, if the store has switched databases since the last call.

        A row in memory is newer than its stored copy. If it was made while the database could not
        be read, it moves to the slot for opened games rather than replace a stored game.
        """
        if self._generation == self._store.generation:
            return
        self._generation, query = self._store.generation, "SELECT * FROM plays"
        stored = self._store.read(lambda database: database.execute(query).fetchall()) or ()
        unseen = {row[0]: AttemptRow(*row[:-1]) for row in stored if row[0] not in self._rows}
        taken_slots = {row.slot for row in unseen.values() if row.begun}
        offset = max((row.touched for row in unseen.values()), default=0)
        for row in list(self._rows.values()):
            is_opened = row.opened or row.slot in taken_slots
            self._put_row(row._replace(opened=is_opened, touched=row.touched + offset))
        self._rows |= unseen

    def prepare_reload(self) -> Callable[[], None]:
        """Return a function to call after an import has changed the stored rows.

        It loads them, and keeps in memory only the rows that have been saved since this call.
        """
        old_rows = set(self._rows.values())

        def reload_rows() -> None:
            self._rows = {row.id: row for row in self._rows.values() if row not in old_rows}
            self.reload_if_stale()

        return reload_rows

    def discard_attempt(self, attempt: Attempt) -> None:
        """Queue the deletion of an `attempt` that has no moves. Call `save_attempt` next."""
        self._delete_row(attempt.id)

    def _list_rows_newest_first(self) -> list[AttemptRow]:
        return sorted(self._rows.values(), key=lambda row: -row.touched)

    def _list_other_rows_in_slot(self, attempt: Attempt) -> list[AttemptRow]:
        oldest_first = reversed(self._list_rows_newest_first())
        slot = self._rows[attempt.id].slot if attempt.id in self._rows else attempt.slot
        return [row for row in oldest_first if row.slot == slot and row.id != attempt.id]

    def _load_attempt(self, target_row: AttemptRow) -> Attempt | None:
        return self._find_first_attempt(lambda row: row.id == target_row.id)

    def _find_first_attempt(self, predicate: Callable[[AttemptRow], bool]) -> Attempt | None:
        while row := next(filter(predicate, self._list_rows_newest_first()), None):
            try:
                return row.to_attempt()
            except RecordError:  # Its checksum holds, so it stays in the file.
                del self._rows[row.id]
        return None

    def _record_known_deal(self, attempt: Attempt, row: AttemptRow) -> bool:
        """Record that the player knows `attempt`'s deal, and return whether it was known before."""
        fingerprint, was_known = attempt.fingerprint, self.is_deal_known(attempt)
        self._known_fingerprints.add(fingerprint)
        self._writes.append(
            Write("INSERT OR IGNORE INTO known_deals VALUES (?, NULL)", [fingerprint])
        )
        # An earlier attempt at the same deal is no longer unaided either.
        for other_row in list(self._rows.values()) if was_known else ():
            other_attempt = (
                other_row.game == row.game
                and other_row.is_deal_revealed
                and self._load_attempt(other_row)
            )
            if other_attempt and other_attempt.fingerprint == fingerprint:
                self._put_row(other_row._replace(repeated=True))
        return was_known

    def _put_row(self, row: AttemptRow) -> None:
        self._rows[row.id] = row
        self._writes.append(Write(_REPLACE_PLAY, row, ("play", row.id)))

    def _delete_row(self, attempt_id: int) -> None:
        self._rows.pop(attempt_id, None)
        self._writes.append(
            Write("DELETE FROM plays WHERE id = ?", [attempt_id], ("play", attempt_id))
        )


def _get_ending(attempt: Attempt) -> Ending | None:
    return Ending(attempt.session.outcome) if attempt.is_started and attempt.is_over else None


def _make_result_writes(attempt: Attempt, ending: Ending | None) -> Iterator[Write]:
    """Yield the writes that make `attempt`'s stored result agree with `ending`.

    A stored win is never removed. A loss is removed when it is undone.
    """
    session, stats = attempt.session, attempt.session.stats
    delete_undone_sql = "DELETE FROM results WHERE play = ? AND ending != 'won' AND ending IS NOT ?"
    yield Write(delete_undone_sql, (attempt.id, ending), ("undone", attempt.id, ending))
    if ending:
        exclusions = (
            Exclusion.COACHED * attempt.is_coached | Exclusion.TYPED_START * attempt.has_typed_start
        )
        yield Write(
            f"INSERT INTO results SELECT NULL, ?1{', ?' * 15}, NULL "
            "WHERE NOT EXISTS (SELECT 1 FROM results WHERE play = ?1)",
            (
                *(attempt.id, session.game.id, ending, time.time(), date.today().isoformat()),
                *(session.score, None if attempt.has_inherited_moves else stats.seconds),
                *(attempt.is_unaided, exclusions, stats.hints, stats.solves, stats.undos),
                *(None if attempt.has_inherited_moves else session.cursor, session.points),
                *(attempt.daily and attempt.daily.isoformat(), format_record(session)),
            ),
        )
