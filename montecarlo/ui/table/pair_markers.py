"""Geometry and hit testing of the markers that join two adjacent cards of a legal pair."""

from collections.abc import Mapping, Sequence
from math import hypot

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move
from montecarlo.engine.slots import Role, Slot
from montecarlo.ui.toolkit.geometry import Box, Point

_HIT_HALF_LENGTH, _HIT_HALF_WIDTH = 0.12, 0.075  # In card heights.


def has_pair_marker(slots: Sequence[Slot], pile_indexes: Mapping[Card, int], move: Move) -> bool:
    """Return whether `move` pairs two cards in adjacent outlined grid cells."""
    if len(move.cards) != 2:
        return False
    a, b = (slots[pile_indexes[card]] for card in move.cards)
    in_grid = all(slot.role is Role.CELL and slot.is_outlined for slot in (a, b))
    return in_grid and max(abs(a.x - b.x), abs(a.y - b.y)) == 1


def get_pair_marker_key(move: Move) -> str:
    """Return the key that identifies the marker of `move` in the hover state."""
    return f"pair marker {move}"


def get_marker_geometry(a: Box, b: Box) -> tuple[Point, tuple[int, int]]:
    """Return the center of the marker between `a` and `b`, and its direction (each -1, 0 or 1)."""
    (ax, ay), (bx, by) = a.center, b.center
    dx, dy = ((q > p + 1) - (q < p - 1) for p, q in ((ax, bx), (ay, by)))
    return ((ax + bx) / 2, (ay + by) / 2), (dx, dy)


def find_pair_marker_at(point: Point, card_boxes: Mapping[Move, Sequence[Box]]) -> Move | None:
    """Return the move whose marker contains `point`, or None. The nearest axis wins a crossing."""
    distances = {}
    for move, (a, b) in card_boxes.items():
        (x, y), (dx, dy) = get_marker_geometry(a, b)
        x, y, unit = point[0] - x, point[1] - y, hypot(dx, dy) * a.h
        axial_distance, lateral_distance = abs(x * dx + y * dy) / unit, abs(x * dy - y * dx) / unit
        if axial_distance < _HIT_HALF_LENGTH and lateral_distance < _HIT_HALF_WIDTH:
            distances[move] = lateral_distance
    return min(distances, key=distances.__getitem__, default=None)
