"""Guests, and the devices by which they are known."""

import secrets
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from operator import contains
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, text, update

from spit.store import nicknames
from spit.store.changes import changes_in
from spit.store.nicknames import Nickname
from spit.store.schema import OFF_THE_BOARDS, devices, players

FIRST_RATING = {"rating": 1500.0, "deviation": 350.0, "volatility": 0.06}
SETTLED_DEVIATION = 110

_IDS_AT_A_TIME = 500


class Player(NamedTuple):
    id: str
    created_at: int
    name: str | None
    """What they typed, which is only for those whom they chose. See lobby/appearance.py."""
    face: str | None
    link_hash: str | None
    finished: int
    streak: int
    best_streak: int
    rating: float
    deviation: float
    volatility: float
    rated_at: int | None
    device: str | None
    flag: str | None
    """Why the player stays off the leaderboard: "lag" or "speed"."""
    barred: bool
    played_at: int
    proven: bool
    no_shows: int
    no_show_at: int
    nickname: str | None
    hidden: bool
    """Their friends are not told when they are here."""
    struck_names: str | None
    """Hashes of their names that the host has replaced, between spaces."""

    @property
    def nickname_parts(self) -> Nickname:
        """Up to format 0012 none was stored. It is then implied, until `rename` stores it."""
        if self.nickname:
            return nicknames.read(self.nickname)
        return nicknames.grown_from(self.id, self.face)

    @property
    def is_provisional(self) -> bool:
        """Whether the rating has yet to settle."""
        return self.deviation >= SETTLED_DEVIATION


COLUMNS = tuple(players.c[name] for name in Player._fields)
"""For a query that gives players among other things."""

# Every visit and every result runs these, and building a query costs more than running it.
_BY_ID = select(players).where(players.c.id == bindparam("who"))
_BY_COOKIE = select(players).join(devices).where(devices.c.secret_hash == bindparam("who"))
_CHANGE = update(players).where(players.c.id == bindparam("who"))


def by_id(db: Connection, id: str) -> Player | None:
    row = db.execute(_BY_ID, {"who": id}).first()
    return Player(**row._mapping) if row else None


def by_ids(db: Connection, ids: Collection[str]) -> list[Player]:
    return [*map(Player._make, db.execute(select(*COLUMNS).where(players.c.id.in_(ids))))]


def by_cookie(db: Connection, cookie_hash: str) -> Player | None:
    row = db.execute(_BY_COOKIE, {"who": cookie_hash}).first()
    return Player(**row._mapping) if row else None


def ensure(db: Connection, cookie_hash: str, now: int) -> Player:
    """The device's player, stored now if this is their first game."""
    if found := by_cookie(db, cookie_hash):
        change(db, found.id, played_at=now)
        return found._replace(played_at=now)
    id = secrets.token_hex(6)
    counts = {"finished": 0, "streak": 0, "best_streak": 0}
    row = {"id": id, "created_at": now, "barred": False, **counts, **FIRST_RATING}
    db.execute(insert(players), row | {"nickname": nicknames.grown_from(cookie_hash).stored})
    db.execute(insert(devices), {"secret_hash": cookie_hash, "player": id})
    return ensure(db, cookie_hash, now)


def change(db: Connection, /, id: str, **values: object) -> bool:
    return db.execute(_CHANGE, {"who": id, **values}).rowcount > 0


def rename(db: Connection, id: str, name: str | None, face: str, nickname: Nickname) -> None:
    change(db, id, name=name, face=face, nickname=nickname.stored)
    changes_in(db).players.add(id)


def replace_link(db: Connection, id: str, link_hash: str, keep_cookie: str) -> None:
    """Sets a new private link, and signs out every device but `keep_cookie`."""
    change(db, id, link_hash=link_hash)
    db.execute(delete(devices).where(devices.c.player == id, devices.c.secret_hash != keep_cookie))
    changes_in(db).players.add(id)


def follow_link(db: Connection, link_hash: str, cookie_hash: str) -> bool:
    """Adds a device to the player whose private link this is, and says if there is one."""
    id = db.scalar(select(players.c.id).where(players.c.link_hash == link_hash))
    if id is not None and by_cookie(db, cookie_hash) is None:
        db.execute(insert(devices).values(secret_hash=cookie_hash, player=id))
    return id is not None


def leaders(db: Connection, rated_since: int, limit: int) -> list[Player]:
    settled = players.c.deviation < SETTLED_DEVIATION
    listed = (players.c.proven, settled, players.c.rated_at >= rated_since)
    clean = (players.c.flag.is_(None), players.c.barred.is_(False))
    query = select(players).where(*listed, *clean).order_by(players.c.rating.desc())
    return [Player(**row._mapping) for row in db.execute(query.limit(limit))]


def matching(
    db: Connection,
    words: str,
    limit: int,
    holds: Callable[[str, str], bool] = contains,
    is_nicknamed: Callable[[Nickname], bool] = lambda _: False,
) -> list[Player]:
    """The highest rated whose name `holds` the words, or whose id or tag (such as #3fa2) they are.

    Names are compared here, because each database has its own idea of case and none knows nuktas.
    """
    tag = words.rpartition("#")[2].strip() if "#" in words else None
    query = select(*COLUMNS).order_by(players.c.rating.desc()).execution_options(yield_per=1000)
    with db.execute(query) as rows:
        found = (
            each
            for each in map(Player._make, rows)
            if holds(each.name or "", words)
            or is_nicknamed(each.nickname_parts)
            or words == each.id
            or (tag and each.id.startswith(tag))
        )
        return list(islice(found, limit))


def barred_among(db: Connection, ids: Collection[str]) -> set[str]:
    return set(db.scalars(select(players.c.id).where(players.c.id.in_(ids), players.c.barred)))


def barred(db: Connection, limit: int) -> list[Player]:
    """Those who have played most lately come first."""
    query = select(*COLUMNS).where(text(OFF_THE_BOARDS), players.c.barred)
    # With the plain column, SQLite would go through everyone by its index.
    latest = query.order_by((players.c.played_at + 0).desc()).limit(limit)
    return [*map(Player._make, db.execute(latest))]


def unshown_among(db: Connection, ids: Sequence[str]) -> set[str]:
    """Those of these players who hide that they are here, or are barred."""
    unshown = select(players.c.id).where(players.c.hidden | players.c.barred)
    parts = (ids[at : at + _IDS_AT_A_TIME] for at in range(0, len(ids), _IDS_AT_A_TIME))
    return {id for part in parts for id in db.scalars(unshown.where(players.c.id.in_(part)))}
