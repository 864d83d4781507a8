"""Between people, every wait has an end."""

from math import inf
from typing import Literal, NamedTuple

from spit.rules.position import SEATS
from spit.table.messages import Phase

FIRST_READY_MS = 30_000
READY_MS = 10_000
CHOOSE_MS = 10_000
FORCED_SPIT_MS = 10_000
STANDSTILL_MS = 25_000
IDLE_MS = 45_000
ARRIVAL_MS = 60_000
GRACE_MS = 30_000
DROPS = 3


class Due(NamedTuple):
    at: float
    kind: Literal["ready", "choose", "spit", "away", "idle"]
    seat: int | None


NEVER = Due(inf, "idle", None)


class Attendance:
    """The game waits for a seat that has dropped, but only a few times and not for long."""

    def __init__(self) -> None:
        self.present = [False, False]
        self._drops = [0, 0]
        self._awaited_until: list[float | None] = [inf, inf]

    @property
    def is_waiting(self) -> bool:
        return self._awaited_until != [None, None]

    @property
    def due(self) -> Due:
        until = self._awaited_until
        return min(
            (Due(at, "away", s) for s, at in enumerate(until) if at is not None), default=NEVER
        )

    def arrive(self, seat: int, now: float, *, at_stake: bool) -> None:
        self.present[seat] = True
        self._awaited_until[seat] = None
        if at_stake and self._awaited_until[1 - seat] == inf:
            self._awaited_until[1 - seat] = now + ARRIVAL_MS

    def drop(self, seat: int, now: float, *, at_stake: bool) -> None:
        self.present[seat] = False
        self._drops[seat] += at_stake
        if self._drops[seat] <= DROPS:
            self._awaited_until[seat] = now + GRACE_MS if at_stake else inf


class Patience:
    """How long the table waits for people who are there."""

    def __init__(self) -> None:
        self._phase: Phase = "paused"
        self._since = self._reviewed = 0.0
        self._owing = (False, False)
        self._silent_ms = [0.0, 0.0]

    def heard(self, seat: int, now: float) -> None:
        self._count_silence(now)
        self._silent_ms[seat] = 0

    def review(
        self, phase: Phase, owing: tuple[bool, bool], now: float, *, progress: bool, first: bool
    ) -> Due:
        """`owing`: who has something to do. `progress`: a card was played or uncovered."""
        self._count_silence(now)
        if progress or phase != self._phase:
            self._since = now
        self._phase, self._owing = phase, owing
        seat = owing.index(True) if owing.count(True) == 1 else None
        dues = [Due(now + IDLE_MS - self._silent_ms[s], "idle", s) for s in SEATS if owing[s]]
        if phase == "ready":
            dues.append(Due(self._since + (FIRST_READY_MS if first else READY_MS), "ready", seat))
        elif phase == "choose":
            dues.append(Due(self._since + CHOOSE_MS, "choose", seat))
        elif phase == "race":
            wait_ms = STANDSTILL_MS if seat is None else FORCED_SPIT_MS
            dues.append(Due(self._since + wait_ms, "spit", seat))
        return min(dues, key=lambda due: due.at, default=NEVER)

    def _count_silence(self, now: float) -> None:
        for seat in SEATS:
            self._silent_ms[seat] += (now - self._reviewed) * self._owing[seat]
        self._reviewed = now
