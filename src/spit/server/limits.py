"""How much one address or one socket may ask of the server. See docs/hosts/settings.md."""

import logging
from collections import defaultdict
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Literal

from cachetools import LRUCache

from spit.clock import Clock
from spit.errors import RequestError

MOST_ADDRESSES = 10_000
"""Each limit remembers so many, and forgets those unused for longest."""

log = logging.getLogger(__name__)


def ran_out(what: str) -> None:
    """Logs a shortage. The log repeats the same words once a minute at most, so name no one."""
    log.warning(what, extra={"event": "ran_out"})


@dataclass(eq=False)
class Limit:
    """Allows `burst` at once, and after that one more in every `every_ms`.

    A route declares one with `@limited`, from http/guests.py.
    """

    burst: int
    every_ms: float
    of: str = "requests"
    """What it counts, for the log."""
    _: KW_ONLY
    per: Literal["address", "newcomer", "player"] = "address"
    """A limit for newcomers is an address's too, but counts only guests who are not yet stored."""
    bytes_each: float = inf
    """A request counts as one, and one more for each so many bytes."""
    code: str = "too_fast"
    """The code of its refusal."""


# Sized so that a classroom behind one address can play.
NEW_GAMES = Limit(200, 500, "new games")
NEW_GUESTS = Limit(150, 20_000, "new guests", per="newcomer")
NEW_ENTRANTS = Limit(500, 10_000, "new entrants", per="newcomer")
"""New guests who come by a tournament's code, in place of `NEW_GUESTS`."""
NEW_TOURNAMENTS = Limit(20, 5 * 60_000, "new tournaments", code="too_many_tournaments")
TOURNAMENT_ORDERS = Limit(60, 500, "orders to tournaments", per="player")
REMATCHES = Limit(10, 5000, "rematches", per="player")
FRIEND_ORDERS = Limit(40, 10_000, "changes to friends", per="player")
CALLS = Limit(10, 30_000, "calls", per="player", code="too_many_calls")
WRONG_CODES = Limit(40, 15_000, "wrong codes", code="too_many_codes")
WRONG_ADMIN_LINKS = Limit(10, 60_000, "wrong links to the host's page")
REPORTS = Limit(10, 6 * 60_000, "reports")
PLAYER_REPORTS = Limit(10, 6 * 60_000, "reports of players", per="player")
AUTOMATIC_REPORTS = Limit(10, 6 * 60_000, "reports")
UPLOADS = Limit(40, 5000, "uploads", bytes_each=500_000)
DEVICE_GAMES = Limit(600, 200, "games from devices", bytes_each=10_000)

# Each socket has a bucket of its own for these.
MESSAGES = Limit(burst=100, every_ms=20)
REACTIONS = Limit(burst=3, every_ms=4000)

HEAVY_MS = Limit(burst=30_000, every_ms=5)
"""The workers' CPU time, for replays, the coach, uploads and exports."""
HEAVY_REQUEST_MS = 20
"""Each request for such work counts as this much more."""
EXPORT_MS = 500
"""An export counts as this much more, because its many queries run beside the tables."""
HEAVY_WAITING = 250

LARGEST_REQUEST_BYTES = 64 * 1024
"""A route that takes a game or a record sets a larger one of its own."""
SHARE_OF_TABLES = 0.1
"""When less than this share of the tables is left, an address that has as many gets no more."""
CLASSROOM = 60
"""An address with fewer tables and sockets than this is never refused for its share."""
OPEN_INVITATIONS = 1000
WATCHERS_PER_TABLE = 100
SOCKETS_PER_ADDRESS = 1000
"""A tournament's player has two, and three for a moment between games."""
OPEN_TOURNAMENTS = 1000
TOURNAMENTS_PER_ADDRESS = 50
"""An address with so many unfinished ones gets none of the second half of those."""
DIRECTED_TOURNAMENTS = 100
"""How many unfinished ones a process has in memory."""
SOCKETS_PER_TOURNAMENT = 600
STALLED_AFTER_MS = 60_000
"""A connection is closed if its client has for so long moved less than `LEAST_PROGRESS_BYTES`."""
LEAST_PROGRESS_BYTES = 10_000


class Bucket:
    """One client's allowance under a limit."""

    __slots__ = ("_full_at", "_limit")

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._full_at = -inf

    def used(self, now: float) -> float:
        """How much has been spent and has yet to come back. It can be more than the burst."""
        return max(self._full_at - now, 0) / self._limit.every_ms

    def spend(self, now: float, count: float) -> None:
        """Uses up so many, whether or not they are left. A negative count gives some back."""
        self._full_at = max(self._full_at, now) + count * self._limit.every_ms

    def allows(self, now: float, count: float = 1) -> bool:
        """Uses up so many, if that many are left."""
        if self.used(now) + count > self._limit.burst + 1e-6:
            return False
        self.spend(now, count)
        return True


class Limiter:
    """The buckets of every address and player, for every limit."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._buckets: defaultdict[Limit, LRUCache[str | None, Bucket]]
        self._buckets = defaultdict(lambda: LRUCache(MOST_ADDRESSES))

    def allows(self, limit: Limit, who: str | None, count: float = 1) -> bool:
        """Uses up so many of an address's or a player's allowance, if that many are left."""
        if not (is_allowed := self._bucket(limit, who).allows(self._clock.now(), count)):
            ran_out(f"An address or a player has reached the limit on {limit.of}.")
        return is_allowed

    def require(self, limit: Limit, who: str | None, count: float = 1) -> None:
        """As `allows`, but refuses the request if they are not."""
        if not self.allows(limit, who, count):
            raise RequestError(limit.code, f"there have been too many {limit.of}")

    def refund(self, limit: Limit, who: str | None) -> None:
        self._bucket(limit, who).spend(self._clock.now(), -1)

    def _bucket(self, limit: Limit, who: str | None) -> Bucket:
        return self._buckets[limit].setdefault(who, Bucket(limit))
