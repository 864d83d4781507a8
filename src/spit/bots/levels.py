"""The ladder of levels. Fractions are allowed."""

from dataclasses import dataclass

LOWEST = 1
HIGHEST = 20
PRESETS = {"beginner": 1, "easy": 5, "medium": 10, "fast": 15, "master": 20}

SLOWEST_MS = 3200
FASTEST_MS = 430
THINKS_AHEAD_ABOVE = 5
WORST_EYE_ERROR = 0.2
EYE_ERROR_UNLEARNT = 0.1
"""How much of that error is gone by the highest level."""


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


def preset_near(level: float) -> str:
    """The name of the nearest preset, whose face a level has."""
    return min(PRESETS, key=lambda name: abs(PRESETS[name] - level))
