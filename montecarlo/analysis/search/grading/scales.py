"""What each game's grades measure, and their thresholds."""

from dataclasses import dataclass

from montecarlo.analysis.results import Difficulty
from montecarlo.analysis.search.grading import simple_player
from montecarlo.engine.position import Position
from montecarlo.i18n import ngettext


@dataclass(frozen=True)
class WinScale:
    """Grades by the number of trials that are won. A deal is hard if none is."""

    preference: simple_player.Preference
    trial_count: int
    easy_minimum: int

    def measure_trial(self, start: Position, end: Position, is_won: bool) -> int:
        return is_won

    def grade_total(self, total: int) -> Difficulty:
        if total >= self.easy_minimum:
            return Difficulty.EASY
        return Difficulty.MEDIUM if total else Difficulty.HARD

    def describe_grades(self) -> dict[Difficulty, str]:
        return {
            # Translators: Describes a grade of deal. A simulated player made {count} tries.
            Difficulty.EASY: ngettext(
                "Making just the obvious moves won at least {minimum} of {count} try.",
                "Making just the obvious moves won at least {minimum} of {count} tries.",
                self.trial_count,
                minimum=self.easy_minimum,
            ),
            # Translators: Describes a grade of deal. A simulated player made {count} tries.
            Difficulty.MEDIUM: ngettext(
                "Making just the obvious moves won 1 to {maximum} of {count} try.",
                "Making just the obvious moves won 1 to {maximum} of {count} tries.",
                self.trial_count,
                maximum=self.easy_minimum - 1,
            ),
            # Translators: Describes a grade of deal. A simulated player made {count} tries.
            Difficulty.HARD: ngettext(
                "It can be won, but making just the obvious moves lost {count} try.",
                "It can be won, but making just the obvious moves lost all {count} tries.",
                self.trial_count,
            ),
        }


@dataclass(frozen=True)
class RevealScale:
    """Grades by the mean number of face-down tableau cards revealed, where wins are too rare."""

    preference: simple_player.Preference
    trial_count: int
    easy_minimum: int
    medium_minimum: int

    def measure_trial(self, start: Position, end: Position, is_won: bool) -> int:
        # Only the stock has no face-up card at the start.
        return sum(
            before.hidden_count - after.hidden_count
            for before, after in zip(start.piles, end.piles, strict=True)
            if before.face_up_cards
        )

    def grade_total(self, total: int) -> Difficulty:
        mean = total // self.trial_count
        if mean >= self.easy_minimum:
            return Difficulty.EASY
        return Difficulty.MEDIUM if mean >= self.medium_minimum else Difficulty.HARD

    def describe_grades(self) -> dict[Difficulty, str]:
        return {
            # Translators: Describes a grade of deal. To turn up is to turn face up.
            Difficulty.EASY: ngettext(
                "It can be won. The obvious moves turn up {count} or more cards, on average.",
                "It can be won. The obvious moves turn up {count} or more cards, on average.",
                self.easy_minimum,
            ),
            # Translators: Describes a grade of deal. To turn up is to turn face up.
            Difficulty.MEDIUM: ngettext(
                "It can be won. The obvious moves turn up {minimum} to {count} card, on average.",
                "It can be won. The obvious moves turn up {minimum} to {count} cards, on average.",
                self.easy_minimum,
                minimum=self.medium_minimum,
            ),
            # Translators: Describes a grade of deal. To turn up is to turn face up.
            Difficulty.HARD: ngettext(
                "It can be won. The obvious moves turn up under {count} card, on average.",
                "It can be won. The obvious moves turn up under {count} cards, on average.",
                self.medium_minimum,
            ),
        }


type Scale = WinScale | RevealScale

# Keyed by game id. A change here requires new lists: see docs/development/levels.md.
SCALES: dict[str, Scale] = {
    "klondike/draw-three": WinScale(simple_player.rate_klondike_move, 20, 10),
    "klondike/draw-one": WinScale(simple_player.rate_klondike_move, 20, 14),
    "klondike/vegas": WinScale(simple_player.rate_klondike_move, 20, 10),
    "klondike/one-pass": WinScale(simple_player.rate_klondike_move, 20, 10),
    "freecell": WinScale(simple_player.rate_freecell_move, 12, 7),
    "spider/one-suit": WinScale(simple_player.rate_spider_move, 12, 8),
    "spider/two-suits": RevealScale(simple_player.rate_spider_move, 16, 26, 19),
    "spider/four-suits": RevealScale(simple_player.rate_spider_move, 16, 20, 14),
    "pyramid/classic": WinScale(simple_player.rate_pyramid_move, 20, 10),
    "pyramid/relaxed": WinScale(simple_player.rate_pyramid_move, 20, 14),
    "golf": WinScale(simple_player.rate_golf_move, 50, 10),
    "golf/wrap": WinScale(simple_player.rate_golf_move, 50, 20),
    "tripeaks": WinScale(simple_player.rate_golf_move, 20, 14),
}
