"""Scaling figures into the box that the chart templates draw."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 300
_BARS = 14
_SHARE_IN_RANGE = 0.95


class Line(NamedTuple):
    points: str
    top: float


class Spread(NamedTuple):
    """A bar chart of how often each value comes up."""

    heights: list[float]
    """From 0 to 1."""
    mine: int | None
    first: int
    last: int
    """Where the first and the last bar begin. The last takes all higher values."""


def spread(counts: Mapping[int, int], mine: int | None) -> Spread:
    values, total = sorted(counts), sum(counts.values())
    running = zip(values, accumulate(counts[value] for value in values), strict=True)
    high = next(value for value, so_far in running if so_far >= _SHARE_IN_RANGE * total)
    width, bars = ceil((high - values[0] + 1) / _BARS), [0] * _BARS

    def bar_of(value: int) -> int:
        return min((value - values[0]) // width, _BARS - 1)

    for value in values:
        bars[bar_of(value)] += counts[value]
    heights, last = [bar / max(bars) for bar in bars], values[0] + width * (_BARS - 1)
    return Spread(heights, None if mine is None else bar_of(mine), values[0], last)


def outline(values: Sequence[float]) -> str:
    """The points of a line with no axis, which shows only the rise and fall."""
    span = max(max(values) - min(values), max(values) / 3)  # a small change stays small
    bottom = max(values) - span * 4 / 3
    return line([(at, value - bottom) for at, value in enumerate(values)], span * 1.5).points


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
