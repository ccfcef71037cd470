"""The win animation: cards spread into a pattern, with sparks. Each win uses the next pattern."""

from collections.abc import Callable, Iterator, Sequence
from math import atan, cos, degrees, pi, radians, sin
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.ui.table.animation import apply_easing
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.views.card_renderer import CardRenderer

_MAX_RADIUS = 350
_RISE_FRACTION = 0.3  # The fraction of the animation that one card takes to rise.
_SPARK_COUNT = 28
_GOLDEN_RATIO_STEP = 0.618  # Gives an even distribution that looks random.


class _CardPlacement(NamedTuple):
    """A card's final position in a pattern.

    `x` (rightward), `y` (upward) and `height` are fractions of the pattern's radius; the origin
    is its bottom center. `angle` is in degrees, and `start` is a fraction of the duration.
    """

    card: Card
    x: float
    y: float
    angle: float
    height: float
    start: float


type _Suits = Sequence[Sequence[Card]]


def _iter_with_fractions(cards: Sequence[Card]) -> Iterator[tuple[Card, float]]:
    """Yield each card with its position in `cards`, from 0 to 1."""
    return ((card, index / max(len(cards) - 1, 1)) for index, card in enumerate(cards))


def _lay_out_fan(
    cards: Sequence[Card],
    pivot: Point,
    radius: float,
    angle_range: Point,
    height: float,
    start: float,
) -> Iterator[_CardPlacement]:
    for card, fraction in _iter_with_fractions(cards):
        angle = angle_range[0] + (angle_range[1] - angle_range[0]) * fraction
        x, y = pivot[0] + radius * sin(radians(angle)), pivot[1] + radius * cos(radians(angle))
        yield _CardPlacement(card, x, y, angle, height, start + fraction * 0.35)


def _lay_out_sunrise(suits: _Suits) -> Iterator[_CardPlacement]:
    yield from _lay_out_fan(suits[0], (0, 0), 0.8, (-72, 72), 0.38, 0)
    yield from _lay_out_fan(suits[1][-7:], (0, 0), 0.47, (-57, 57), 0.38, 0.12)


def _lay_out_wheel(suits: _Suits) -> Iterator[_CardPlacement]:
    yield from _lay_out_fan(suits[1][-5:], (-0.62, 0.02), 0.24, (-50, 10), 0.3, 0.2)
    yield from _lay_out_fan(suits[3][-5:], (0.62, 0.02), 0.24, (-10, 50), 0.3, 0.2)
    yield from _lay_out_fan(suits[0], (0, 0.52), 0.31, (28, 360), 0.3, 0)


def _lay_out_wave(suits: _Suits) -> Iterator[_CardPlacement]:
    for row, suit in enumerate(suits[:2]):
        for card, fraction in _iter_with_fractions(suit):
            phase = 2 * pi * fraction
            x, y = 0.84 * (2 * fraction - 1), 0.68 - 0.36 * row + 0.12 * sin(phase)
            yield _CardPlacement(
                card, x, y, -degrees(atan(0.45 * cos(phase))), 0.32, fraction * 0.5 + row * 0.15
            )


def _lay_out_heart(suits: _Suits) -> Iterator[_CardPlacement]:
    """Lay out a heart, because Monte Carlo is also called Weddings."""
    for side, suit in ((-1, suits[0]), (1, suits[1])):
        for card, fraction in _iter_with_fractions(suit):
            theta = pi * (0.14 + 0.72 * fraction)
            height = 13 * cos(theta) - 5 * cos(2 * theta) - 2 * cos(3 * theta) - cos(4 * theta)
            x, y = side * (0.04 + 0.55 * sin(theta) ** 3), 0.56 + height / 36
            yield _CardPlacement(card, x, y, side * 24 * (2 * fraction - 1), 0.23, fraction * 0.55)


def _lay_out_bouquet(suits: _Suits) -> Iterator[_CardPlacement]:
    yield from _lay_out_fan(suits[0], (0, 0.36), 0.42, (-66, 66), 0.34, 0)
    yield from _lay_out_fan(suits[1][-7:], (-0.46, -0.02), 0.3, (-62, 28), 0.32, 0.15)
    yield from _lay_out_fan(suits[3][-7:], (0.46, -0.02), 0.3, (-28, 62), 0.32, 0.3)


_PATTERNS: tuple[Callable[[_Suits], Iterator[_CardPlacement]], ...] = (
    _lay_out_sunrise,
    _lay_out_wave,
    _lay_out_bouquet,
    _lay_out_heart,
    _lay_out_wheel,
)


def draw_celebration(
    renderer: CardRenderer,
    table: Table,
    elapsed_seconds: float,
    win_count: int,
    banner_box: Box | None,
) -> None:
    """Draw the animation. The pattern stays behind `banner_box`, unless it would hide cards."""
    progress = (
        elapsed_seconds / (theme.CELEBRATION_DURATION * table.duration_scale)
        if table.duration_scale
        else 2
    )
    canvas, frame = renderer.canvas, table.layout.frame
    x, y = frame.center[0], banner_box.y if banner_box else frame.y + frame.h * 0.7
    radius = min(frame.w / 2, y - frame.y, _MAX_RADIUS) - 8
    pattern_box = Box(x - radius, y - radius, 2 * radius, radius)
    card_boxes = (
        table.card_layout.make_card_box(transform.x, transform.y)
        for transform in table.animator.final_transforms.values()
    )
    if progress >= 1 and (not banner_box or any(map(pattern_box.get_overlap_area, card_boxes))):
        return
    earlier_win_count = max(win_count - 1, 0)
    for placement in _PATTERNS[earlier_win_count % len(_PATTERNS)](
        _pick_suits(table.game.deck, earlier_win_count)
    ):
        if (rise_progress := (progress - placement.start) / _RISE_FRACTION) > 0:
            distance = radius * (0.15 + 0.85 * apply_easing(min(rise_progress, 1)))
            height = round(radius * placement.height * canvas.scale)
            surface = renderer.art.get_rotated_surface(placement.card, height, placement.angle)
            canvas.add_centered_sprite(
                surface, (x + distance * placement.x, y - distance * placement.y)
            )
    _draw_sparks(canvas, (x, y - radius * 0.2), radius, (progress - 0.25) / 0.75)


def _pick_suits(deck: Sequence[Card], rotation: int) -> _Suits:
    """Return four suits, alternating black and red, aces high. Repeat if `deck` has fewer."""
    faces = list(dict.fromkeys(card.face for card in deck))
    suit_names = sorted(
        dict.fromkeys(card.suit for card in faces), key=lambda suit: "SHCD".find(suit) % 5
    )
    suits = ([card for card in faces if card.suit == name] for name in suit_names[:4])
    aces_high = [suit[1:] + suit[:1] for suit in suits]
    return [aces_high[(rotation + index) % len(aces_high)] for index in range(4)]


def _draw_sparks(canvas: Canvas, origin: Point, radius: float, progress: float) -> None:
    if not 0 < progress < 1:
        return
    for index in range(_SPARK_COUNT):
        angle = radians(170 * index / (_SPARK_COUNT - 1) - 85)
        speed = 0.7 + index * _GOLDEN_RATIO_STEP % 0.6
        distance = radius * speed * (1 - (1 - progress) ** 3)
        center = (
            origin[0] + distance * sin(angle),
            origin[1] - distance * cos(angle) + radius * 0.2 * progress**2,
        )
        canvas.draw_icon("lozenge", center, 3 + 20 * min(1 - progress, 0.6), theme.BRIGHT_BRASS)
