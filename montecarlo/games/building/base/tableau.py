"""Layout helpers of the building games.

In a layout the columns come first, and the foundations last.
"""

from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.i18n import lazy_pgettext

# Translators: Printed in an empty waste pile, which is one card wide.
STOCK, WASTE = Slot(Role.STOCK), Slot(Role.WASTE, placeholder=lazy_pgettext("pile", "Waste"))
FOUNDATION = Slot(Role.FOUNDATION, placeholder="A")
GAP = 0.3  # Card units between groups of piles with different roles.


def make_slot_row(
    slot: Slot, count: int, x: float = 0, y: float = 0, pitch: float = 1
) -> list[Slot]:
    """Return `count` copies of `slot`, `pitch` card units apart, from (`x`, `y`) rightward."""
    return [slot._replace(x=x + index * pitch, y=y) for index in range(count)]


def make_slot_grid(
    slot: Slot, column_count: int, row_count: int, x: float, y: float = 0
) -> list[Slot]:
    """Return a grid of copies of `slot` in reading order, with its top left at (`x`, `y`)."""
    return [
        cell
        for row_index in range(row_count)
        for cell in make_slot_row(slot, column_count, x, y + row_index)
    ]


def make_column_slot(fan_length: float, placeholder: str = "") -> Slot:
    return Slot(Role.COLUMN, fan=Fan.DOWN, fan_length=fan_length, placeholder=placeholder)


def make_top_row_layout(
    slot: Slot,
    column_count: int,
    left_slots: list[Slot],
    foundation_count: int = 4,
    foundation_slot: Slot = FOUNDATION,
) -> tuple[Slot, ...]:
    """Return columns below a row with `left_slots` at its left and foundations at its right."""
    width = max(column_count, len(left_slots) + GAP + foundation_count)
    return (
        *make_slot_row(slot, column_count, y=1.02, pitch=(width - 1) / (column_count - 1)),
        *(left_slot._replace(x=x) for x, left_slot in enumerate(left_slots)),
        *make_slot_row(foundation_slot, foundation_count, x=width - foundation_count),
    )


def make_side_layout(
    slot: Slot, column_count: int, left_slot: Slot, foundations_per_row: int = 1
) -> tuple[Slot, ...]:
    """Return full-height columns between `left_slot` and, on the right, four foundations."""
    return (
        *make_slot_row(slot, column_count, x=1 + GAP),
        left_slot,
        *make_slot_grid(
            FOUNDATION, foundations_per_row, 4 // foundations_per_row, x=1 + column_count + 2 * GAP
        ),
    )
