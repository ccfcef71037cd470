"""Tile coordinates of the Mahjong layouts."""

from typing import NamedTuple

from montecarlo.engine.slots import CARD_HEIGHT, CARD_WIDTH, Role, Slot

# The tile's visible thickness at the right and the bottom, as a fraction of its size.
_EDGE_WIDTH, _EDGE_HEIGHT = 0.08, 0.06


class TileLocation(NamedTuple):
    """A tile covers 2 by 2 units from (`x`, `y`), on layer `z`."""

    x: int
    y: int
    z: int

    def is_covering(self, other: TileLocation) -> bool:
        return self.z > other.z and abs(self.x - other.x) < 2 and abs(self.y - other.y) < 2

    def is_adjacent(self, other: TileLocation, side: int) -> bool:
        """Return whether this tile touches the left (`side` -1) or right (1) side of `other`."""
        return self.z == other.z and self.x - other.x == 2 * side and abs(self.y - other.y) < 2

    @property
    def slot(self) -> Slot:
        """The tile's slot. Faces abut, and each layer is offset up and left by one thickness."""
        x = self.x / 2 * (1 - _EDGE_WIDTH) - self.z * _EDGE_WIDTH
        y = self.y / 2 * (1 - _EDGE_HEIGHT) - self.z * _EDGE_HEIGHT
        return Slot(Role.CELL, x * CARD_WIDTH, y * CARD_HEIGHT, is_outlined=False)


def _make_tile_block(
    x: int, y: int, z: int, column_count: int, row_count: int = 1
) -> tuple[TileLocation, ...]:
    return tuple(
        TileLocation(x + 2 * i, y + 2 * j, z) for j in range(row_count) for i in range(column_count)
    )


# Each tile is listed after its left and upper neighbors, so that it is drawn over their edges.
TURTLE = (
    *_make_tile_block(2, 0, 0, 12),
    *_make_tile_block(6, 2, 0, 8),
    *_make_tile_block(4, 4, 0, 10),
    TileLocation(0, 7, 0),
    *_make_tile_block(2, 6, 0, 12, row_count=2),
    *_make_tile_block(26, 7, 0, 2),
    *_make_tile_block(4, 10, 0, 10),
    *_make_tile_block(6, 12, 0, 8),
    *_make_tile_block(2, 14, 0, 12),
    *_make_tile_block(8, 2, 1, 6, row_count=6),
    *_make_tile_block(10, 4, 2, 4, row_count=4),
    *_make_tile_block(12, 6, 3, 2, row_count=2),
    TileLocation(13, 7, 4),
)
TERRACE = (
    _make_tile_block(0, 0, 0, 10, row_count=6)
    + _make_tile_block(2, 2, 1, 8, row_count=4)
    + _make_tile_block(4, 4, 2, 6, row_count=2)
)
MOUND = (
    _make_tile_block(0, 0, 0, 8, row_count=4)
    + _make_tile_block(2, 2, 1, 6, row_count=2)
    + _make_tile_block(4, 2, 2, 4, row_count=2)
)
