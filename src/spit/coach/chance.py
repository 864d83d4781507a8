"""How easily a player with no weakness could have done as badly."""

from math import exp, inf, log


def rarity(slips: int, chances: int, usual_rate: float) -> float:
    """The likelihood of `slips` or more in `chances` tries. Exact, and linear in `chances`."""
    log_term, total = chances * log(1 - usual_rate), 0.0
    for count in range(min(slips, chances)):
        total += exp(log_term)
        log_term += log((chances - count) / (count + 1) * usual_rate / (1 - usual_rate))
    return max(0.0, 1 - total)


def shortfall(seen: int, expected: float) -> float:
    """The likelihood of `seen` events or fewer where `expected` were due (Poisson)."""
    log_term, total = -expected, 0.0
    for count in range(seen + 1):
        total += exp(log_term)
        log_term += log(expected / (count + 1)) if expected else -inf
    return total
