"""How much has been played, counted from the games that are stored."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, distinct, func, select

from spit.store.schema import games, seats


class Played(NamedTuple):
    players: int
    games: int


def played_between(db: Connection, start: int, end: int) -> Played:
    """The games that began in that time and have come to a result, and who played in them."""
    # Asked of `called_off` alone, SQLite would go through its index, which holds nearly every game.
    has_result = games.c.ended_at.is_not(None), func.coalesce(games.c.called_off, "") == ""
    counts = select(func.count(distinct(seats.c.player)), func.count(distinct(games.c.id)))
    within = games.c.started_at >= start, games.c.started_at < end
    query = counts.select_from(games.outerjoin(seats)).where(*within, *has_result)
    return Played(*db.execute(query).one())


def have_ended(db: Connection, ids: Collection[str]) -> dict[str, bool]:
    """For each of these games that is stored, whether it has ended."""
    query = select(games.c.id, games.c.ended_at).where(games.c.id.in_(ids))
    return {id: ended_at is not None for id, ended_at in db.execute(query)}
