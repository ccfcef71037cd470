"""The texts of hints that explain no move. `search.reasons` explains moves."""

from montecarlo.i18n import lazy_gettext

WON = lazy_gettext("The game is won.")
NO_MOVE = lazy_gettext("There is no move left.")
NO_USEFUL_MOVE = lazy_gettext("No useful move can be found.")
SEARCH_GAVE_UP = lazy_gettext(
    "The search gave up without finding a way forward. There may still be one."
)
# Translators: The search is the program's search for a good move.
BEST_GUESS = lazy_gettext(
    "The search gave up without finding a way forward. This move is its best guess."
)
NO_OTHER_MOVE = lazy_gettext("No other useful move can be found.")
ALTERNATIVE_DEAL = lazy_gettext(
    "You could leave the table as it is, and see what the stock brings."
)
# Translators: "It" is the suggested move.
WINNING_LINE = lazy_gettext("It leads to a win.")
