"""How long a player's waits last, counting also those that the opponent cut short.

Leaving those out would flatter the player, since it is the long waits that get cut.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from math import log, sqrt

from spit.coach.waits import Wait

FEWEST_ACTIONS = 6
LONGEST_IN_MEDIANS = 4


class Tempo:
    """The Kaplan-Meier estimate of the waits' lengths, each divided by its effort."""

    def __init__(self, waits: Iterable[Wait]) -> None:
        spans = sorted((w.ms / w.effort, w.done is None) for w in waits if w.sure)
        self._times = [0.0]
        self._waiting = [1.0]
        for index, (time, cut_short) in enumerate(spans):
            if not cut_short:
                share = 1 / (len(spans) - index)
                self._times.append(time)
                self._waiting.append(self._waiting[-1] * (1 - share))

    @property
    def is_known(self) -> bool:
        return len(self._times) > FEWEST_ACTIONS

    @property
    def median(self) -> float:
        return self._quantile(0.5)

    @property
    def mean(self) -> float:
        """The mean wait. Each is capped, so that one long distraction does not set the pace."""
        cap = LONGEST_IN_MEDIANS * self.median
        spans = pairwise(min(time, cap) for time in self._times)
        return sum((b - a) * left for (a, b), left in zip(spans, self._waiting, strict=False))

    @property
    def spread(self) -> float:
        """The deviation of the log of a wait, from the quick half, which lapses do not reach."""
        return log(self.median / self._quantile(0.1)) / 1.28

    @property
    def doubt(self) -> float:
        """Roughly the standard error of the median's log and of the spread, in spreads."""
        return 1.25 / sqrt(len(self._times))

    def share_over(self, time: float) -> float:
        """The share of waits that would last longer than `time`."""
        return self._waiting[bisect_right(self._times, time) - 1]

    def _quantile(self, share: float) -> float:
        pairs = zip(self._times, self._waiting, strict=True)
        return next((time for time, left in pairs if left <= 1 - share), self._times[-1])
