"""The ladder of levels, which may be fractions, and how long a person takes over an action."""

from dataclasses import dataclass
from enum import Enum
from math import floor, log2
from random import Random

LOWEST = 1
HIGHEST = 20
PRESETS = {"beginner": 1, "easy": 5, "medium": 10, "fast": 15, "master": 20}
RIVALS = (
    *("dheeru", "bholi", "gajju", "nawab", "chhaila"),
    *("natkhat", "phurti", "rani", "toofan", "bijli"),
)
"""The characters who play for the computer, from the slowest. Each holds two levels."""

SLOWEST_MS = 3200
FASTEST_MS = 430
THINKS_AHEAD_ABOVE = 5
WORST_EYE_ERROR = 0.2
EYE_ERROR_UNLEARNT = 0.1
"""How much of that error is gone by the highest level."""

QUICKEST_MS = 140
LEAST_THOUGHT_MS = 20
LUCK_SPREAD = 0.28
SLOWER_PER_DOUBLING = 0.2
CHOOSING_MS = (1400, 2000)


@dataclass(frozen=True, slots=True)
class Skill:
    pace_ms: float
    """The mean time an action takes."""
    foresight: float
    """The share of decisions that are thought through, from 0 to 1."""
    eye_error: float
    """How far off a pile's thickness is judged, as a share of it."""


def skill_at(level: float) -> Skill:
    """Each level is about a tenth quicker than the one below."""
    height = (level - LOWEST) / (HIGHEST - LOWEST)
    return Skill(
        pace_ms=SLOWEST_MS * (FASTEST_MS / SLOWEST_MS) ** height,
        foresight=max(0.0, (level - THINKS_AHEAD_ABOVE) / (HIGHEST - THINKS_AHEAD_ABOVE)),
        eye_error=WORST_EYE_ERROR - EYE_ERROR_UNLEARNT * height,
    )


def rung_of(level: float) -> int:
    """The nearest whole level."""
    return floor(level + 0.5)


def rival_at(level: float) -> str:
    return RIVALS[(rung_of(level) - LOWEST) // 2]


class Look(Enum):
    """The kinds of look that precede an action. Each scales the pace, and they average out at 1."""

    AFTER_SPIT = 1.45
    FRESH_LOOK = 1.08
    LOOK_AGAIN = 0.8
    IN_A_RUN = 0.62
    TURNING = 0.35


def thinking_ms(pace_ms: float, look: Look, choices: int, random: Random) -> float:
    crowding = 1 + SLOWER_PER_DOUBLING * log2(choices)
    luck = random.lognormvariate(-(LUCK_SPREAD**2) / 2, LUCK_SPREAD)
    # The least time is added on. As a lower bound, it would let two seats act at the same instant.
    return QUICKEST_MS + max(pace_ms * look.value * crowding - QUICKEST_MS, LEAST_THOUGHT_MS) * luck


def choosing_ms(random: Random) -> float:
    """The time to choose a pile, which lets the other player take in how the round ended."""
    return random.uniform(*CHOOSING_MS)


def slapping_ms(pace_ms: float, finished: bool, random: Random) -> float:
    """The time to slap a pile. The finisher is quicker, because they saw the end coming."""
    return thinking_ms(pace_ms, Look.FRESH_LOOK if finished else Look.AFTER_SPIT, 2, random)
