"""The parameters of a building game, the pile indices derived from them, and its deal."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property

from montecarlo.engine.cards import ACE, Card
from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.building.base.build_rules import NO_BUILDING, UP_IN_SUIT, BuildRule
from montecarlo.games.shared.piles import EMPTY_PILE, deal_piles, make_stock
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import LazyText, lazy_pgettext, pgettext


@dataclass(frozen=True, kw_only=True)
class BuildingConfig(Game):
    """Without a waste in `layout`, the stock deals one card to each of `deal_target_piles`."""

    rules_text: tuple[LazyText, ...] = field(compare=False, repr=False)
    layout: tuple[Slot, ...] = field(compare=False, repr=False)
    initial_heights: tuple[int, ...]  # The number of cards dealt to each of the first piles.
    only_top_face_up: bool = False
    has_starting_aces: bool = False  # Whether the aces are taken out to start the foundations.
    tableau_rule: BuildRule = NO_BUILDING
    run_rule: BuildRule = NO_BUILDING  # Holds between cards that move together.
    foundation_rule: BuildRule = UP_IN_SUIT
    has_wraparound: bool = False
    pass_limit: int | None = 1
    draw_count: int = 1
    # (same color, opposite color): a card is safe to play if no foundation of that color is lower
    # than its own by more than this. Any card that could be built on it can then go to a foundation
    # instead. None disables safe moves.
    safe_lag: tuple[int, int] | None = None

    family = Family.BUILDING
    # Translators: Caption of the number of cards on the foundations. Space is tight.
    score_label = lazy_pgettext("score label", "Built")
    marks_setting_name = "marks_building"

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return tuple(map(str, self.rules_text))

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.layout

    def get_piles_by_role(self, *roles: Role) -> tuple[int, ...]:
        """Return the indices of the piles with `roles`, in the order of `roles`."""
        return tuple(i for role in roles for i, slot in enumerate(self.slots) if slot.role is role)

    @cached_property
    def columns(self) -> tuple[int, ...]:
        return self.get_piles_by_role(Role.COLUMN, Role.PILE)

    @cached_property
    def foundations(self) -> tuple[int, ...]:
        return self.get_piles_by_role(Role.FOUNDATION)

    @cached_property
    def sources(self) -> tuple[int, ...]:
        return self.columns + self.get_piles_by_role(Role.FREE_CELL, Role.WASTE)

    @cached_property
    def targets(self) -> tuple[int, ...]:
        return self.foundations + self.columns * (self.tableau_rule != NO_BUILDING)

    @cached_property
    def stock_index(self) -> int | None:
        return next(iter(self.get_piles_by_role(Role.STOCK)), None)

    @cached_property
    def talon(self) -> Talon | None:
        piles = self.get_piles_by_role(Role.STOCK, Role.WASTE)
        return (
            Talon(piles[0], piles[1], self.pass_limit, self.draw_count) if len(piles) == 2 else None
        )

    @cached_property
    def deal_target_piles(self) -> tuple[int, ...]:
        return () if self.stock_index is None or self.talon else self.columns

    @cached_property
    def tableau_successors(self) -> dict[Card, tuple[Card, ...]]:
        return self.tableau_rule.compute_successors(self.deck, self.has_wraparound)

    @cached_property
    def foundation_successors(self) -> dict[Card, tuple[Card, ...]]:
        return self.foundation_rule.compute_successors(self.deck, self.has_wraparound)

    @cached_property
    def run_successors(self) -> dict[Card, tuple[Card, ...]]:
        return self.run_rule.compute_successors(self.deck)

    @cached_property
    def aces(self) -> tuple[Card, ...]:
        return self.get_cards_by_rank(ACE)

    def get_cards_by_rank(self, *ranks: int) -> tuple[Card, ...]:
        return tuple(card for card in self.deck if card.rank in ranks)

    @property
    def stock_action_label(self) -> str:
        if self.stock_index is None:
            return ""
        if len(self.deal_target_piles) > 1:
            # Translators: Deals one card to each column.
            return pgettext("stock button", "Deal a row")
        if self.draw_count == 1:
            # Translators: Turns up the stock's next card.
            return pgettext("stock button", "Turn a card")
        # Translators: Turns three cards from the stock to the waste.
        return pgettext("stock button", "Turn three")

    def get_stock_action_label(self, position: Position) -> str:
        return (
            self.talon.get_action_label(position, self.stock_action_label)
            if self.talon
            else self.stock_action_label
        )

    def get_short_stock_action_label(self, position: Position) -> str:
        if self.talon:
            return self.talon.get_short_action_label(position)
        if len(self.deal_target_piles) > 1:
            # Translators: One word for "Deal a row".
            return pgettext("short stock button", "Deal")
        # Translators: One word for "Turn a card" and "Turn three".
        return pgettext("short stock button", "Turn") if self.deal_target_piles else ""

    @property
    def covering_stock_index(self) -> int | None:
        return self.stock_index if self.deal_target_piles else None

    def get_interchangeable_piles(self, position: Position, unseen: Set[Card]) -> list[list[int]]:
        """Group the piles by role, except those that a known stock card will be dealt to."""
        stock = () if self.stock_index is None else position.piles[self.stock_index].cards
        is_deal_symmetric = not stock or (len(self.deal_target_piles) > 1 and unseen >= set(stock))
        return [
            [
                index
                for index in self.get_piles_by_role(role)
                if is_deal_symmetric or index not in self.deal_target_piles
            ]
            for role in (Role.COLUMN, Role.FREE_CELL, Role.FOUNDATION)
        ]

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        aces = [card for card in cards if self.has_starting_aces and card.rank == ACE]
        other_cards = [card for card in cards if card not in aces]
        dealt_piles, undealt_cards = deal_piles(
            other_cards, self.initial_heights, self.only_top_face_up
        )
        piles = dict(enumerate(dealt_piles))
        piles |= {index: Pile((ace,)) for index, ace in zip(self.foundations, aces, strict=False)}
        if self.stock_index is not None:
            piles[self.stock_index] = make_stock(undealt_cards)
        return Position(tuple(piles.get(index, EMPTY_PILE) for index in range(len(self.slots))))
