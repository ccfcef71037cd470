"""Mahjong Solitaire. The piles are the tile locations, layer by layer upward, and the discards."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from random import Random

from montecarlo.engine.cards import TILES, Card, number_copies
from montecarlo.engine.deals import Deal, shuffle_items
from montecarlo.engine.position import DEAL, SHUFFLE, Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.matching.base.pairs import DISCARDS, PairingGame
from montecarlo.games.matching.mahjong_layouts import MOUND, TERRACE, TURTLE, TileLocation
from montecarlo.games.shared.piles import EMPTY_PILE, reveal_top_cards
from montecarlo.i18n import LazyText, gettext, join_sentences, lazy_gettext, lazy_pgettext, ngettext

_UNIQUE_SUITS = "FN"  # One of each flower and season; any two of a suit make a pair.
_FULL_TILE_SET = [tile for tile in TILES for _ in range(1 if tile.suit in _UNIQUE_SUITS else 4)]
_MATCH_KEYS = {tile[:2]: index // 4 + 1 for index, tile in enumerate(_FULL_TILE_SET)}


@dataclass(frozen=True)
class Mahjong(PairingGame):
    locations: tuple[TileLocation, ...] = field(default=TURTLE, compare=False, repr=False)

    is_always_winnable = has_tiles = True
    marks_setting_name = "marks_tiles"

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        y, x = max((location.y, location.x) for location in self.locations)
        discards = TileLocation(x + 4, y, 0).slot._replace(
            role=Role.DISCARDS, is_outlined=True, placeholder=lazy_pgettext("pile", "Pairs")
        )
        return (*(location.slot for location in self.locations), discards)

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        has_bonus_tiles = len(self.deck) == len(_FULL_TILE_SET)
        return (
            join_sentences(
                gettext("Remove two matching tiles if both are free."),
                gettext("Any two flowers match, and so do any two seasons.")
                if has_bonus_tiles
                else "",
            ),
            gettext(
                "A tile is free when nothing lies on any part of it, and its left or its right "
                "side touches no other tile."
            ),
            join_sentences(
                ngettext(
                    "Remove all {count} tile to win.",
                    "Remove all {count} tiles to win.",
                    len(self.deck),
                ),
                gettext(
                    "Every numbered deal can be won, but the wrong pair can spoil it: the game is "
                    "lost when no two free tiles match, unless you then accept a shuffle of the "
                    "rest."
                ),
            ),
        )

    @cached_property
    def neighbor_masks(self) -> list[tuple[int, int, int]]:
        """For each location, bit masks of the locations over it, to its left and to its right."""

        def make_mask(predicate: Callable[..., bool], *arguments: object) -> int:
            return sum(
                1 << i for i, other in enumerate(self.locations) if predicate(other, *arguments)
            )

        return [
            (
                make_mask(TileLocation.is_covering, location),
                make_mask(TileLocation.is_adjacent, location, -1),
                make_mask(TileLocation.is_adjacent, location, 1),
            )
            for location in self.locations
        ]

    @cached_property
    def hidden_indices(self) -> dict[int, int]:
        """Maps a location's index to that of the one exactly beneath it, which only it hides."""
        indices: dict[tuple[int, int, int], int] = {
            location: i for i, location in enumerate(self.locations)
        }
        return {
            i: indices[x, y, z - 1] for (x, y, z), i in indices.items() if (x, y, z - 1) in indices
        }

    def get_free_indices(self, occupied_indices: list[int]) -> list[int]:
        """Return those of `occupied_indices` whose tiles are uncovered and have an open side."""
        occupied_mask = sum(1 << index for index in occupied_indices)
        free_indices = []
        for index in occupied_indices:
            cover_mask, left_mask, right_mask = self.neighbor_masks[index]
            if not (
                occupied_mask & cover_mask
                or (occupied_mask & left_mask and occupied_mask & right_mask)
            ):
                free_indices.append(index)
        return free_indices

    def get_occupied_indices(self, position: Position) -> list[int]:
        return [index for index, pile in enumerate(position.piles[:DISCARDS]) if pile.cards]

    def make_random_pairs(self, tiles: Iterable[Card], rng: Random) -> list[tuple[Card, Card]]:
        """Return `tiles` as matching pairs, in random order."""
        sorted_tiles = sorted(shuffle_items(tiles, rng), key=self.get_match_key)
        return shuffle_items(zip(sorted_tiles[::2], sorted_tiles[1::2], strict=True), rng)

    def generate_winnable_layout(self, number: int) -> dict[int, Card]:
        """Return the tiles of deal `number`, keyed by location index in a winning order.

        Assign a matching pair to two free locations at a time, and restart at a dead end.
        """
        rng = Random(number)
        pairs = self.make_random_pairs(self.deck, rng)
        tiles_by_index: dict[int, Card] = {}
        while unassigned_indices := [
            index for index in range(len(self.deck)) if index not in tiles_by_index
        ]:
            free_indices = shuffle_items(self.get_free_indices(unassigned_indices), rng)
            if len(free_indices) < 2:
                tiles_by_index.clear()
            else:
                tiles_by_index.update(
                    zip(free_indices[:2], pairs[len(tiles_by_index) // 2], strict=True)
                )
        return tiles_by_index

    def make_numbered_deal(self, number: int) -> Deal:
        tiles_by_index = self.generate_winnable_layout(number)
        return Deal(
            number_copies(tiles_by_index[index] for index in sorted(tiles_by_index)), number
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return self._make_position(dict(enumerate(cards)), EMPTY_PILE)

    def _make_position(self, tiles: dict[int, Card], discards: Pile) -> Position:
        hidden_indices = {self.hidden_indices.get(index) for index in tiles}
        piles = (
            Pile((tiles[index],), int(index in hidden_indices)) if index in tiles else EMPTY_PILE
            for index in range(len(self.locations))
        )
        return Position((*piles, discards))

    def find_removal_order(self, occupied_indices: list[int], rng: Random) -> list[int] | None:
        """Return `occupied_indices` ordered so that each successive two are free, or None."""
        dead_ends: set[tuple[int, ...]] = set()

        def search_order(remaining: list[int]) -> list[int] | None:
            if not remaining:
                return []
            if tuple(remaining) not in dead_ends:
                for pair in combinations(shuffle_items(self.get_free_indices(remaining), rng), 2):
                    suffix = search_order([index for index in remaining if index not in pair])
                    if suffix is not None:
                        return [*pair, *suffix]
                dead_ends.add(tuple(remaining))
            return None

        return search_order(occupied_indices)

    def get_reshuffle_move(self, position: Position) -> Move | None:
        if self.get_card_moves(position):
            return None
        return (
            SHUFFLE
            if self.find_removal_order(self.get_occupied_indices(position), Random(0))
            else None
        )

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if move != SHUFFLE:
            yield from super().iter_steps(position, move)
            return
        occupied_indices = self.get_occupied_indices(position)
        tiles = [position.piles[index].cards[0] for index in occupied_indices]
        # Seeded by the position, so that a replay shuffles identically.
        rng = Random(" ".join(map(str, tiles)))
        removal_order = self.find_removal_order(occupied_indices, rng)
        assert removal_order
        paired_tiles = [tile for pair in self.make_random_pairs(tiles, rng) for tile in pair]
        yield self._make_position(
            dict(zip(removal_order, paired_tiles, strict=True)), position.piles[DISCARDS]
        )

    def get_match_key(self, card: Card) -> int:
        return _MATCH_KEYS[card[:2]]

    def get_available_cards(self, position: Position) -> dict[Card, int]:
        return {
            position.piles[index].cards[0]: index
            for index in self.get_free_indices(self.get_occupied_indices(position))
        }

    def reveal_uncovered_card(self, position: Position, source: int) -> Position:
        return (
            reveal_top_cards(position, self.hidden_indices[source])
            if source in self.hidden_indices
            else position
        )

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if move.cards or move == DEAL or self.is_won(position):
            return super().explain_illegal_move(position, move)
        return gettext("Pick a tile first")

    def explain_unavailable_card(self, position: Position, card: Card, pile_index: int) -> str:
        if pile_index == len(self.locations):
            return gettext("That tile has been removed already")
        cover_mask, _, _ = self.neighbor_masks[pile_index]
        if any(cover_mask >> index & 1 for index in position.get_pile_indices().values()):
            return gettext("Another tile lies on that one")
        return gettext("That tile is shut in on both sides")

    def explain_illegal_card_move(self, position: Position, move: Move) -> str:
        match move:
            case Move([_], None):
                return gettext("That tile needs a partner")
            case Move([a, b], None) if a == b:
                return gettext("A tile can't pair with itself")
        return super().explain_illegal_card_move(position, move)

    def explain_mismatch(self, a: Card, b: Card) -> str:
        # Translators: The values are names of tiles, such as "east wind".
        return gettext("These tiles don't match: {first} and {second}", first=a.name, second=b.name)

    def get_status_text(self, position: Position) -> str:
        count = len(self.get_card_moves(position))
        # Translators: Pairs of tiles that can be removed now. Space is tight.
        return ngettext("{count} free pair", "{count} free pairs", count) if count else ""


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    locations: tuple[TileLocation, ...],
    summary: LazyText,
    difficulty: LazyText,
) -> Mahjong:
    return Mahjong(
        f"mahjong/{id_suffix}",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Mahjong Solitaire"),
        summary,
        locations,
        variant=variant,
        aliases=("Shanghai", "Mah-Jongg"),
        difficulty=difficulty,
        description=lazy_gettext("Clear a heap of tiles in matching pairs."),
        deck=number_copies(_FULL_TILE_SET[: len(locations)]),
    )


VARIANTS = (
    _make_variant(
        "turtle",
        # Translators: The classic Mahjong layout.
        lazy_pgettext("variant", "Turtle"),
        TURTLE,
        lazy_gettext("Match 144 tiles, stacked five high."),
        lazy_gettext("Skill; every deal can be won"),
    ),
    _make_variant(
        "terrace",
        # Translators: A Mahjong layout.
        lazy_pgettext("variant", "Terrace"),
        TERRACE,
        lazy_gettext("Match 104 tiles on three broad steps."),
        lazy_gettext("Skill, and fairly easy"),
    ),
    _make_variant(
        "mound",
        # Translators: A Mahjong layout.
        lazy_pgettext("variant", "Mound"),
        MOUND,
        lazy_gettext("Match 52 tiles in a small heap."),
        lazy_gettext("Skill, and quick and easy"),
    ),
)
