"""Clock. The piles are the ranks from ace to king; `Position.counter` is the next source pile."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import KING, RANKS, Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import CARD_HEIGHT, CARD_WIDTH, Role, Slot, SlotLabel
from montecarlo.games.self_playing.base.dials import get_ellipse_point, make_clock_slots
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.piles import deal_piles, move_cards, replace_piles
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, pgettext

CENTER = KING - 1


def _generate_dial_slots() -> Iterator[Slot]:
    """Yield the slots, with an inner ring of hour labels, since cards cover the placeholders."""
    *hour_slots, center_slot = make_clock_slots(Role.PILE, RANKS)
    for hour, slot in enumerate(hour_slots, 1):
        x, y = get_ellipse_point(hour / 12, 2.15, 1.16)
        dx, dy = (x + 0.1 - slot.x) / CARD_WIDTH, (y - slot.y) / CARD_HEIGHT
        yield slot._replace(label=SlotLabel(str(hour), dx, dy))
    yield center_slot


@dataclass(frozen=True)
class Clock(SelfPlayingGame):
    slots = tuple(_generate_dial_slots())

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Thirteen piles of four lie face down: one at each hour, from the aces at one to "
                "the queens at twelve, and one in the centre for the kings."
            ),
            gettext(
                "A card from the centre is turned and goes to the pile of its rank. A face-down "
                "card from that pile is turned and goes to its own, and so on."
            ),
            gettext(
                "The fourth king stops the clock. The game is won if it is the very last card "
                "turned."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        piles, _ = deal_piles(cards, [4] * 13)
        return Position(tuple(Pile(pile.cards, hidden_count=4) for pile in piles), counter=CENTER)

    def has_next_move(self, position: Position) -> bool:
        return position.piles[position.counter].hidden_count > 0

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        source = position.counter
        pile = position.piles[source]
        *face_down, card = pile.cards[: pile.hidden_count]
        updated_pile = Pile((*face_down, *pile.face_up_cards, card), len(face_down))
        position = replace_piles(position, {source: updated_pile})._replace(counter=card.rank - 1)
        yield position
        if position.counter != source:
            yield move_cards(position, source, position.counter)

    def get_score(self, position: Position) -> int:
        return len(self.deck) - sum(pile.hidden_count for pile in position.piles)

    def get_status_text(self, position: Position) -> str:
        king_count = len(position.piles[CENTER].face_up_cards)
        # Translators: How many kings have been turned up.
        return pgettext("status", "{number} of 4 kings", number=king_count)


VARIANTS = (
    Clock(
        "clock",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Clock"),
        lazy_gettext("Fill the dial before the fourth king turns up."),
        aliases=("Travellers",),
        difficulty=lazy_gettext("Pure luck; 1 win in 13"),
    ),
)
