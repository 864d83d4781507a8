"""Probability sums, for judging whether a player's slips could be chance."""

from collections.abc import Sequence
from math import exp, log


def rarity(slips: int, chances: int, usual_rate: float) -> float:
    """The likelihood of `slips` or more in `chances` tries. Exact, and linear in `chances`."""
    log_term, total = chances * log(1 - usual_rate), 0.0
    for count in range(min(slips, chances)):
        total += exp(log_term)
        log_term += log((chances - count) / (count + 1) * usual_rate / (1 - usual_rate))
    return max(0.0, 1 - total)


def log_mean(logs: Sequence[float]) -> float:
    """The log of the mean of numbers that are given by their logs, and may be huge."""
    most = max(logs)
    return most + log(sum(exp(one - most) for one in logs) / len(logs))


def slips_weight(slips: int, chances: int, usual_rate: float, habit_rate: float) -> float:
    """The log of how much likelier so many slips are at the habit's rate than at the usual one."""
    sound = max(chances - slips, 0)
    return slips * log(habit_rate / usual_rate) + sound * log((1 - habit_rate) / (1 - usual_rate))
