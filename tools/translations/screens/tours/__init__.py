"""The tours. Each one puts the window in a series of states, and yields a name for each."""

from collections.abc import Callable, Iterator

from tools.translations.screens.driver import TourDriver
from tools.translations.screens.tours.dialogs import visit_dialogs, visit_help, visit_statistics
from tools.translations.screens.tours.exercises import visit_training
from tools.translations.screens.tours.games import visit_play, visit_reviews, visit_tables

type Tour = Callable[[TourDriver], Iterator[str]]


TOURS: dict[str, Tour] = {
    "tables": visit_tables,
    "help": visit_help,
    "dialogs": visit_dialogs,
    "statistics": visit_statistics,
    "play": visit_play,
    "reviews": visit_reviews,
    "training": visit_training,
}
