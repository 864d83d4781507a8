"""What the table keeps about one seat: its waiting requests, and its recent mistakes."""

from math import inf

from spit.table.messages import Device, Play, Request

MAX_WAITING = 12
SLOWDOWN_MS = 400
MAX_SLOWDOWN_MS = 2400
FORGIVEN_AFTER_MS = 3000


class Seat:
    __slots__ = (
        "_rests_until",
        "_slowdown",
        "_slowed_until",
        "_waiting",
        "device",
        "last_n",
        "next_due",
        "turns_by_hand",
    )

    def __init__(self) -> None:
        self.device: Device | None = None
        self.turns_by_hand = False
        self.last_n = 0
        self.next_due = inf
        self._rests_until = -inf
        self._waiting: list[tuple[float, Request]] = []
        self._slowed_until = -inf
        self._slowdown = 0

    @property
    def waiting(self) -> list[Request]:
        return [request for _, request in self._waiting]

    def is_slowed(self, now: float) -> bool:
        return now < self._slowed_until

    def is_free(self, now: float) -> bool:
        """Whether a request has nothing to wait for."""
        return self.next_due == inf and now >= self._slowed_until and now >= self._rests_until

    def offer(self, request: Request, due: float) -> bool:
        if len(self._waiting) >= MAX_WAITING:
            return False
        self._waiting.append((due, request))
        self._plan()
        return True

    def take(self) -> Request:
        _, request = self._waiting.pop(0)
        self._plan()
        return request

    def rest_until(self, when: float) -> None:
        """Under a handicap, the seat's next card waits until then."""
        self._rests_until = when
        self._plan()

    def slow_down(self, now: float) -> int:
        """One slip costs little. Each further one costs double, so hammering loses to looking."""
        if now - self._slowed_until > FORGIVEN_AFTER_MS:
            self._slowdown = 0
        self._slowdown = min(max(2 * self._slowdown, SLOWDOWN_MS), MAX_SLOWDOWN_MS)
        self._slowed_until = now + self._slowdown
        self._plan()
        return self._slowdown

    def _plan(self) -> None:
        """Requests leave in the order they came."""
        self.next_due = inf
        if self._waiting:
            due, request = self._waiting[0]
            rested = self._rests_until if isinstance(request, Play) else due
            self.next_due = max(due, self._slowed_until, rested)
