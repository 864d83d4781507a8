"""What the table keeps about one seat: its waiting requests, and its recent mistakes."""

from collections import deque
from math import inf

from spit.table.messages import Device, Play, Request

MAX_WAITING = 12
SLOWDOWN_MS = 400
MAX_SLOWDOWN_MS = 2400
FORGIVEN_AFTER_MS = 3000


class Seat:
    __slots__ = (
        "_slowdown",
        "_slowed_until",
        "_waiting",
        "device",
        "last_n",
        "rests_until",
        "turns_by_hand",
    )

    def __init__(self) -> None:
        self.device: Device | None = None
        self.turns_by_hand = False
        self.last_n = 0
        self.rests_until = -inf
        """Under a handicap, the seat's next card waits until then."""
        self._waiting: deque[tuple[float, Request]] = deque()
        self._slowed_until = -inf
        self._slowdown = 0

    @property
    def next_due(self) -> float:
        """Requests leave in the order they came."""
        if not self._waiting:
            return inf
        due, request = self._waiting[0]
        return max(due, self._slowed_until, self.rests_until if isinstance(request, Play) else due)

    @property
    def waiting(self) -> list[Request]:
        return [request for _, request in self._waiting]

    def is_slowed(self, now: float) -> bool:
        return now < self._slowed_until

    def offer(self, request: Request, due: float) -> bool:
        if len(self._waiting) >= MAX_WAITING:
            return False
        self._waiting.append((due, request))
        return True

    def take(self) -> Request:
        return self._waiting.popleft()[1]

    def slow_down(self, now: float) -> int:
        """One slip costs little. Each further one costs double, so hammering loses to looking."""
        if now - self._slowed_until > FORGIVEN_AFTER_MS:
            self._slowdown = 0
        self._slowdown = min(max(2 * self._slowdown, SLOWDOWN_MS), MAX_SLOWDOWN_MS)
        self._slowed_until = now + self._slowdown
        return self._slowdown
