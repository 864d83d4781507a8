"""The times when a handicap kept a player from playing, which the coach does not blame on them."""

from bisect import bisect_right
from collections.abc import Sequence

from spit.coach.timeline import Step
from spit.rules.actions import Play


class Rests:
    def __init__(self, steps: Sequence[Step], seat: int) -> None:
        self._gap_ms = steps[0].before.rules.least_gap_ms[seat] if steps else 0
        self._plays = [
            step.ms
            for step in (steps if self._gap_ms else ())
            if isinstance(step.action, Play) and step.action.seat == seat
        ]

    def free_from(self, ms: int) -> int:
        """When the player may play again, after their last play up to `ms`."""
        count = bisect_right(self._plays, ms)
        return self._plays[count - 1] + self._gap_ms if count else 0
