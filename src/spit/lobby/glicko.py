"""Glicko-2, as Mark Glickman describes it. The short names are those of his formulas."""

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

TAU = 0.5
LARGEST_DEVIATION = 350.0
_SCALE = 173.7178
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float = 0.06


def aged(player: Rating, periods: float) -> Rating:
    """A rating grows less certain while its owner does not play."""
    deviation = sqrt(player.deviation**2 + periods * (player.volatility * _SCALE) ** 2)
    return player._replace(deviation=min(deviation, LARGEST_DEVIATION))


def updated(player: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """After one period. A result is an opponent and a score: 1 for a win, 0 for a loss."""
    phi = player.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in results:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    v = 1 / information
    sigma = _volatility(player.volatility, phi, v, delta=v * surprise)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(player.rating + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    a = log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + exp(x)
        return exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - a) / TAU**2

    if delta**2 > phi**2 + v:
        b = log(delta**2 - phi**2 - v)
    else:
        b = a - TAU
        while f(b) < 0:
            b -= TAU
    return exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """Where `f` is zero between `a` and `b`, by the Illinois method."""
    fa, fb = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * fa / (fb - fa)
        fc = f(c)
        a, fa = (b, fb) if fc * fb <= 0 else (a, fa / 2)
        b, fb = c, fc
    return a
