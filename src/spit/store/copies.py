"""Copies of the unfinished games on a player's devices, by which another device goes on."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from spit.store.schema import copies

MOST_PER_PLAYER = 6


class Copy(NamedTuple):
    game: str
    actions: int
    started_at: int
    copied_at: int
    content: str
    """JSON that only the player's own devices read."""


_LENGTHS = (
    select(copies.c.game, copies.c.actions)
    .where(copies.c.player == bindparam("who"))
    .order_by(copies.c.copied_at.desc())
)
_ONE = (copies.c.player == bindparam("who"), copies.c.game == bindparam("id"))
_REPLACE, _REMOVE = update(copies).where(*_ONE), delete(copies).where(*_ONE)


def lengths(db: Connection, player: str) -> dict[str, int]:
    """How many actions each of the player's copies has, by its game's id, the newest first."""
    return {row.game: row.actions for row in db.execute(_LENGTHS, {"who": player})}


def keep(db: Connection, player: str, copy: Copy) -> None:
    """Stores a copy, unless the game has one that is further on. The oldest others make room."""
    held = lengths(db, player)
    if copy.game not in held:
        for game in list(held)[MOST_PER_PLAYER - 1 :]:
            remove(db, player, game)
        db.execute(insert(copies), {"player": player, **copy._asdict()})
    elif copy.actions >= held[copy.game]:
        db.execute(_REPLACE, {"who": player, "id": copy.game, **copy._asdict()})


def load(db: Connection, player: str, game: str) -> Copy | None:
    query = select(*(copies.c[name] for name in Copy._fields)).where(*_ONE)
    row = db.execute(query, {"who": player, "id": game}).first()
    return Copy(*row) if row else None


def remove(db: Connection, player: str, game: str) -> None:
    db.execute(_REMOVE, {"who": player, "id": game})
