"""How long a person would take over an action."""

from enum import Enum
from math import log2
from random import Random

QUICKEST_MS = 140
LEAST_THOUGHT_MS = 20
LUCK_SPREAD = 0.28
SLOWER_PER_DOUBLING = 0.2
CHOOSING_MS = (1400, 2000)


class Moment(Enum):
    """The situations in which one acts. Each value scales the pace, and they average out at 1."""

    AFTER_SPIT = 1.45
    FRESH_LOOK = 1.08
    LOOK_AGAIN = 0.8
    IN_A_RUN = 0.62
    TURNING = 0.35


def thinking_ms(pace_ms: float, moment: Moment, choices: int, random: Random) -> float:
    crowding = 1 + SLOWER_PER_DOUBLING * log2(choices)
    luck = random.lognormvariate(-(LUCK_SPREAD**2) / 2, LUCK_SPREAD)
    # The least time is added on. As a lower bound, it would let two seats act at the same instant.
    return (
        QUICKEST_MS + max(pace_ms * moment.value * crowding - QUICKEST_MS, LEAST_THOUGHT_MS) * luck
    )


def choosing_ms(random: Random) -> float:
    """The time to choose a pile, which lets the other player take in how the round ended."""
    return random.uniform(*CHOOSING_MS)


def slapping_ms(pace_ms: float, finished: bool, random: Random) -> float:
    """The time to slap a pile. The finisher is quicker, because they saw the end coming."""
    return thinking_ms(pace_ms, Moment.FRESH_LOOK if finished else Moment.AFTER_SPIT, 2, random)
