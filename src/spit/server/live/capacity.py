"""How many more tables the server will take."""

from collections.abc import Sized

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits
from spit.server.live.ownership import Ownership, TableUnavailable
from spit.server.live.sweeper import Sweeper

ROOM_TO_RESUME = 1.25
"""The cap turns new games away. One that is under way still gets in, up to this many times it."""


class ServerFull(RequestError):
    """There is no room for another table."""

    def __init__(self) -> None:
        super().__init__("server_full")


class Capacity:
    def __init__(
        self, limit: int, tables: Sized, sweeper: Sweeper, ownership: Ownership, clock: Clock
    ) -> None:
        self.is_stopping = False
        self._limit = limit
        self._tables = tables
        self._sweeper = sweeper
        self._ownership = ownership
        self._clock = clock

    @property
    def is_open(self) -> bool:
        """Whether the server may run tables at all: it is not stopping, and owns its games."""
        return not self.is_stopping and self._ownership.is_held(self._clock.now())

    @property
    def room(self) -> int:
        """How many more new games would be taken."""
        return max(self._limit - len(self._tables), 0) if self.is_open else 0

    def make_room(self) -> None:
        """Frees the tables that nobody is at, if the server is full."""
        if len(self._tables) >= self._limit:
            self._sweeper.sweep_hard()

    def require_room(self, *, resuming: bool = False) -> None:
        """Makes room for one more table, or raises the error that says why there is none."""
        if not self.is_open:
            raise TableUnavailable
        self.make_room()
        if len(self._tables) >= self._limit * (ROOM_TO_RESUME if resuming else 1):
            limits.ran_out(f"All {self._limit:,} tables are taken. --max-tables sets the number.")
            raise ServerFull
