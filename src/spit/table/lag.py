"""Evening out the seats' connections. The method is in docs/players/people.md."""

from array import array
from bisect import bisect_left, insort
from math import inf

from spit.table.kinds import Traits

MAX_HOLD_MS = 150
"""The longest hold, and so the most that a seat can gain by faking its lag."""
MAX_FRIENDS_HOLD_MS = 400
LEAST_HOLD_MS = 2
"""The shortest hold. A timer is late by about this much, so less would do more harm than good."""
PING_EVERY_MS = 1000
"""The beat on which pings are sent. A seat whose round trip has not settled gets one each beat."""
QUIET_BEATS = 2
"""A socket that says nothing is pinged this often, so that a lost one is soon noticed."""
SETTLED_BEATS = 4
"""Every socket is pinged at least this often."""
FIRST_PINGS_MS = (0, 200, 400, 600)
"""Extra pings on a new socket, so that the opening of a round is already fair."""
SAMPLES = 48
"""How many of a seat's latest pings its round trip is worked out from."""
FEWEST_SAMPLES_TO_SETTLE = 8
STEADY_WITHIN_MS = 15
CLIP_ABOVE_MEDIAN_MS = 250
FEWEST_SAMPLES_TO_JUDGE = 4
STRIKES = 3
"""After so many impossibly quick answers a seat is distrusted, and nobody is held for it."""
_UPDATES_REMEMBERED = 8


class RoundTrip:
    """One seat's connection, as the server has timed it. The computer's stays at zero."""

    __slots__ = ("_ordered", "_samples", "_strikes", "_suspect", "distrusted", "mean", "quickest")

    def __init__(self) -> None:
        self.mean = 0.0
        self.quickest = 0.0
        self.distrusted = False
        self._samples = array("d")
        self._ordered = array("d")
        self._suspect = inf
        self._strikes = 0

    @property
    def is_known(self) -> bool:
        return bool(self._samples)

    @property
    def is_settled(self) -> bool:
        """Whether more pings would tell little: the link is steady, and no answer is suspect."""
        return (
            len(self._samples) >= FEWEST_SAMPLES_TO_SETTLE
            and max(self.mean, self._samples[-1]) - self.quickest <= STEADY_WITHIN_MS
            and self._suspect == inf
        )

    def restart(self) -> None:
        """Forgets the timings, since a new socket may run over another network."""
        del self._samples[:], self._ordered[:]
        self._suspect = inf

    def pong(self, ms: float) -> None:
        """Adds a timed ping. It also settles any suspicion that `answered` has raised."""
        samples, ordered = self._samples, self._ordered
        if len(samples) == SAMPLES:
            del ordered[bisect_left(ordered, samples.pop(0))]
        samples.append(ms)
        insort(ordered, ms)
        self.quickest = ordered[0]
        # The mean is used because a seat pays for its slow trips too. It is clipped, so that one
        # stall counts for little.
        ceiling = ordered[len(ordered) // 2] + CLIP_ABOVE_MEDIAN_MS
        below = ordered if ordered[-1] <= ceiling else ordered[: bisect_left(ordered, ceiling)]
        self.mean = (sum(below) + ceiling * (len(ordered) - len(below))) / len(ordered)
        # A suspect answer is a strike only if this pong is slow too. Otherwise the network has
        # just got quicker.
        if self._is_impossible(self._suspect):
            self._strikes += 1
            self.distrusted |= self._strikes >= STRIKES
        self._suspect = inf

    def answered(self, ms: float) -> None:
        """Notes that the seat has answered something that the table sent `ms` ago.

        An answer far quicker than any pong suggests that the pongs are being delayed on purpose.
        """
        if ms < self._suspect and self._is_impossible(ms):
            self._suspect = ms

    def _is_impossible(self, ms: float) -> bool:
        if ms >= self.quickest or (count := len(self._samples)) < FEWEST_SAMPLES_TO_JUDGE:
            return False
        # A few pongs on a shaky line can all be slow, far above the best that it can do.
        best = self.quickest - (self.mean - self.quickest) * 2 * FEWEST_SAMPLES_TO_JUDGE / count
        return ms < 0.6 * best - 10


class PingSchedule:
    """On which beats one socket is pinged. The server and the simulator both go by it."""

    __slots__ = ("_quiet_beats", "_unpinged_beats", "round_trip")

    def __init__(self, round_trip: RoundTrip | None = None) -> None:
        self.round_trip = round_trip
        """That of the socket's seat, if it has one."""
        self._quiet_beats = self._unpinged_beats = 0

    def heard(self) -> None:
        """Notes a message from the client, other than a pong."""
        self._quiet_beats = 0

    def beat(self) -> bool:
        """Counts a beat, and gives whether a ping is due on it."""
        self._quiet_beats += 1
        self._unpinged_beats += 1
        is_due = (
            self._quiet_beats >= QUIET_BEATS
            or self._unpinged_beats >= SETTLED_BEATS
            or (self.round_trip is not None and not self.round_trip.is_settled)
        )
        if is_due:
            self._quiet_beats = self._unpinged_beats = 0
        return is_due


class Lag:
    __slots__ = ("_cap_ms", "_last_seq", "_sent", "seats")

    def __init__(self, *, evens_out: bool = True, between_friends: bool = False) -> None:
        self.seats = (RoundTrip(), RoundTrip())
        cap_ms = MAX_FRIENDS_HOLD_MS if between_friends else MAX_HOLD_MS
        self._cap_ms = cap_ms if evens_out else 0
        self._sent = array("d", [-inf] * _UPDATES_REMEMBERED)
        self._last_seq = 0

    @classmethod
    def of_kind(cls, traits: Traits) -> "Lag":
        return cls(evens_out=not traits.shared_screen, between_friends=traits.between_friends)

    def hold(self, seat: int) -> float:
        """How long the quicker seat's moves wait, so that they take as long as the other's."""
        other = self.seats[1 - seat]
        lead = other.mean - self.seats[seat].mean
        if lead < LEAST_HOLD_MS or other.distrusted:
            return 0
        return min(lead, self._cap_ms)

    @property
    def extra_hold(self) -> float:
        """By how much the hold passes the usual cap. Both seats' moves are that much staler."""
        return max(self.hold(0), self.hold(1), MAX_HOLD_MS) - MAX_HOLD_MS

    def sent(self, seq: int, now: float) -> None:
        """Notes when an update left, for `heard`."""
        self._sent[seq % _UPDATES_REMEMBERED] = now
        self._last_seq = seq

    def heard(self, seat: int, seen: int, now: float) -> None:
        """Notes that a seat has seen the update `seen`, which bounds its true round trip."""
        if 0 <= self._last_seq - seen < _UPDATES_REMEMBERED:
            self.seats[seat].answered(now - self._sent[seen % _UPDATES_REMEMBERED])
