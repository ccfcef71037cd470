"""The lessons' diagrams: two rows of numbered cells, with only the cards that a rule is about."""

from typing import NamedTuple

from montecarlo.engine.cards import RANK_LETTERS, Card
from montecarlo.engine.position import Pile, Position
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.i18n import LazyText, lazy_gettext
from montecarlo.training.themes import Theme

OTHER_CELL, REACHABLE_CELL = ".", "+"


class LessonDiagram(NamedTuple):
    """`cells` has a character for each cell: a rank letter, `OTHER_CELL` or `REACHABLE_CELL`."""

    caption: LazyText
    cells: str

    def create_position(self) -> Position:
        """Return a position that has only the diagram's cards."""
        piles = [Pile()] * len(STANDARD.slots)
        for index, letter in enumerate(self.cells):
            if letter in RANK_LETTERS:
                suit = "SCHD"[self.cells[:index].count(letter)]
                piles[index] = Pile((Card(RANK_LETTERS.index(letter) + 1, suit),))
        return Position(tuple(piles))


# Except for distances, the first is a position and the others follow from it.
LESSON_DIAGRAMS = {
    Theme.PICTURE: (
        LessonDiagram(lazy_gettext("An example, with other cards"), "Q5588..Q.."),
        LessonDiagram(lazy_gettext("Both pairs taken: nothing touches"), "Q..Q......"),
        # Translators: Only the pair of fives is taken.
        LessonDiagram(lazy_gettext("Only the fives: the queens touch"), "Q88..Q...."),
    ),
    Theme.DISTANCES: (
        LessonDiagram(
            # Translators: "4 places on" is 4 cells further in reading order.
            lazy_gettext("Later cells that touch the queen: 1, 4, 5 and 6 places on"),
            "..Q+..+++.",
        ),
        LessonDiagram(lazy_gettext("At the left edge, only 1, 5 and 6 places on"), "Q+...++..."),
        LessonDiagram(lazy_gettext("At the right edge, only 4 and 5 places on"), "....Q...++"),
    ),
    Theme.LEAVE: (
        LessonDiagram(lazy_gettext("An example, with other cards"), "6J44.99.J6"),
        LessonDiagram(lazy_gettext("Both pairs taken: one pair touches"), "6J..J6...."),
        # Translators: The nines are not taken.
        LessonDiagram(lazy_gettext("The nines left: two pairs touch"), "6J.99.J6.."),
    ),
    Theme.THREE: (
        LessonDiagram(lazy_gettext("An example, with other cards"), "8K8K..8..."),
        LessonDiagram(lazy_gettext("Cells 1 and 7 taken: the kings stay apart"), "K8K......."),
        LessonDiagram(lazy_gettext("Cells 3 and 7 taken: the kings touch"), "8KK......."),
    ),
    Theme.LAST_PAIR: (
        LessonDiagram(lazy_gettext("The last two kings"), "K.33.88K.."),
        LessonDiagram(lazy_gettext("Both pairs taken: three places apart"), "K..K......"),
        # Translators: Only the pair of threes is taken.
        LessonDiagram(lazy_gettext("Only the threes: five places apart"), "K..88K...."),
    ),
    Theme.INTERLOCK: (
        LessonDiagram(lazy_gettext("The last sevens and nines"), "744979...."),
        LessonDiagram(lazy_gettext("The fours taken: neither pair can ever touch"), "7979......"),
    ),
    Theme.WAIT: (
        LessonDiagram(lazy_gettext("An example, with other cards"), ".8...8.JJ."),
        LessonDiagram(lazy_gettext("The jacks taken: the eights have not moved"), ".8...8...."),
    ),
    Theme.ENDGAME: (
        LessonDiagram(lazy_gettext("An example, with other cards"), "Q933944Q.."),
        # Translators: After those pairs are taken.
        LessonDiagram(lazy_gettext("After the threes and the fours"), "Q99Q......"),
        LessonDiagram(lazy_gettext("And after the nines"), "QQ........"),
    ),
}
