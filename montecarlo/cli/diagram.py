"""Renders any position as text: the cells in their layout, then the piles by number."""

from itertools import groupby, pairwise
from typing import NamedTuple

from montecarlo.engine.game import Game
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Fan, Role, Slot

_COUNTED_ROLES = (Role.STOCK, Role.WASTE, Role.DISCARDS)


class _PileEntry(NamedTuple):
    number: int  # 1-based, as in move notation.
    slot: Slot
    pile: Pile

    @property
    def top_code(self) -> str:
        return list_card_codes(self.pile)[-1] if self.pile.cards else "--"


def list_card_codes(pile: Pile) -> list[str]:
    """Return the codes of the cards in `pile`, bottom first, with "##" for each face-down card."""
    return ["##"] * pile.hidden_count + [str(card) for card in pile.face_up_cards]


def format_diagram(game: Game, position: Position) -> list[str]:
    """Return the lines of the diagram of `position`."""
    cells: list[_PileEntry] = []
    piles: list[_PileEntry] = []
    counted_piles: list[_PileEntry] = []
    for index, slot in enumerate(game.slots):
        is_cell = slot.role is Role.CELL or slot.is_on_track
        group = cells if is_cell else counted_piles if slot.role in _COUNTED_ROLES else piles
        group.append(_PileEntry(index + 1, slot, position.piles[index]))
    score = f"{game.score_label} {game.get_score(position)} of {game.max_score}"
    return [
        *_format_cells(cells),
        *_format_piles(piles),
        *[", ".join(map(_format_count, counted_piles))] * bool(counted_piles),
        "; ".join(filter(None, [score, game.get_status_text(position)])).lower(),
    ]


def _format_cells(cells: list[_PileEntry]) -> list[str]:
    if all(cell.slot.is_on_track for cell in cells):
        rows = groupby(cells, key=lambda cell: cell.slot.y)
        return [" ".join(cell.top_code for cell in row) for _, row in rows]
    layers = _split_layers(cells)
    lines = _format_layer(layers[0], cells)
    for layer_number, layer in enumerate(layers[1:], start=2):
        if any(cell.pile.cards for cell in layer):
            lines += [f"layer {layer_number}:", *_format_layer(layer, cells)]
    return lines


def _split_layers(cells: list[_PileEntry]) -> list[list[_PileEntry]]:
    """Group `cells` by layer. A cell drawn slightly above an earlier one starts a new layer."""
    layers: list[list[_PileEntry]] = [[]]
    for cell in cells:
        x, y = cell.slot.x, cell.slot.y
        if any(
            abs(lower_slot.x - x) < 0.5 and 0 < lower_slot.y - y < 0.5
            for _, lower_slot, _ in layers[-1]
        ):
            layers.append([])
        layers[-1].append(cell)
    return layers


def _format_layer(layer: list[_PileEntry], cells: list[_PileEntry]) -> list[str]:
    left = min(cell.slot.x for cell in cells)
    # A card is three columns wide, or four if rows can be offset by half a card.
    steps = (b.slot.x - a.slot.x for a, b in pairwise(cells) if a.slot.y == b.slot.y)
    is_staggered = any(cell.slot.x % 1 for cell in cells)
    scale = 4 / min([1, *map(abs, steps)]) if is_staggered else 3
    lines = []
    for y in sorted({cell.slot.y for cell in layer}):
        line = ""
        for x, top_code in sorted(
            (cell.slot.x, cell.top_code) for cell in layer if cell.slot.y == y
        ):
            line = line.ljust(round((x - left) * scale)) + top_code
        lines.append(line)
    return lines


def _format_piles(piles: list[_PileEntry]) -> list[str]:
    """Return a line for each fanned pile, and a line of top cards for each run of squared piles."""
    rows = []
    for (role, fan), group in groupby(piles, key=lambda entry: (entry.slot.role, entry.slot.fan)):
        entries = list(group)
        if fan is Fan.NONE:
            first, last = entries[0].number, entries[-1].number
            label = f"{role} {first}" if first == last else f"{role}s {first}-{last}"
            rows.append((label, [_list_codes_or_placeholder(entry)[-1] for entry in entries]))
        else:
            rows += [
                (f"{role} {entry.number}", _list_codes_or_placeholder(entry)) for entry in entries
            ]
    width = max((len(label) for label, _ in rows), default=0)
    return [f"{label + ':':{width + 1}} {' '.join(cards)}" for label, cards in rows]


def _list_codes_or_placeholder(entry: _PileEntry) -> list[str]:
    return list_card_codes(entry.pile) or [
        f"({entry.slot.placeholder})" if entry.slot.placeholder else "--"
    ]


def _format_count(entry: _PileEntry) -> str:
    shows_top = entry.pile.face_up_cards and entry.slot.role is not Role.DISCARDS
    top_text = f" ({entry.top_code} on top)" if shows_top else ""
    return f"{entry.slot.role} {len(entry.pile.cards)}{top_text}"
