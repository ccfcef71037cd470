"""Spider."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import ACE, KING, RANKS, Card, number_copies
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.building.base.build_rules import DOWN, DOWN_IN_SUIT
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import STOCK, make_column_slot, make_slot_row
from montecarlo.games.building.base.text import SUIT_RUNS_TEXT
from montecarlo.games.shared.piles import move_cards, reveal_top_cards
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_join_sentences, lazy_pgettext

_FOUNDATION_SLOTS = make_slot_row(
    Slot(Role.FOUNDATION, is_outlined=False, is_aside=True, can_shrink=True), 8, x=1.6, pitch=0.24
)
_LAYOUT = (
    *make_slot_row(make_column_slot(2.55), 10),
    STOCK._replace(is_aside=True, can_shrink=True, packet_size=10),
    *_FOUNDATION_SLOTS,
)


@dataclass(frozen=True)
class Spider(BuildingGame):
    has_points = True

    @cached_property
    def targets(self) -> tuple[int, ...]:
        return self.columns

    def can_fill_columns(self, card_count: int) -> bool:
        """Return whether `card_count` cards can fill every column, as a deal then requires."""
        return card_count >= len(self.columns)

    def get_stock_restriction(self, position: Position) -> LazyText | None:
        heights = [len(position.piles[index].cards) for index in self.columns]
        must_fill_columns = 0 in heights and self.can_fill_columns(sum(heights))
        return super().get_stock_restriction(position) or (
            lazy_gettext("Fill every column before you deal") if must_fill_columns else None
        )

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        base_steps = list(super().iter_steps(position, move))
        yield from base_steps
        position = base_steps[-1]
        for index in self.columns if move.to_pile is None else (move.to_pile,):
            if _is_complete_run(position.piles[index].face_up_cards[-KING:]):
                foundation = next(i for i in self.foundations if not position.piles[i].cards)
                position = move_cards(position, index, foundation, KING)
                yield position
                if position.piles[index].cards and not position.piles[index].face_up_cards:
                    position = reveal_top_cards(position, index)
                    yield position

    def compute_points(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        run_count = self.get_score(positions[len(moves)]) // KING
        return 500 - len(moves) + 100 * run_count

    def is_run_completed(self, before: Position, result: Position) -> bool:
        return self.get_score(result) > self.get_score(before)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if move.to_pile in self.foundations:
            # Translators: It leaves the table automatically.
            return gettext("Only a whole run from king to ace leaves, by itself")
        return super().explain_illegal_move(position, move)


def _is_complete_run(cards: tuple[Card, ...]) -> bool:
    return (
        len(cards) == KING
        and cards[-1].rank == ACE
        and all(card[:2] == (KING - depth, cards[0].suit) for depth, card in enumerate(cards))
    )


def _make_variant(
    id_suffix: str, variant: LazyText, suits: str, summary: LazyText, difficulty: LazyText
) -> Spider:
    building_text = (
        lazy_gettext("Build the columns down. A descending run moves as one, whole or in part.")
        if len(suits) == 1
        else SUIT_RUNS_TEXT
    )
    return Spider(
        f"spider/{id_suffix}",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Spider"),
        summary,
        variant=variant,
        difficulty=difficulty,
        description=lazy_gettext("Untangle two decks into runs from king to ace."),
        similar_games=("Spiderette", "Scorpion"),
        deck=number_copies(
            Card(rank, suit) for suit in suits * (8 // len(suits)) for rank in RANKS
        ),
        rules_text=(
            lazy_gettext(
                "Make a run of one suit from king down to ace at the end of a column, and it "
                "leaves the table. Clear eight such runs to win, in as few moves as you can."
            ),
            lazy_join_sentences(
                building_text,
                lazy_gettext(
                    "Any card or run may fill an empty column, and a face-down card turns up when "
                    "it is uncovered."
                ),
            ),
            lazy_gettext(
                "The stock deals a card to every column, five times in all. Empty columns must be "
                "filled first, unless fewer than ten cards are left in the columns."
            ),
            lazy_gettext(
                "You start with 500 points. Each move costs 1, and each finished run earns 100."
            ),
        ),
        layout=_LAYOUT,
        initial_heights=(6,) * 4 + (5,) * 6,
        only_top_face_up=True,
        tableau_rule=DOWN,
        run_rule=DOWN_IN_SUIT,
    )


VARIANTS = (
    _make_variant(
        "one-suit",
        lazy_pgettext("variant", "One Suit"),
        "S",
        lazy_gettext("Make runs from king to ace, all in spades."),
        lazy_gettext("Skill, and easy"),
    ),
    _make_variant(
        "two-suits",
        lazy_pgettext("variant", "Two Suits"),
        "SH",
        lazy_gettext("Make runs in spades and in hearts."),
        lazy_gettext("Skill and luck, and hard"),
    ),
    _make_variant(
        "four-suits",
        lazy_pgettext("variant", "Four Suits"),
        "CSHD",
        lazy_gettext("Make runs in all four suits."),
        lazy_gettext("Skill and luck, and very hard"),
    ),
)
