"""Each player's latest search for a stranger."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from spit.store.changes import changes_in
from spit.store.friends import ARE_APART, BOTH, mine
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


def apart_among(db: Connection, players: Collection[str], since: int) -> dict[str, frozenset[str]]:
    """Whom each of these players must not meet, of those who have been seeking since then."""
    joined = BOTH.join(searches, searches.c.player == mine.c.friend)
    query = select(mine.c.player, mine.c.friend).select_from(joined).where(ARE_APART)
    found: dict[str, set[str]] = {player: set() for player in players}
    for player, other in db.execute(
        query.where(mine.c.player.in_(players), searches.c.seen_at >= since)
    ):
        found[player].add(other)
    return {player: frozenset(others) for player, others in found.items()}
