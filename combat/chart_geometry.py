"""Geometry for line charts, which templates draw as SVG in a box of 1000 by 100."""

from collections.abc import Iterable


def polyline(points: Iterable[tuple[float, float]], width: float, low: float, high: float) -> str:
    span = (high - low) or 1
    return " ".join(f"{across(x, width)},{100 - 100 * (y - low) / span:.1f}" for x, y in points)


def across(x: float, width: float) -> str:
    return f"{1000 * x / (width or 1):.1f}"
