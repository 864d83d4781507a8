"""Pairing strangers by rating and connection. The longer they wait, the wider the net."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from spit.table.lag import MAX_HOLD_MS

RATING_GAP = 150
RATING_GAP_PER_S = 40
LAG_GAP_PER_S = 10
NEIGHBOURS = 10
"""How many seekers above and below a rating are tried, so that the work stays in step."""


@dataclass(eq=False)
class Seeker:
    who: str
    rating: float
    since: float
    """It lies ahead for someone who has to sit out first."""
    round_trip_ms: float = 0
    apart: frozenset[str] = frozenset()
    """The other seekers whom they have blocked, or been blocked by. Either's word is enough."""


def pairs(seekers: Sequence[Seeker], now: float) -> list[tuple[Seeker, Seeker]]:
    """The pairs that suit each other now. Whoever has waited longest chooses first."""
    seekers = [seeker for seeker in seekers if seeker.since <= now]
    by_rating, found = sorted(seekers, key=_place), []
    for first in sorted(seekers, key=lambda seeker: seeker.since):
        at = bisect_left(by_rating, _place(first), key=_place)
        if by_rating[at : at + 1] != [first]:
            continue
        del by_rating[at]
        nearby = by_rating[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS]
        if suitable := [other for other in nearby if _suit(first, other, now)]:
            second = min(suitable, key=lambda other: (sum(_gaps(first, other)), other.since))
            del by_rating[bisect_left(by_rating, _place(second), key=_place)]
            found.append((first, second))
    return found


def _place(seeker: Seeker) -> tuple[float, float, str, int]:
    return seeker.rating, seeker.since, seeker.who, id(seeker)


def _gaps(a: Seeker, b: Seeker) -> tuple[float, float]:
    return abs(a.rating - b.rating), abs(a.round_trip_ms - b.round_trip_ms)


def _suit(a: Seeker, b: Seeker, now: float) -> bool:
    waited_s = (2 * now - a.since - b.since) / 2000
    rating_gap, lag_gap = _gaps(a, b)
    # A gap within the cap is evened out in full, so it is no reason to wait.
    return (
        a.who != b.who
        and not (a.who in b.apart or b.who in a.apart)
        and rating_gap <= RATING_GAP + RATING_GAP_PER_S * waited_s
        and lag_gap <= MAX_HOLD_MS + LAG_GAP_PER_S * waited_s
    )
