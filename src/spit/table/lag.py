"""Evening out the seats' connections. The method and its measured results: docs/fairness.md."""

from collections import deque
from math import inf
from statistics import median_high

MAX_HOLD_MS = 150
PING_EVERY_MS = 1000
FIRST_PINGS_MS = (0, 200, 400, 600)
"""Extra pings on a new socket, so that the opening of a round is already fair."""
SAMPLES = 48
CLIP_ABOVE_MEDIAN_MS = 250
FEWEST_SAMPLES_TO_JUDGE = 4
STRIKES = 3


class RoundTrip:
    """One seat's connection, as the server has timed it. The computer's stays at zero."""

    __slots__ = ("_samples", "_strikes", "_suspect", "distrusted", "mean", "quickest")

    def __init__(self) -> None:
        self.mean = 0.0
        self.quickest = 0.0
        self.distrusted = False
        self._samples: deque[float] = deque(maxlen=SAMPLES)
        self._suspect = inf
        self._strikes = 0

    @property
    def is_known(self) -> bool:
        return bool(self._samples)

    def restart(self) -> None:
        """A new socket may run over another network."""
        self._samples.clear()
        self._suspect = inf

    def pong(self, ms: float) -> None:
        samples = self._samples
        samples.append(ms)
        self.quickest = min(samples)
        # The mean, because a seat pays for its slow trips too; clipped, so one stall counts little.
        ceiling = median_high(samples) + CLIP_ABOVE_MEDIAN_MS
        clipped = samples if max(samples) <= ceiling else [min(s, ceiling) for s in samples]
        self.mean = sum(clipped) / len(samples)
        # A network that has just got quicker shows in this pong too, which clears the seat.
        if self._is_impossible(self._suspect):
            self._strikes += 1
            self.distrusted |= self._strikes >= STRIKES
        self._suspect = inf

    def answered(self, ms: float) -> None:
        """A message showed knowledge of something that the table sent `ms` ago."""
        if ms < self._suspect and self._is_impossible(ms):
            self._suspect = ms

    def _is_impossible(self, ms: float) -> bool:
        return len(self._samples) >= FEWEST_SAMPLES_TO_JUDGE and ms < 0.6 * self.quickest - 10


class Lag:
    def __init__(self, *, evens_out: bool = True) -> None:
        self.seats = (RoundTrip(), RoundTrip())
        self._evens_out = evens_out
        self._sent: deque[float] = deque(maxlen=8)
        self._last_seq = 0

    def hold(self, seat: int) -> float:
        """How long the quicker seat's moves wait, so that they take as long as the other's."""
        other = self.seats[1 - seat]
        if other.distrusted or not self._evens_out:
            return 0
        return min(max(other.mean - self.seats[seat].mean, 0), MAX_HOLD_MS)

    def sent(self, seq: int, now: float) -> None:
        self._sent.append(now)
        self._last_seq = seq

    def heard(self, seat: int, seen: int, now: float) -> None:
        age = self._last_seq - seen
        if 0 <= age < len(self._sent):
            self.seats[seat].answered(now - self._sent[-1 - age])
