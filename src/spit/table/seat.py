"""What the table keeps about one seat: its queued requests, and its recent mistakes."""

from math import inf

from spit.table.messages import InputKind, Play, Request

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
        "input_kind",
        "last_n",
        "skips_ahead",
        "turns_by_hand",
    )

    def __init__(self) -> None:
        self.input_kind: InputKind | None = None
        self.turns_by_hand = False
        self.skips_ahead = False
        self.last_n = 0
        self._rests_until = -inf
        self._waiting: list[tuple[float, Request]] = []
        self._slowed_until = -inf
        self._slowdown = 0

    @property
    def waiting(self) -> list[Request]:
        """The queued requests. They are answered in the order they came."""
        return [request for _, request in self._waiting]

    @property
    def next_due(self) -> float:
        """When the oldest queued request may be answered."""
        if not self._waiting:
            return inf
        due, request = self._waiting[0]
        rested = self._rests_until if isinstance(request, Play) else due
        return max(due, self._slowed_until, rested)

    def is_slowed(self, now: float) -> bool:
        """Whether the seat is still paying for a wrong tap."""
        return now < self._slowed_until

    def is_free(self, now: float) -> bool:
        """Whether a new request has nothing to wait for."""
        return not self._waiting and now >= self._slowed_until and now >= self._rests_until

    def offer(self, request: Request, due: float) -> bool:
        """Queues a request until `due` at least. Gives False if the queue is full."""
        if len(self._waiting) >= MAX_WAITING:
            return False
        self._waiting.append((due, request))
        return True

    def take(self) -> Request:
        """Removes the oldest request from the queue."""
        return self._waiting.pop(0)[1]

    def rest_until(self, when: float) -> None:
        """Holds the seat's next play until then, as the least-gap handicap demands."""
        self._rests_until = when

    def skip(self, ms: int) -> None:
        """Counts time that was skipped as served."""
        self._rests_until -= ms
        self._slowed_until -= ms

    def slow_down(self, now: float) -> int:
        """Holds the seat back after a wrong tap, and gives for how many milliseconds.

        One slip costs little. Each further one costs double, so hammering loses to looking.
        """
        if now - self._slowed_until > FORGIVEN_AFTER_MS:
            self._slowdown = 0
        self._slowdown = min(max(2 * self._slowdown, SLOWDOWN_MS), MAX_SLOWDOWN_MS)
        self._slowed_until = now + self._slowdown
        return self._slowdown
