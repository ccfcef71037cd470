"""The eight lessons: each has a rule, its measured gain in win rate, and a few exercises."""

from dataclasses import dataclass, replace
from functools import cached_property

from montecarlo.analysis import format_percent
from montecarlo.engine.notation import parse_card
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.i18n import gettext
from montecarlo.training.exercise import Exercise, unpack_session
from montecarlo.training.lesson_exercises import (
    EXERCISE_DEFINITIONS,
    FULL_GRID_DEFINITIONS,
    ExerciseDefinition,
)
from montecarlo.training.themes import Theme
from montecarlo.training.win_rates import get_strategy_win_rate


@dataclass(frozen=True)
class Lesson:
    theme: Theme

    @property
    def key(self) -> str:
        return f"lesson/{self.theme}"

    @property
    def title(self) -> str:
        return self.theme.heading

    @property
    def rule(self) -> str:
        return self.theme.rule

    @property
    def definitions(self) -> tuple[ExerciseDefinition, ...]:
        full_grid = FULL_GRID_DEFINITIONS.get(self.theme)
        return EXERCISE_DEFINITIONS[self.theme] + ((full_grid,) if full_grid else ())

    @property
    def exercise_count(self) -> int:
        return len(self.definitions)

    @property
    def required_exercises(self) -> tuple[Exercise, ...]:
        """The exercises that finish the lesson. Stored progress depends on which these are."""
        return self.exercises[: len(EXERCISE_DEFINITIONS[self.theme])]

    @property
    def win_rate(self) -> float:
        """The fraction of deals won with this lesson's rule and all earlier ones."""
        return get_strategy_win_rate(STANDARD, self.theme)

    @property
    def gain_text(self) -> str:
        previous_theme = [None, *Theme][list(Theme).index(self.theme)]
        before, after = (
            format_percent(get_strategy_win_rate(STANDARD, last_theme))
            for last_theme in (previous_theme, self.theme)
        )
        if previous_theme:
            # Translators: {before} and {after} are percentages.
            return gettext(
                "Adding this rule took a simulated player from winning {before} of deals "
                "to {after}.",
                before=before,
                after=after,
            )
        # Translators: {before} and {after} are percentages.
        return gettext(
            "A simulated player who took every pair won {before} of deals; with this rule, "
            "{after}.",
            before=before,
            after=after,
        )

    @cached_property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple(
            replace(
                Exercise.from_session(
                    f"{self.key}/{number}", self.theme, unpack_session(definition.packed_session)
                ),
                goal=definition.goal,
                success_text=definition.success_text,
                cards=tuple(map(parse_card, definition.highlighted_cards.split())),
            )
            for number, definition in enumerate(self.definitions, 1)
        )


LESSONS = tuple(map(Lesson, Theme))
