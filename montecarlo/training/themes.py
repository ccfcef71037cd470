"""The eight themes of lessons and puzzles, each with its strategy rule."""

from enum import StrEnum

from montecarlo.i18n import lazy_gettext, lazy_ngettext

MAX_READABLE_CARDS = 14  # The largest endgame that a player can work out mentally.


class Theme(StrEnum):
    """In teaching order. The values are stored in progress records and in the puzzle file."""

    PICTURE = "picture"
    DISTANCES = "distances"
    LEAVE = "leave"
    THREE = "three"
    LAST_PAIR = "last-pair"
    INTERLOCK = "interlock"
    WAIT = "wait"
    ENDGAME = "endgame"

    @property
    def heading(self) -> str:
        return str(_THEME_TEXTS[self][0])

    @property
    def rule(self) -> str:
        return str(_THEME_TEXTS[self][1])

    @property
    def first_help_text(self) -> str:
        """The first step of help: where to look, but not what to do."""
        return str(_THEME_TEXTS[self][2])


# (heading, rule, first help text) for each theme.
_THEME_TEXTS = {
    Theme.PICTURE: (
        # Translators: A lesson's title. "Picture" is a verb: imagine.
        lazy_gettext("Picture the grid"),
        lazy_gettext(
            "Before you take every pair, picture the cards closed up. If no pair would touch, "
            "leave one."
        ),
        lazy_gettext("Picture the cards closed up. Would any pair touch?"),
    ),
    Theme.DISTANCES: (
        # Translators: A lesson's title: at which distances two cards are adjacent.
        lazy_gettext("Which distances touch"),
        # Translators: A place is one step in the grid's reading order.
        lazy_gettext(
            "Cards two or three places apart never touch. Leave as few matching cards that way as "
            "you can."
        ),
        lazy_gettext(
            "Count the places between matching cards. Which would end up unable to touch?"
        ),
    ),
    Theme.LEAVE: (
        # Translators: A lesson's title: do not take a pair yet.
        lazy_gettext("Leave a pair"),
        lazy_gettext("Leave a pair whenever that gives more touching pairs after you consolidate."),
        lazy_gettext("Try leaving each pair in turn. Which cards would that bring together?"),
    ),
    Theme.THREE: (
        # Translators: A lesson's title: three cards of the same rank.
        lazy_gettext("Three of a rank"),
        lazy_gettext(
            "When a card has two partners, picture both grids and choose the one with more pairs."
        ),
        lazy_gettext("Some card has more than one possible partner. Which cards belong together?"),
    ),
    Theme.LAST_PAIR: (
        lazy_gettext("The last pair of a rank"),
        lazy_gettext(
            "The last two cards of a rank have no other partners. When two choices leave equally "
            "many pairs, keep those two from lying two or three places apart."
        ),
        lazy_gettext("Find the cards that have only one partner left. Where would they end up?"),
    ),
    Theme.INTERLOCK: (
        lazy_gettext("Blocked pairs"),
        lazy_gettext(
            "Above all, never let the last two sevens and nines, say, close up as 7-9-7-9. Each "
            "pair waits for the other, and the game is lost."
        ),
        lazy_gettext("Two pairs, each the last of its rank, could block each other. Find them."),
    ),
    Theme.WAIT: (
        # Translators: A lesson's title: which pairs can be taken later.
        lazy_gettext("What can wait"),
        lazy_gettext(
            "Cards before the first gap never move. Take the later pair, consolidate, and look "
            "again before you take the earlier one."
        ),
        lazy_gettext("Which pair would still touch if you left it for later?"),
    ),
    Theme.ENDGAME: (
        # Translators: A lesson's title: thinking several moves ahead.
        lazy_gettext("Reading an endgame"),
        lazy_ngettext(
            "With {count} card or fewer, play the game out in your head before you touch a card.",
            "With {count} cards or fewer, play the game out in your head before you touch a card.",
            MAX_READABLE_CARDS,
        ),
        lazy_gettext(
            "Look more than one consolidation ahead. Which pair will be hardest to bring together?"
        ),
    ),
}
