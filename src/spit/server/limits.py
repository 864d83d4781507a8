"""How much one address or one socket may ask of the server. See docs/hosts/settings.md."""

import logging
from dataclasses import dataclass

MOST_ADDRESSES = 10_000

log = logging.getLogger(__name__)


def ran_out(what: str) -> None:
    """Logs a shortage. The log repeats the same words once a minute at most, so name no one."""
    log.warning(what, extra={"event": "ran_out"})


@dataclass(frozen=True)
class Rate:
    """Allows `burst` at once, and after that one more in every `every_ms`."""

    burst: int
    every_ms: float
    of: str = "requests"
    """What it counts, for the log."""


# Sized so that a classroom behind one address can play.
MESSAGES = Rate(burst=100, every_ms=20)
NEW_GAMES = Rate(burst=200, every_ms=500, of="new games")
REPORTS = Rate(burst=10, every_ms=6 * 60_000, of="reports")
NEW_GUESTS = Rate(burst=150, every_ms=20_000, of="new guests")
WRONG_CODES = Rate(burst=40, every_ms=15_000, of="wrong codes")
UPLOADS = Rate(burst=40, every_ms=5000, of="uploads")
"""An upload counts as one, and one more for each `UPLOAD_BYTES`."""
UPLOAD_BYTES = 500_000
DEVICE_GAMES = Rate(burst=600, every_ms=200, of="games from devices")
"""A game or copy that a device sends counts as one, and one more for each `DEVICE_GAME_BYTES`."""
DEVICE_GAME_BYTES = 10_000
HEAVY_MS = Rate(burst=30_000, every_ms=5)
"""The workers' CPU time, for replays, the coach, uploads and exports."""
HEAVY_REQUEST_MS = 20
"""Each request for such work counts as this much more."""
EXPORT_MS = 500
"""An export counts as this much more, because its many queries run beside the tables."""
HEAVY_WAITING = 250
REACTIONS = Rate(burst=3, every_ms=4000)
REMATCHES = Rate(burst=10, every_ms=5000, of="rematches")
SHARE_OF_TABLES = 0.1
"""When less than this share of the tables is left, an address that has as many gets no more."""
CLASSROOM = 60
"""An address with fewer tables and sockets than this is never refused for its share."""
OPEN_INVITATIONS = 1000
WATCHERS_PER_TABLE = 100
SOCKETS_PER_ADDRESS = 1000
"""A tournament's player has two, and three for a moment between games."""
NEW_TOURNAMENTS = Rate(burst=20, every_ms=5 * 60_000, of="new tournaments")
NEW_ENTRANTS = Rate(burst=500, every_ms=10_000, of="new entrants")
"""New guests who come by a tournament's code, in place of `NEW_GUESTS`."""
TOURNAMENT_ORDERS = Rate(burst=60, every_ms=500, of="orders to tournaments")
"""Counted for each player."""
OPEN_TOURNAMENTS = 1000
DIRECTED_TOURNAMENTS = 100
"""How many unfinished ones a process has in memory."""
SOCKETS_PER_TOURNAMENT = 600
STALLED_AFTER_MS = 60_000
"""A connection is closed if its client has for so long moved less than `LEAST_PROGRESS_BYTES`."""
LEAST_PROGRESS_BYTES = 10_000


class Bucket:
    """One client's allowance under a rate."""

    __slots__ = ("_full_at", "_rate")

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._full_at = now

    def allows(self, now: float, count: int = 1) -> bool:
        """Uses up so many, if that many are left."""
        full_at = max(self._full_at, now) + count * self._rate.every_ms
        if full_at - now > self._rate.burst * self._rate.every_ms + 1e-3:
            return False
        self._full_at = full_at
        return True

    def refund(self) -> None:
        """Gives back the last one, as for a code that proved to be right."""
        self._full_at -= self._rate.every_ms


class Recent:
    """A set that forgets what was added longest ago."""

    def __init__(self) -> None:
        self._members: dict[object, None] = {}

    def __contains__(self, member: object) -> bool:
        return member in self._members

    def add(self, member: object) -> None:
        self._members[member] = None
        if len(self._members) > MOST_ADDRESSES:
            del self._members[next(iter(self._members))]


class PerAddress:
    """A bucket for each address. Those unused for longest are forgotten, to bound the memory."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str | None, Bucket] = {}

    def allows(self, address: str | None, now: float, count: int = 1) -> bool:
        # Putting it back keeps the dictionary in order of last use.
        bucket = self._buckets.pop(address, None) or Bucket(self._rate, now)
        self._buckets[address] = bucket
        if len(self._buckets) > MOST_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        if not (is_allowed := bucket.allows(now, count)):
            ran_out(f"An address or a player has reached the limit on {self._rate.of}.")
        return is_allowed

    def refund(self, address: str | None) -> None:
        if bucket := self._buckets.get(address):
            bucket.refund()
