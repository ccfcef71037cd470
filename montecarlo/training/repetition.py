"""Spaced repetition of the player's own mistakes."""

from datetime import date, timedelta
from typing import NamedTuple

_INTERVAL_DAYS = 1, 3, 7, 21, 60


class Repetition(NamedTuple):
    """`streak` counts clean solutions in a row. A retired mistake is due on `date.max`."""

    streak: int = 0
    due: date = date.min

    @property
    def is_retired(self) -> bool:
        return self.due == date.max

    def reschedule(self, today: date, *, is_clean: bool) -> Repetition:
        """Return the schedule after a try. A clean solution counts only once the mistake is due."""
        if not is_clean:
            return Repetition(0, today + timedelta(1))
        if today < self.due:
            return self
        if self.streak >= len(_INTERVAL_DAYS):
            return Repetition(self.streak + 1, date.max)
        return Repetition(self.streak + 1, today + timedelta(_INTERVAL_DAYS[self.streak]))
