"""Each player's latest search for a stranger."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from spit.store.changes import changes_in
from spit.store.schema import searches


class Search(NamedTuple):
    player: str
    id: str
    """Chosen by the page, so that it can stop a search of which it never heard back."""
    whole: bool
    started_at: int
    seen_at: int
    """When its socket was last known to be open."""
    stopped: bool = False
    game: str | None = None
    """The match that it found."""

    @property
    def is_named(self) -> bool:
        """Whether the client chose its id, and so can take it up on another socket."""
        return self.id.isalnum()


_OF_PLAYER = select(searches).where(searches.c.player == bindparam("who"))
_DELETE = delete(searches).where(searches.c.player == bindparam("who"))
_INSERT = insert(searches)
_STOP = update(searches).where(searches.c.player == bindparam("who")).values(stopped=True)


def of(db: Connection, player: str) -> Search | None:
    row = db.execute(_OF_PLAYER, {"who": player}).first()
    return Search(*row) if row else None


def keep(db: Connection, search: Search) -> None:
    db.execute(_DELETE, {"who": search.player})
    db.execute(_INSERT, search._asdict())
    changes_in(db).news.add(search.player)


def stop(db: Connection, player: str) -> None:
    db.execute(_STOP, {"who": player})
    changes_in(db).news.add(player)


def note_seen(db: Connection, players: Collection[str], now: int) -> dict[str, Search]:
    """Notes that these players are still waiting, and gives their searches."""
    theirs = searches.c.player.in_(players)
    db.execute(update(searches).where(theirs).values(seen_at=now))
    return {row.player: Search(*row) for row in db.execute(select(searches).where(theirs))}
