"""What a transaction has changed that the tables in memory have to follow.

The store's functions note it as they go, and `Database.write` passes it on after the commit.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sqlalchemy import Connection

if TYPE_CHECKING:
    from spit.store.games import StoredGame


@dataclass
class Changes:
    opened: list["StoredGame"] = field(default_factory=list)
    """New games, which need a table."""
    games: set[str] = field(default_factory=set)
    """Games whose seating or outcome has changed."""
    players: set[str] = field(default_factory=set)
    """Players who have been renamed, deleted, or signed out of a device."""
    news: set[str] = field(default_factory=set)
    """Players for whom what they await may have changed."""


def changes_in(db: Connection) -> Changes:
    """The changes of the transaction that is running."""
    changes: Changes = db.info.setdefault(Changes, Changes())
    return changes
