"""Scaling figures into the box that the chart templates draw."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 300


class Line(NamedTuple):
    points: str
    top: float


def line(pairs: Sequence[tuple[float, float]], top: float | None = None) -> Line:
    """The points of a line through `pairs`. Its axis runs from zero to `top` or a round number."""
    top = top or _round_up(max(y for _, y in pairs))
    left, right = pairs[0][0], pairs[-1][0]
    scaled = (
        ((x - left) / ((right - left) or 1) * WIDTH, (1 - y / top) * HEIGHT) for x, y in pairs
    )
    return Line(" ".join(f"{x:.0f},{y:.0f}" for x, y in scaled), top)


def _round_up(value: float) -> float:
    step: float = 10 ** floor(log10(value)) if value > 0 else 1
    return max(ceil(value / step), 1) * step
