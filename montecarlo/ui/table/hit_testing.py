"""Hit testing of cards and piles, and the state of a mouse drag."""

from math import dist
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.slots import Fan, Role
from montecarlo.ui.table.animation import Animator
from montecarlo.ui.table.card_layout import CardLayout, CardTransform
from montecarlo.ui.table.gestures import HitTarget, LegalMoves
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.geometry import Box, Point


class DragState(NamedTuple):
    """The state of a mouse button that is held down.

    `start` and `target` are the point and hit target of the press, and `point` is the pointer now.
    `transforms` holds the draggable cards as they were at the press.
    """

    start: Point
    target: HitTarget | None
    transforms: dict[Card, CardTransform]
    point: Point
    is_dragging: bool = False

    def with_point(self, point: Point) -> DragState:
        """Return a copy at `point`. A drag starts once the pointer exceeds the click tolerance."""
        exceeds_threshold = dist(point, self.start) > theme.DRAG_THRESHOLD and bool(self.transforms)
        return self._replace(point=point, is_dragging=self.is_dragging or exceeds_threshold)

    def get_dragged_cards(self) -> dict[Card, CardTransform]:
        """Return the current transform of each dragged card; empty before the drag starts."""
        (x0, y0), (x, y) = self.start, self.point
        transforms = self.transforms.items() if self.is_dragging else ()
        return {
            card: CardTransform(transform.x + x - x0, transform.y + y - y0, 1)
            for card, transform in transforms
        }


def find_target_at(
    legal_moves: LegalMoves, animator: Animator, point: Point, now: float
) -> HitTarget | None:
    """Return the card drawn at `point`, else one moving there, else an outlined pile, or None."""
    card_layout = animator.card_layout
    for pile, slot in enumerate(card_layout.slots):
        if slot.role is Role.STOCK and card_layout.pile_boxes[pile].contains_point(point):
            # Ignore any card that is animating away from the stock.
            return legal_moves.get_top_target(pile)
    for transforms in (animator.get_transforms(now), animator.final_transforms):
        for card, transform in reversed(transforms.items()):
            slot = card_layout.slots[legal_moves.pile_indexes[card]]
            is_leaving = transform != animator.final_transforms[card] and slot.role in (
                Role.DISCARDS,
                Role.STOCK,
            )
            if not is_leaving and any(
                box.contains_point(point) for box in _get_card_boxes(card_layout, transform)
            ):
                target = legal_moves.get_card_target(card)
                return legal_moves.get_top_target(target.pile) if slot.fan is Fan.NONE else target
    for pile, pile_box in enumerate(card_layout.pile_boxes):
        if pile_box.contains_point(point) and card_layout.slots[pile].is_outlined:
            return HitTarget(pile)
    return None


def find_drop_targets(
    legal_moves: LegalMoves, animator: Animator, dropped_box: Box
) -> list[HitTarget]:
    """Return the top of each pile that `dropped_box` overlaps, largest overlap first."""
    overlap_fractions = {}
    for pile, pile_box in enumerate(animator.card_layout.pile_boxes):
        top = legal_moves.get_top_target(pile)
        box = (
            animator.card_layout.get_card_box(animator.final_transforms[top.card])
            if top.card
            else pile_box
        )
        fan_box = Box(*pile_box[:2], box.right - pile_box.x, box.bottom - pile_box.y)
        overlap_fractions[top] = dropped_box.get_overlap_area(fan_box) / (
            dropped_box.w * dropped_box.h
        )
    # Grid cards are close together, so a pair needs over 60% of the largest overlap.
    min_overlap = max(overlap_fractions.values()) * 0.6 if legal_moves.game.has_pair_moves else 0
    targets = [target for target in overlap_fractions if overlap_fractions[target] > min_overlap]
    return sorted(targets, key=overlap_fractions.__getitem__, reverse=True)


def _get_card_boxes(card_layout: CardLayout, transform: CardTransform) -> list[Box]:
    """Return the boxes that a card occupies: two while it wraps between rows of the track."""
    if transform.track_offset and transform.track_offset % 1:
        return [
            card_layout.make_card_box(*corner)
            for corner in card_layout.get_track_points(transform.track_offset)
        ]
    return [card_layout.get_card_box(transform)]
