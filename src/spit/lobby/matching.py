"""Pairing strangers by rating and connection. The longer they wait, the wider the net."""

from collections.abc import Sequence
from dataclasses import dataclass

from spit.table.lag import MAX_HOLD_MS

RATING_GAP = 150
RATING_GAP_PER_S = 40
LAG_GAP_PER_S = 10


@dataclass(eq=False)
class Seeker:
    who: str
    rating: float
    since: float
    round_trip_ms: float = 0


def pairs(seekers: Sequence[Seeker], now: float) -> list[tuple[Seeker, Seeker]]:
    """Whoever has waited longest chooses first."""
    waiting = sorted(seekers, key=lambda seeker: seeker.since)
    found = []
    while waiting:
        first = waiting.pop(0)
        suitable = [other for other in waiting if _suit(first, other, now)]
        if suitable:
            second = min(suitable, key=lambda other: sum(_gaps(first, other)))
            waiting.remove(second)
            found.append((first, second))
    return found


def _gaps(a: Seeker, b: Seeker) -> tuple[float, float]:
    return abs(a.rating - b.rating), abs(a.round_trip_ms - b.round_trip_ms)


def _suit(a: Seeker, b: Seeker, now: float) -> bool:
    waited_s = (2 * now - a.since - b.since) / 2000
    rating_gap, lag_gap = _gaps(a, b)
    # A gap within the cap is evened out in full, so it is no reason to wait.
    return (
        a.who != b.who
        and rating_gap <= RATING_GAP + RATING_GAP_PER_S * waited_s
        and lag_gap <= MAX_HOLD_MS + LAG_GAP_PER_S * waited_s
    )
