"""Fan: two decks are sorted by rank into a semicircle."""

from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import ACE, KING, Card, get_rank_symbol
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.dials import DialGame, get_ellipse_point
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import LazyText, gettext, join_sentences, lazy_gettext, lazy_pgettext, ngettext


@dataclass(frozen=True)
class ClockFan(DialGame):
    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        points = {rank: get_ellipse_point((rank - 6.5) / 22, 4.9, 3.5) for rank in range(ACE, KING)}
        points[KING] = (0, 0.6)
        piles = (
            Slot(Role.FOUNDATION, *points[rank], placeholder=get_rank_symbol(rank))
            for rank in self.piles_by_rank
        )
        y = 0.3 if self.excluded_rank else -1.1
        return (*piles, Slot(Role.STOCK, -0.55, y), Slot(Role.WASTE, 0.55, y))

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        kings_text = (
            gettext("Kings have no pile: they stay on the waste and block the cards under them.")
            if self.excluded_rank
            else gettext("The kings make the fan's handle.")
        )
        return (
            join_sentences(
                gettext("Two decks are sorted into a fan, with a pile for each rank up to queen."),
                kings_text,
            ),
            gettext(
                "Cards are turned one at a time. Any suit may start a pile, and then the colours "
                "must alternate. A card that does not fit waits on the waste, whose top card is "
                "placed as soon as it fits."
            ),
            ngettext(
                "The game is won if all {count} card reaches its pile in three passes.",
                "The game is won if all {count} cards reach their piles in three passes.",
                self.max_score,
            ),
        )

    def can_start_pile(self, position: Position, card: Card) -> bool:
        return True


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    summary: LazyText,
    difficulty: LazyText,
    excluded_rank: int | None = None,
) -> ClockFan:
    return ClockFan(
        f"clock-fan/{id_suffix}",
        # Translators: A hand-held fan.
        lazy_pgettext("game name", "Fan"),
        summary,
        variant=variant,
        aliases=("Clock",),
        difficulty=difficulty,
        description=lazy_gettext("Two decks sort themselves into a fan."),
        deck=TWO_DECKS,
        pass_limit=3,
        excluded_rank=excluded_rank,
    )


VARIANTS = (
    _make_variant(
        "with-kings",
        lazy_pgettext("variant", "With Kings"),
        lazy_gettext("Two decks sort themselves into a fan."),
        lazy_gettext("Pure luck; usually won"),
    ),
    _make_variant(
        "no-kings",
        lazy_pgettext("variant", "No Kings"),
        lazy_gettext("A fan in which the kings get in the way."),
        lazy_gettext("Pure luck; 1 win in 4"),
        KING,
    ),
)
