"""Card animation. The position changes immediately, and the cards then move to match it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role
from montecarlo.ui.table.card_layout import CardLayout, CardTransform
from montecarlo.ui.toolkit import theme

_APPROACH_FRACTION = 0.4  # Of a pair's animation, in which the two cards approach.


class PathKind(IntEnum):
    """The kind of path that a card follows. Higher values are drawn above lower ones."""

    PILE = 0  # The card flips or shifts within its pile.
    TRACK = 1
    AIR = 2


class AnimationSegment(NamedTuple):
    """One segment of a card's animation. `start` and `end` are in seconds."""

    start: float
    end: float
    origin: CardTransform
    target: CardTransform
    path_kind: PathKind = PathKind.AIR

    def reverse_in_time(self, total_duration: float) -> AnimationSegment:
        """Return this segment as it is when an animation of `total_duration` plays backward."""
        return AnimationSegment(
            total_duration - self.end,
            total_duration - self.start,
            self.target,
            self.origin,
            self.path_kind,
        )


type AnimationPlan = dict[Card, list[AnimationSegment]]


def apply_easing(fraction: float) -> float:
    """Return the smoothstep of `fraction`, which is in [0, 1]."""
    return fraction * fraction * (3 - 2 * fraction)


def plan_steps(
    card_layout: CardLayout, steps: Sequence[Position], duration_scale: float
) -> AnimationPlan:
    """Return the animation through the positions in `steps`, starting at time 0."""
    plan: AnimationPlan = {}
    time, just_revealed = 0.0, set[Card]()
    for before, after in pairwise(steps):
        old_transforms = card_layout.get_transforms(before)
        new_transforms = card_layout.get_transforms(after)
        if any(new_transforms[card].face < old_transforms[card].face for card in just_revealed):
            time += theme.REVEAL_DURATION  # Not scaled, or the player might never see the card.
        step_duration = 0.0
        segments = list(
            _generate_segments(card_layout, before, after, old_transforms, new_transforms)
        )
        for card, segment in segments:
            scaled_segment = segment._replace(
                start=time + segment.start * duration_scale, end=time + segment.end * duration_scale
            )
            plan.setdefault(card, []).append(scaled_segment)
            step_duration = max(
                step_duration,
                segment.end - theme.SLIDE_OVERLAP * (segment.path_kind is PathKind.TRACK),
            )
        time += step_duration * duration_scale
        just_revealed = {
            card
            for card, segment in segments
            if segment.path_kind is PathKind.PILE and segment.origin.face < segment.target.face
        }
    return plan


def plan_deal(card_layout: CardLayout, position: Position, duration_scale: float) -> AnimationPlan:
    """Return the deal's animation: from the stock, or from the bottom edge if that is empty."""
    transforms = card_layout.get_transforms(position)
    stock = next((i for i, slot in enumerate(card_layout.slots) if slot.role is Role.STOCK), None)
    stock_cards = position.piles[stock].cards if stock is not None else ()
    if stock_cards:
        source = transforms[stock_cards[-1]]._replace(face=0)
    else:
        source = CardTransform(
            card_layout.bounds.center[0] - card_layout.card_w / 2, card_layout.bounds.bottom, 0
        )
    depth = {card: depth for pile in position.piles for depth, card in enumerate(pile.cards)}
    dealt = sorted((card for card in transforms if card not in stock_cards), key=depth.__getitem__)
    starts = _get_staggered_starts(len(dealt), theme.OPENING_STAGGER)
    return {
        card: [
            AnimationSegment(
                start * duration_scale,
                (start + theme.FLIGHT_DURATION) * duration_scale,
                source,
                transforms[card],
            )
        ]
        for card, start in zip(dealt, starts, strict=True)
    }


def reverse_plan(plan: AnimationPlan) -> AnimationPlan:
    total_duration = get_end_time(plan)
    return {
        card: [segment.reverse_in_time(total_duration) for segment in segments[::-1]]
        for card, segments in plan.items()
    }


def get_end_time(plan: AnimationPlan) -> float:
    """Return the time at which the last segment of `plan` ends, or 0 if it is empty."""
    return max((segments[-1].end for segments in plan.values()), default=0)


def _get_staggered_starts(count: int, spread: float) -> list[float]:
    """Return `count` evenly spaced start times from 0 to at most `spread` seconds."""
    return [spread * index / max(count - 1, 3) for index in range(count)]


def _generate_segments(
    card_layout: CardLayout,
    before: Position,
    after: Position,
    old_transforms: dict[Card, CardTransform],
    new_transforms: dict[Card, CardTransform],
) -> Iterator[tuple[Card, AnimationSegment]]:
    """Yield (card, segment), in unscaled time, for the cards that move from `before` to `after`."""
    sources, destinations = before.get_pile_indices(), after.get_pile_indices()
    sliding, discarded, dealt, others = (list[Card]() for _ in range(4))
    for card, transform in new_transforms.items():
        if old_transforms.get(card, transform) == transform:
            continue
        source, destination = sources[card], destinations[card]
        role = card_layout.slots[destination].role
        if source == destination:
            origin = old_transforms[card]
            yield card, AnimationSegment(0, theme.FLIGHT_DURATION, origin, transform, PathKind.PILE)
        elif None not in (old_transforms[card].track_offset, transform.track_offset) and (
            before.piles[source].cards == after.piles[destination].cards
        ):
            sliding.append(card)
        elif role is Role.DISCARDS and old_transforms[card].face:
            discarded.append(card)
        else:
            (dealt if card_layout.slots[source].role is Role.STOCK else others).append(card)
    for card in sliding:
        origin, target = old_transforms[card], new_transforms[card]
        start = theme.SLIDE_STAGGER * (target.track_offset or 0) / len(card_layout.track)
        end = start + theme.SLIDE_DURATION
        yield card, AnimationSegment(start, end, origin, target, PathKind.TRACK)
    if len(discarded) == 2:
        end = theme.PAIRING_DURATION
        meeting_time = end * _APPROACH_FRACTION
        for card, partner in (discarded, discarded[::-1]):
            a, b = old_transforms[card], old_transforms[partner]
            meeting_point = CardTransform(a.x + (b.x - a.x) * 0.42, a.y + (b.y - a.y) * 0.42, 1)
            yield card, AnimationSegment(0, meeting_time, a, meeting_point)
            yield card, AnimationSegment(meeting_time, end, meeting_point, new_transforms[card])
    else:
        others += discarded
    starts = _get_staggered_starts(len(dealt), theme.DEAL_STAGGER) + [0] * len(others)
    for card, start in zip(dealt + others, starts, strict=True):
        end = start + theme.FLIGHT_DURATION
        yield card, AnimationSegment(start, end, old_transforms[card], new_transforms[card])


class Animator:
    """Computes the transform of each card at any time."""

    def __init__(self, card_layout: CardLayout, position: Position) -> None:
        self.card_layout = card_layout
        self.final_transforms = card_layout.get_transforms(position)
        self.end_time = 0.0
        self._segments: AnimationPlan = {}

    def start_plan(self, plan: AnimationPlan, position: Position, now: float) -> None:
        """Start `plan`, which ends in `position`. A moving card continues from where it is."""
        for card, segments in plan.items():
            segments = [
                segment._replace(start=segment.start + now, end=segment.end + now)
                for segment in segments
            ]
            if self.is_moving(card, now):
                current = self.get_transform(card, now)
                path_kind = (
                    PathKind.AIR
                    if segments[0].path_kind is PathKind.TRACK and current.track_offset is None
                    else segments[0].path_kind
                )
                segments[0] = segments[0]._replace(start=now, origin=current, path_kind=path_kind)
            self._segments[card] = segments
        self.final_transforms = self.card_layout.get_transforms(position)
        self._segments = {
            card: segments for card, segments in self._segments.items() if segments[-1].end > now
        }
        self.end_time = max(now, get_end_time(self._segments))

    def release_cards(
        self, dragged_cards: dict[Card, CardTransform], now: float, duration_seconds: float
    ) -> None:
        """Animate `dragged_cards` from where they were dropped back to their piles."""
        for card, transform in dragged_cards.items():
            self._segments[card] = [
                AnimationSegment(
                    now, now + duration_seconds, transform, self.final_transforms[card]
                )
            ]
            self.end_time = max(self.end_time, now + duration_seconds)

    def is_moving(self, card: Card, now: float) -> bool:
        return card in self._segments and now < self._segments[card][-1].end

    def get_moving_cards(self, now: float) -> set[Card]:
        return {card for card in self._segments if self.is_moving(card, now)}

    def is_flying(self, card: Card, now: float) -> bool:
        segment = self._find_segment(card, now)
        return bool(segment and segment.path_kind is PathKind.AIR and segment.start <= now)

    def get_transform(self, card: Card, now: float) -> CardTransform:
        segment = self._find_segment(card, now)
        if not segment:
            return self.final_transforms[card]
        if now <= segment.start:
            return segment.origin
        fraction = apply_easing((now - segment.start) / (segment.end - segment.start))
        origin, target = segment.origin, segment.target
        if (
            segment.path_kind is PathKind.TRACK
            and origin.track_offset is not None
            and target.track_offset is not None
        ):
            track_offset = (
                origin.track_offset + (target.track_offset - origin.track_offset) * fraction
            )
            corners = self.card_layout.get_track_points(track_offset)
            return CardTransform(
                *corners[-1 if track_offset % 1 > 0.5 else 0], target.face, track_offset
            )
        endpoints = zip((*origin[:3], origin.size), (*target[:3], target.size), strict=True)
        x, y, face, size = (p + (q - p) * fraction for p, q in endpoints)
        return CardTransform(x, y, face, size=size)

    def get_transforms(self, now: float) -> dict[Card, CardTransform]:
        """Return all transforms in drawing order: stationary, sliding or waiting, then flying."""
        if now >= self.end_time:
            return self.final_transforms
        transforms, layers = dict(self.final_transforms), {}
        for card in filter(self._segments.__contains__, self.final_transforms):
            if segment := self._find_segment(card, now):
                transforms[card] = self.get_transform(card, now)
                if segment.path_kind is not PathKind.PILE:
                    is_waiting = segment.path_kind is PathKind.AIR and now < segment.start
                    layers[card] = (
                        (PathKind.TRACK, -segment.start) if is_waiting else (segment.path_kind, 0)
                    )
        for card in sorted(layers, key=layers.__getitem__):
            transforms[card] = transforms.pop(card)
        return transforms

    def _find_segment(self, card: Card, now: float) -> AnimationSegment | None:
        """Return the first segment of `card` that has not ended by `now`, or None."""
        for segment in self._segments.get(card, ()):
            if now < segment.end:
                return segment
        return None
