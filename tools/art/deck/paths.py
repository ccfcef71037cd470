"""Geometry helpers that build SVG path data. Bearings are degrees clockwise from straight up."""

import math
import re
from collections.abc import Iterable

type Point = tuple[float, float]


def format_number(value: float) -> str:
    """Format `value` to two decimals, so that files are short and identical on every platform."""
    return f"{round(value, 2) + 0.0:g}"


def from_polar(radius: float, degrees: float, center: Point = (0, 0)) -> Point:
    """Return the point at distance `radius` and bearing `degrees` from `center`."""
    angle = math.radians(degrees)
    return center[0] + radius * math.sin(angle), center[1] - radius * math.cos(angle)


def format_points(points: Iterable[Point]) -> str:
    return " ".join(f"{format_number(x)} {format_number(y)}" for x, y in points)


def make_polyline(*points: Point) -> str:
    return f"M{format_points(points)}"


def make_polygon(*points: Point) -> str:
    return f"{make_polyline(*points)}Z"


def make_oval(x: float, y: float, radius: float, vertical_radius: float = 0) -> str:
    arc = f"a{format_number(radius)} {format_number(vertical_radius or radius)} 0 0 0 "
    diameter = format_number(2 * radius)
    return f"{make_polyline((x - radius, y))}{arc}{diameter} 0{arc}-{diameter} 0Z"


def make_lozenge(x: float, y: float, half_width: float, half_height: float) -> str:
    return make_polygon(
        (x, y - half_height), (x + half_width, y), (x, y + half_height), (x - half_width, y)
    )


def make_rounded_box(half_width: float, half_height: float, radius: float) -> str:
    """Return a rectangle with rounded corners, centered on the origin."""
    x, y, r = half_width, half_height, radius
    arc = f"A{r:g} {r:g} 0 0 1 "
    return (
        f"M{r - x:g} {-y:g}H{x - r:g}{arc}{x:g} {r - y:g}V{y - r:g}{arc}{x - r:g} {y:g}"
        f"H{r - x:g}{arc}{-x:g} {y - r:g}V{r - y:g}{arc}{r - x:g} {-y:g}Z"
    )


def make_spokes(
    inner_radius: float, outer_radius: float, bearings: Iterable[float], center: Point = (0, 0)
) -> str:
    return "".join(
        make_polyline(
            from_polar(inner_radius, bearing, center), from_polar(outer_radius, bearing, center)
        )
        for bearing in bearings
    )


def make_rays(length: float, bearings: Iterable[float], spread: float) -> str:
    """Return wedges of equal `length` from the origin, each `spread` degrees wide."""
    return "".join(
        make_polygon(
            (0, 0),
            from_polar(length, bearing - spread / 2),
            from_polar(length, bearing + spread / 2),
        )
        for bearing in bearings
    )


def make_star(point_count: int, outer_radius: float, inner_radius: float) -> str:
    corners = range(2 * point_count)
    return make_polygon(
        *(
            from_polar((outer_radius, inner_radius)[index % 2], index * 180 / point_count)
            for index in corners
        )
    )


def make_sunburst(
    bearings: Iterable[float], spread: float, half_width: float, half_height: float
) -> str:
    """Return wedges from the origin that end at a rectangle centered there."""

    def find_endpoint(degrees: float) -> Point:
        dx, dy = from_polar(1, degrees)
        return from_polar(1 / max(abs(dx) / half_width, abs(dy) / half_height), degrees)

    return "".join(
        make_polygon(
            (0, 0), find_endpoint(bearing - spread / 2), find_endpoint(bearing + spread / 2)
        )
        for bearing in bearings
    )


def make_symmetric(half_path: str) -> str:
    """Close `half_path` with its mirror image in the line x = 0.

    `half_path` must use absolute M, L, Q and C commands, each with its letter.

    >>> make_symmetric("M0 0L4 2L0 9")
    'M0 0L4 2L0 9L0 9L-4 2L0 0Z'
    """
    values = [float(value) for value in re.findall(r"-?[\d.]+", half_path)]
    mirrored = [(-x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
    return_path = ""
    for command in ["L", *reversed(re.findall("[LQC]", half_path))]:
        count = "LQC".index(command) + 1
        return_path += command + format_points(mirrored.pop() for _ in range(count))
    return f"{half_path}{return_path}Z"
