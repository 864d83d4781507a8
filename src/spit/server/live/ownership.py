"""A server's right to run the games that it has in memory."""

from collections.abc import Awaitable, Callable, Sized
from math import inf

from sqlalchemy import Table

from spit.clock import Clock, Timer
from spit.errors import RequestError
from spit.store.database import Database
from spit.store.nodes import Node

TICK_MS = 1000
STALL_MS = 5000
"""After a longer stall the tables are loaded anew, as after a restart."""


class TableUnavailable(RequestError):
    """The table cannot be reached just now, as during a restart. Asking again will do."""

    def __init__(self) -> None:
        super().__init__("not_saved")


class OwnedElsewhere(TableUnavailable):
    """Another node owns the table. cluster/routing.py passes the request on to it."""

    def __init__(self, owner: Node) -> None:
        super().__init__()
        self.owner = owner


class Ownership:
    """A lone server has a `Watchdog` for this, and a node has a `Lease`."""

    node: str | None = None
    """The id that is stored as the owner of this server's games."""

    def __init__(self) -> None:
        self.on_loss: list[Callable[[], None]] = []
        self.times_lost = 0
        self._until = inf

    def is_held(self, now: float) -> bool:
        return now <= self._until

    def enforce(self, now: float) -> bool:
        """Gives the ownership up if it has run out by `now`, and says whether it is still held.

        A table calls this before it acts. A process that was frozen thus lets go of its games
        before it can answer for one that has moved, or time out a player for its own sleep.
        """
        if now <= self._until:
            return True
        self.give_up()
        return False

    def watch_over(self, tables: Sized) -> None:
        """Is called for each new table. A lease is renewed with or without them."""

    def give_up(self) -> None:
        """Ends the ownership, and calls each of `on_loss` once."""
        if self._until != -inf:
            self._until = -inf
            self.times_lost += 1
            for listener in self.on_loss:
                listener()

    async def claim(
        self, database: Database, id: str, prepare: Callable[[], Awaitable[None]], among: Table
    ) -> bool:
        """Makes a game or tournament this server's, and says whether there may be one to load.

        It raises `OwnedElsewhere` if another node has it. `prepare` runs just before it
        changes hands, and can stop that by raising.
        """
        return True


class Watchdog(Ownership):
    """A lone server's ownership. A stall ends it, and it begins again at once."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock
        self._timer: Timer | None = None

    def is_held(self, now: float) -> bool:
        return True

    def enforce(self, now: float) -> bool:
        if now > self._until:
            self.give_up()
            self._until = now + STALL_MS
        return True

    def watch_over(self, tables: Sized) -> None:
        def tick() -> None:
            self._timer = None
            self.enforce(self._clock.now())
            self._until = inf
            self.watch_over(tables)

        if tables and self._timer is None:
            self._until = self._clock.now() + STALL_MS
            self._timer = self._clock.call_at(self._clock.now() + TICK_MS, tick)
