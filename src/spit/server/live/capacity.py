"""How many more tables the server will take, and making room by taking idle ones out of memory."""

from collections.abc import Collection
from math import inf

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership, TableUnavailable
from spit.server.live.table import LiveTable
from spit.table.messages import Code

SWEEP_EVERY_MS = 60_000
KEEP_MS = 60 * 60_000
KEEP_UNATTENDED_MS = 5 * 60_000
KEEP_UNATTENDED_WHEN_FULL_MS = 10_000
_MAKE_ROOM_EVERY_MS = 1000
ROOM_TO_RESUME = 1.25
"""The cap turns new games away. One that is under way still gets in, up to this many times it."""


class ServerFull(RequestError):
    """There is no room for another table."""

    def __init__(self) -> None:
        super().__init__("server_full")


class Capacity:
    def __init__(
        self,
        limit: int,
        tables: Collection[LiveTable],
        journal: Journal,
        ownership: Ownership,
        clock: Clock,
    ) -> None:
        self.is_stopping = False
        self._limit = limit
        self._tables = tables
        self._journal = journal
        self._ownership = ownership
        self._clock = clock
        self._made_room_at = -inf
        self._timer = clock.call_at(clock.now() + SWEEP_EVERY_MS, self._sweep_regularly)

    def stop(self) -> None:
        self.is_stopping = True
        self._timer.cancel()

    @property
    def is_open(self) -> bool:
        """Whether the server may run tables at all: it is not stopping, and owns its games."""
        return not self.is_stopping and self._ownership.is_held(self._clock.now())

    @property
    def room(self) -> int:
        """How many more new games would be taken."""
        return max(self._limit - len(self._tables), 0) if self.is_open else 0

    def make_room(self) -> None:
        """When full, frees the tables that were left only seconds ago. It does so once a second."""
        now = self._clock.now()
        if len(self._tables) >= self._limit and now - self._made_room_at >= _MAKE_ROOM_EVERY_MS:
            self._made_room_at = now
            self._sweep(KEEP_UNATTENDED_WHEN_FULL_MS)

    def require_room(self, *, resuming: bool = False) -> None:
        """Makes room for one more table, or raises the error that says why there is none."""
        if not self.is_open:
            raise TableUnavailable
        self.make_room()
        if len(self._tables) >= self._limit * (ROOM_TO_RESUME if resuming else 1):
            limits.ran_out(f"All {self._limit:,} tables are taken. --max-tables sets the number.")
            raise ServerFull

    def _sweep_regularly(self) -> None:
        self._timer = self._clock.call_at(self._clock.now() + SWEEP_EVERY_MS, self._sweep_regularly)
        self._sweep(KEEP_UNATTENDED_MS)

    def _sweep(self, unattended_ms: float) -> None:
        """Takes idle tables out of memory. A kept game is loaded again when someone asks."""
        now = self._clock.now()
        for live in list(self._tables):
            if live.audience.seated:
                keep_ms: float = KEEP_MS
            else:  # a table that is counting down to a forfeit stays long enough to reach it
                keep_ms = unattended_ms if live.room.next_wakeup == inf else KEEP_UNATTENDED_MS
            if now - live.last_used > keep_ms and not self._journal.has_unsaved(live):
                live.close(Code.IDLE if live.is_kept else Code.NO_SUCH_GAME)
