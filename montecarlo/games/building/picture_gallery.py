"""Picture Gallery: build by threes until each of the 24 gallery piles shows a court card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import ACE, Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Fan, Role, Slot, SlotLabel
from montecarlo.games.building.base.build_rules import BuildRule, SuitRule
from montecarlo.games.building.base.building import BuildingGame, MoveSource
from montecarlo.games.building.base.tableau import GAP, STOCK, make_slot_row
from montecarlo.games.building.base.text import explain_accepted_cards
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_pgettext

ROW_LENGTH = 8
GALLERY_PILES = range(3 * ROW_LENGTH)
_BASE_RANKS = (2, 4), (3,), (2, 4)
_SEQUENCE_LABELS = {2: "2-5-8-J", 3: "3-6-9-Q", 4: "4-7-10-K"}


def _make_gallery_row(y: int) -> list[Slot]:
    ranks = _BASE_RANKS[y]
    # Translators: The ranks that can start a pile. One card wide.
    placeholder: LazyText | str = "3" if ranks == (3,) else lazy_pgettext("pile", "2 or 4")
    template = Slot(
        Role.PILE, fan=Fan.RIGHT, max_fanned_cards=1, placeholder=placeholder, is_goal=True
    )
    first, *other_slots = make_slot_row(template, ROW_LENGTH, 1 + GAP, 1.04 * y, pitch=1.05)
    label = SlotLabel("\n".join(_SEQUENCE_LABELS[rank] for rank in ranks), dx=-1.4)
    return [first._replace(label=label), *other_slots]


def has_base_card(index: int, cards: Sequence[Card]) -> bool:
    """Return whether pile `index` is in the gallery and `cards` start with its row's base rank."""
    return (
        index in GALLERY_PILES and bool(cards) and cards[0].rank in _BASE_RANKS[index // ROW_LENGTH]
    )


@dataclass(frozen=True)
class PictureGallery(BuildingGame):
    # Translators: Caption of the number of cards hung as pictures. Space is tight.
    score_label = lazy_pgettext("score label", "Hung")

    @cached_property
    def deal_target_piles(self) -> tuple[int, ...]:
        return self.get_piles_by_role(Role.RESERVE)

    @cached_property
    def sources(self) -> tuple[int, ...]:
        return (*GALLERY_PILES, *self.deal_target_piles)

    @cached_property
    def targets(self) -> tuple[int, ...]:
        return tuple(GALLERY_PILES)

    def get_slots(self, position: Position) -> tuple[Slot, ...]:
        return tuple(
            slot._replace(is_framed=True)
            if has_base_card(index, position.piles[index].cards)
            else slot
            for index, slot in enumerate(self.slots)
        )

    def get_movable_cards(self, position: Position) -> dict[Card, MoveSource]:
        piles = ((index, position.piles[index].cards) for index in self.sources)
        return {
            cards[-1]: (source, 1)
            for source, cards in piles
            if cards and not has_base_card(source, cards)
        }

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card]:
        cards = position.piles[target].cards
        if not cards:
            return self.get_cards_by_rank(*_BASE_RANKS[target // ROW_LENGTH])
        return self.foundation_successors[cards[-1]] if has_base_card(target, cards) else ()

    def explain_immovable_card(self, position: Position, card: Card) -> str:
        if position.get_pile_indices()[card] in GALLERY_PILES:
            return gettext("A card in a frame never moves")
        return super().explain_immovable_card(position, card)

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if not position.piles[target].cards:
            if _BASE_RANKS[target // ROW_LENGTH] == (3,):
                return gettext("This empty pile takes only a three")
            return gettext("This empty pile takes only a two or a four")
        if not has_base_card(target, position.piles[target].cards):
            return gettext("Nothing goes on a card that has no frame")
        return explain_accepted_cards(
            position.piles[target].cards[-1], accepted_cards, self.foundation_rule
        )

    def get_score(self, position: Position) -> int:
        return sum(
            len(pile.cards)
            for index, pile in enumerate(position.piles)
            if has_base_card(index, pile.cards)
        )


VARIANTS = (
    PictureGallery(
        "picture-gallery",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Picture Gallery"),
        # Translators: Each card is three ranks above the previous one.
        lazy_gettext("Build by threes to a wall of court cards."),
        aliases=("Parade",),
        difficulty=lazy_gettext("Skill and luck, and hard"),
        similar_games=("Royal Parade", "Virginia Reel"),
        deck=tuple(card for card in TWO_DECKS if card.rank != ACE),
        rules_text=(
            lazy_gettext(
                "Fill the gallery's three rows with jacks, queens and kings to win. Each of its 24 "
                "piles is built in one suit, by threes, as shown beside its row."
            ),
            lazy_gettext(
                "A pile starts with a 3 in the middle row, or a 2 or 4 in the others. It then has "
                "a frame, and its cards stay for good. A card with no frame is only in the way: "
                "move it, and the space can start a pile."
            ),
            lazy_gettext(
                "Play any unframed card, or the last card of a reserve pile below, onto a framed "
                "pile that it continues or into a space that it can start."
            ),
            lazy_gettext("The stock deals a card to every reserve pile, eight times in all."),
        ),
        layout=(
            *(slot for y in range(len(_BASE_RANKS)) for slot in _make_gallery_row(y)),
            *make_slot_row(
                Slot(Role.RESERVE, fan=Fan.DOWN, fan_length=1.4),
                ROW_LENGTH,
                1 + GAP,
                3.25,
                pitch=1.05,
            ),
            STOCK._replace(y=3.25),
        ),
        initial_heights=(1,) * (4 * ROW_LENGTH),
        foundation_rule=BuildRule((3,), SuitRule.SAME),
    ),
)
