"""How long a table between people waits for them. Every such wait has an end."""

from math import inf
from typing import Literal

from msgspec import Struct

from spit.table.messages import Phase

FIRST_READY_MS = 30_000
READY_MS = 10_000
CHOOSE_MS = 10_000
FORCED_SPIT_MS = 10_000
STANDSTILL_MS = 25_000
IDLE_MS = 45_000
ARRIVAL_MS = 60_000
GRACE_MS = 30_000
FOLLOW_MS = 10_000
DROPS = 3


class Allowance(Struct, frozen=True):
    """The waits that differ with the kind of game."""

    first_ready_ms: int = FIRST_READY_MS
    idle_ms: int = IDLE_MS
    arrival_ms: int = ARRIVAL_MS
    grace_ms: int = GRACE_MS


USUAL = Allowance()
IN_A_TOURNAMENT = Allowance(10_000, 30_000, 20_000, 20_000)


class Timeout(Struct, frozen=True, order=True, gc=False):
    """When the table stops waiting, for what, and for whom. `seat` is `None` for both."""

    at: float
    kind: Literal["ready", "choose", "spit", "away", "idle"]
    seat: int | None


NEVER = Timeout(inf, "idle", None)


class Attendance:
    """The wait for seats that are absent. A seat may drop only a few times, and not for long."""

    def __init__(self, allowance: Allowance = USUAL) -> None:
        self._allowance = allowance
        self.has_arrived = [False, False]
        """Whether each seat has ever connected to this table."""
        self._is_present = [False, False]
        self._drops = [0, 0]
        self._awaited_until: list[float | None] = [inf, inf]
        """For each seat, when the wait for it ends. It is `None` while nobody waits for it."""
        self._waits_ms = [0, 0]
        """How long each of those waits was when it began."""

    @property
    def is_waiting(self) -> bool:
        """Whether the game should stay paused for an absent seat."""
        return self._awaited_until != [None, None]

    @property
    def timeout(self) -> Timeout:
        """When the wait for the first of the absent seats ends."""
        until = self._awaited_until
        return min(
            (Timeout(at, "away", s) for s, at in enumerate(until) if at is not None), default=NEVER
        )

    def wait_ms(self, seat: int) -> int:
        return self._waits_ms[seat]

    def pauses_left(self, seat: int) -> int:
        return max(DROPS - self._drops[seat], 0)

    def is_excused(self, seat: int) -> bool:
        """Whether an absence may be the server's doing: the seat never came, or both are gone."""
        return not self.has_arrived[seat] or not any(self._is_present)

    def expect_both(self, now: float, *, after_a_restart: bool) -> None:
        wait_ms = (USUAL if after_a_restart else self._allowance).arrival_ms
        self._awaited_until, self._waits_ms = [now + wait_ms] * 2, [wait_ms] * 2

    def arrive(self, seat: int, now: float) -> None:
        """Ends the wait for this seat. If both were gone, the other gets a moment to follow."""
        other = self._awaited_until[1 - seat]
        if other is not None and not any(self._is_present):
            self._awaited_until[1 - seat] = max(other, now + FOLLOW_MS)
        self._awaited_until[seat] = None
        self._is_present[seat] = self.has_arrived[seat] = True

    def drop(self, seat: int, now: float, *, at_stake: bool) -> None:
        """Starts waiting for this seat, unless it has used up its drops."""
        self._is_present[seat] = False
        self._drops[seat] += at_stake
        if self._drops[seat] <= DROPS:
            self._awaited_until[seat] = now + self._allowance.grace_ms if at_stake else inf
            self._waits_ms[seat] = self._allowance.grace_ms


class Patience:
    """The wait for people who are there but do not act."""

    def __init__(self, allowance: Allowance = USUAL) -> None:
        self._allowance = allowance
        self._phase: Phase = "paused"
        self._since = self._reviewed = 0.0
        self._owing = (False, False)
        self._silent_ms = [0.0, 0.0]

    def heard(self, seat: int, now: float) -> None:
        """Notes that the seat has sent a request, and so is not idle."""
        self._count_silence(now)
        self._silent_ms[seat] = 0

    def wait_for(self, seat: int, now: float) -> tuple[float, int]:
        """The soonest that a silent seat can be timed out, and the whole of its allowance."""
        counted_until = self._reviewed if self._owing[seat] else now
        idle_ms = self._allowance.idle_ms
        return counted_until + idle_ms - self._silent_ms[seat], idle_ms

    def review(
        self, phase: Phase, owing: tuple[bool, bool], now: float, *, progress: bool, first: bool
    ) -> Timeout:
        """The next timeout, after a change at the table.

        `owing` is who has something to do, `progress` whether a card was played or uncovered,
        and `first` whether the game still waits for its first spit.
        """
        self._count_silence(now)
        if progress or phase != self._phase:
            self._since = now
        self._phase, self._owing = phase, owing
        seat = None if owing[0] == owing[1] else int(owing[1])
        due = NEVER
        if phase == "race":
            wait_ms = STANDSTILL_MS if seat is None else FORCED_SPIT_MS
            due = Timeout(self._since + wait_ms, "spit", seat)
        elif phase == "ready":
            wait_ms = self._allowance.first_ready_ms if first else READY_MS
            due = Timeout(self._since + wait_ms, "ready", seat)
        elif phase == "choose":
            due = Timeout(self._since + CHOOSE_MS, "choose", seat)
        idle_ms = self._allowance.idle_ms
        for each in (1, 0):
            if owing[each] and (idle_at := now + idle_ms - self._silent_ms[each]) <= due.at:
                due = Timeout(idle_at, "idle", each)
        return due

    def _count_silence(self, now: float) -> None:
        passed, silent_ms, (first, second) = now - self._reviewed, self._silent_ms, self._owing
        silent_ms[0] += passed * first
        silent_ms[1] += passed * second
        self._reviewed = now
