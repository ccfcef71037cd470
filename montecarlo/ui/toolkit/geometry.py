"""Axis-aligned rectangles and directional focus navigation."""

from collections.abc import Mapping
from typing import NamedTuple

type Point = tuple[float, float]


class Box(NamedTuple):
    """An immutable rectangle: the top left corner, the width and the height."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def from_center(cls, center: Point, w: float, h: float) -> Box:
        return cls(center[0] - w / 2, center[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains_point(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def get_overlap_area(self, other: Box) -> float:
        """The area that two boxes share."""
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)

    def get_intersection(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(right - x, 0), max(bottom - y, 0))

    def move_by(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def scale_by(self, factor: float) -> Box:
        """Return a copy with both the position and the size multiplied by `factor`."""
        return Box(*(value * factor for value in self))

    def inset(self, dx: float, dy: float | None = None) -> Box:
        """Return a copy shrunk by `dx` at left and right, and by `dy` (default `dx`) elsewhere."""
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def split_top(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        """Return (the top strip of `height`, the remainder), separated by `gap`."""
        x, y, w, h = self
        return Box(x, y, w, height), Box(x, y + height + gap, w, h - height - gap)

    def split_bottom(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        """Return (the bottom strip of `height`, the remainder), separated by `gap`."""
        return self.split_top(self.h - height - gap, gap)[::-1]

    def split_left(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        """Return (the left strip of `width`, the remainder), separated by `gap`."""
        x, y, w, h = self
        return Box(x, y, width, h), Box(x + width + gap, y, w - width - gap, h)

    def split_right(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        """Return (the right strip of `width`, the remainder), separated by `gap`."""
        return self.split_left(self.w - width - gap, gap)[::-1]

    def split_columns(self, count: int, gap: float = 0) -> list[Box]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def split_rows(self, count: int, gap: float = 0) -> list[Box]:
        height = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (height + gap), self.w, height) for i in range(count)]


def find_nearest_in_direction[T](start: Box, direction: Point, boxes: Mapping[T, Box]) -> T | None:
    """Return the key of the box that an arrow key selects from `start`, or None.

    `direction` is a unit vector along an axis. Boxes aligned with `start` are preferred, and a
    horizontal move considers no others.
    """
    dx, dy = direction
    costs = {}
    for key, box in boxes.items():
        offset_x, offset_y = box.center[0] - start.center[0], box.center[1] - start.center[1]
        forward_distance, lateral_distance = (
            offset_x * dx + offset_y * dy,
            abs(offset_x * dy + offset_y * dx),
        )
        alignment_limit = (start.h + box.h if dx else start.w + box.w) / 2
        if forward_distance > 1 and not (dx and lateral_distance >= alignment_limit):
            costs[key] = (
                forward_distance
                + 4 * max(lateral_distance - alignment_limit + 4, 0)
                + lateral_distance / 20
            )
    return min(costs, key=costs.__getitem__, default=None)
