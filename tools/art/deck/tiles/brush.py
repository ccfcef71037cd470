"""Brush strokes of variable width."""

import cmath
import math

from tools.art.deck.paths import make_polygon
from tools.art.deck.svg import draw_shape

SAMPLES_PER_SPAN = 5
TIP_ANGLES = [math.radians(degrees) for degrees in (-55, -20, 20, 55)]


def _interpolate_spline(knots: list[complex]) -> list[complex]:
    """Return points along a Catmull-Rom spline through `knots`."""
    if len(knots) == 2:
        return knots
    padded = [2 * knots[0] - knots[1], *knots, 2 * knots[-1] - knots[-2]]
    spans = (padded[start : start + 4] for start in range(len(knots) - 1))
    return [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in spans
        for t in (step / SAMPLES_PER_SPAN for step in range(SAMPLES_PER_SPAN))
    ] + knots[-1:]


def _trace_stroke_side(spine: list[complex], radii: list[float]) -> list[complex]:
    """Return the outline points along the left side of a stroke and around its tip."""
    padded = [spine[0], *spine, spine[-1]]
    headings = [
        cmath.phase(after - before) for before, after in zip(padded, padded[2:], strict=False)
    ]
    side = [
        point + cmath.rect(radius, heading - math.pi / 2)
        for point, radius, heading in zip(spine, radii, headings, strict=True)
    ]
    return side + [spine[-1] + cmath.rect(radii[-1], headings[-1] + angle) for angle in TIP_ANGLES]


def _make_stroke_path(knots: str, weight: float) -> str:
    values = [[float(value) for value in knot.split()] for knot in knots.split(",")]
    spine = _interpolate_spline([complex(x, y) for x, y, _ in values])
    radii = [
        abs(width) * weight / 2 for width in _interpolate_spline([width for *_, width in values])
    ]
    outline = _trace_stroke_side(spine, radii) + _trace_stroke_side(spine[::-1], radii[::-1])
    return make_polygon(*((point.real, point.imag) for point in outline))


def draw_strokes(strokes: str, color: str, weight: float = 1) -> str:
    """Draw `strokes`, each written "x y width, x y width, ...", separated by semicolons."""
    return "".join(
        draw_shape(_make_stroke_path(knots, weight), color) for knots in strokes.split(";")
    )
