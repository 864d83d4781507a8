"""The ladder of levels. Fractions are allowed."""

from dataclasses import dataclass

LOWEST = 1
HIGHEST = 20
PRESETS = {"beginner": 1, "easy": 5, "medium": 10, "fast": 15, "master": 20}

_SLOWEST_MS = 3200
_FASTEST_MS = 430
_THINKS_AHEAD_ABOVE = 5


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
        pace_ms=_SLOWEST_MS * (_FASTEST_MS / _SLOWEST_MS) ** height,
        foresight=max(0.0, (level - _THINKS_AHEAD_ABOVE) / (HIGHEST - _THINKS_AHEAD_ABOVE)),
        eye_error=0.2 - 0.1 * height,
    )
