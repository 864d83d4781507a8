"""What passes between a table and the journal: a snapshot goes out, and one answer comes back.

A snapshot shares nothing that changes with its table, so the database's thread can read it while
the game goes on.
"""

from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from spit.lobby.ratings import Conduct
from spit.store.games import Batch, Seating, StoredGame
from spit.table.messages import Result


class Progress(NamedTuple):
    """What has happened in a game since its last snapshot was stored."""

    batch: Batch
    epoch: int
    relaxed: bool
    is_daily: bool = False


class Ending(NamedTuple):
    """A game that is over, with its whole record."""

    game: StoredGame
    result: Result
    conduct: tuple[Conduct, ...]
    at: int
    interrupted: bool = False


Snapshot: TypeAlias = Progress | Ending


class SaveResult(Enum):
    STORED = auto()
    POSTPONED = auto()
    """The database failed. The journal will ask for a new snapshot."""
    TAKEN_OVER = auto()
    """The game has been loaded anew, here or on another node, and this table is out of date."""


class Source(Protocol):
    """A table, as the journal knows it."""

    id: str

    def snapshot(self) -> Snapshot | None:
        """What has yet to be stored, if anything."""

    def settle(self, snapshot: Snapshot, answer: SaveResult | Seating) -> None:
        """Takes the journal's answer. To an ending between people, that is the new seating."""
