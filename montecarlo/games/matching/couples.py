"""Couples and Handkerchief: pair the tops of piles, with no stock."""

from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.matching.base.pairs import PairingGame
from montecarlo.games.shared.decks import DECK_36
from montecarlo.games.shared.piles import EMPTY_PILE, deal_piles
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

_COMMON_RULES = (
    lazy_gettext(
        "Discard any two top cards of the same rank. When three or four match, you choose which "
        "two go. An empty pile stays empty."
    ),
    lazy_gettext("Discard every card to win. The game is lost when no two top cards match."),
)


@dataclass(frozen=True)
class Couples(PairingGame):
    slots = (
        *(Slot(Role.PILE, x * 1.36, 0, Fan.RIGHT, fan_length=0.26) for x in range(5)),
        *(Slot(Role.PILE, (x + 0.5) * 1.36, 1.05, Fan.RIGHT, fan_length=0.26) for x in range(4)),
        # Translators: Printed in the empty pile for discarded pairs, one card wide.
        Slot(Role.DISCARDS, 2.85, 2.2, placeholder=lazy_pgettext("pile", "Pairs")),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "A short deck of 36 cards, without the twos to fives, lies in nine piles of four. "
                "Only the top card of each pile is face up."
            ),
            *map(str, _COMMON_RULES),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        piles, _ = deal_piles(cards, [4] * 9, only_top_face_up=True)
        return Position((*piles, EMPTY_PILE))


@dataclass(frozen=True)
class Handkerchief(PairingGame):
    slots = (
        *(Slot(Role.COLUMN, x, 0, Fan.DOWN, fan_length=1.3) for x in range(10)),
        Slot(Role.DISCARDS, 4.5, 2.6, placeholder=lazy_pgettext("pile", "Pairs")),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "The whole deck lies face up in ten columns, so you can plan to the end. The top "
                "card of a column is the one that nothing covers."
            ),
            *map(str, _COMMON_RULES),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        columns, _ = deal_piles(cards, [6] * 2 + [5] * 8)
        return Position((*columns, EMPTY_PILE))


VARIANTS = (
    Couples(
        "couples",
        # Translators: People in pairs.
        lazy_pgettext("game name", "Couples"),
        lazy_gettext("Pair the top cards of nine small piles."),
        difficulty=lazy_gettext("Mostly luck, and quick"),
        deck=DECK_36,
    ),
    Handkerchief(
        "handkerchief",
        lazy_pgettext("game name", "Handkerchief"),
        lazy_gettext("Pair off ten columns, with every card in view."),
        difficulty=lazy_gettext("Skill; one deal in four can be won"),
        similar_games=("Nestor",),
    ),
)
