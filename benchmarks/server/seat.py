"""What every client shares, whichever server it meets: its pace, and the timing of its moves."""

from random import Random
from time import perf_counter

MOVES_A_SECOND = 1.5
QUICKEST_GAP_S = 0.1
MOST_BEHIND_S = 10
FAR_SEAT = 1


def source_address(number):
    """Each client has a loopback address of its own, as the server limits each address."""
    return f"127.1.{number // 250}.{number % 250 + 1}"


class Seat:
    """A subclass has `run`, which plays until cancelled, and `next_move`, which may give None."""

    def __init__(self, crowd, number):
        self.crowd = crowd
        self.number = number
        self.source = source_address(number)
        self.random = Random(number)
        self.link = None
        self.seat = None
        self.is_seated = False
        self.is_waiting = False
        self._sent_at = 0
        self._timer = None
        self._due = None

    def take(self, seat):
        self.seat = seat
        self.link.lag_s = self.crowd.lag_ms / 1000 if seat == FAR_SEAT else 0

    def think(self):
        """A seat that had to wait, as for a countdown, catches up: the mean pace is the same."""
        if self._timer or self.is_waiting:
            return
        now = perf_counter()
        if self._due is None:
            self._due = now + self._gap()
        self._due = max(self._due, now - MOST_BEHIND_S)
        delay = max(self._due - now, QUICKEST_GAP_S * self.random.uniform(1, 2))
        self._timer = self.link.loop.call_later(delay, self._move)

    def answered(self):
        self.is_waiting = False
        self.crowd.counts["answered"] += 1
        # Spit holds the near seat's moves back on purpose, and never the far seat's.
        if self.seat == FAR_SEAT:
            self.crowd.answers_ms.append((perf_counter() - self._sent_at) * 1000)

    def _gap(self):
        return self.random.uniform(0, 2 / MOVES_A_SECOND)

    def _move(self):
        self._timer = None
        if self.is_seated and self.crowd.is_playing and (move := self.next_move()):
            self.is_waiting = True
            self.crowd.counts["sent"] += 1
            self._due += self._gap()
            self.link.later(self._send, self.link, move)

    def _send(self, link, move):
        self._sent_at = perf_counter()
        link.send_now(move)
