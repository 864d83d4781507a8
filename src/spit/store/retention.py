"""Deleting what the host does not want kept. Each call does a little, and gives how much."""

from collections.abc import Collection
from typing import NamedTuple, get_args

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select

from spit.store import privacy
from spit.store.games import HAS_BEGUN
from spit.store.nodes import is_anothers
from spit.store.schema import copies, entries, games, metadata, players, seats, tournaments
from spit.table.kinds import KINDS
from spit.table.messages import CalledOff

AT_A_TIME = 50

_NOT_MISSED = ("devices", "searches", "held")
"""A player's row in any other table is something that they own."""


class Spared(NamedTuple):
    """The games that a node has at its tables."""

    node: str | None
    games: Collection[str]

    @property
    def in_play(self) -> ColumnElement[bool]:
        """These, and any unfinished game that another node may have."""
        return games.c.id.in_(self.games) | (games.c.ended_at.is_(None) & is_anothers(self.node))


def delete_called_off(db: Connection, before: int, spared: Spared) -> int:
    """Deletes some games that were called off before then. A damaged one stays, to be mended."""
    old = games.c.called_off.in_(set(get_args(CalledOff)) - {"damaged"}), games.c.ended_at < before
    return _delete_games(db, *old, ~spared.in_play)


def delete_unbegun(db: Connection, before: int, spared: Spared) -> int:
    """Deletes some solo games, and copies of them, that were dealt before then and never begun."""
    db.execute(delete(copies).where(copies.c.copied_at < before, copies.c.actions == 0))
    solo = games.c.kind.in_([kind for kind, traits in KINDS.items() if not traits.between_people])
    old = (games.c.ended_at.is_(None), games.c.started_at < before)
    return _delete_games(db, *old, solo, ~HAS_BEGUN, ~spared.in_play)


def delete_old_games(db: Connection, before: int, spared: Spared) -> int:
    """Deletes some games, copies and tournaments from before then. Totals and ratings stay."""
    db.execute(delete(tournaments).where(tournaments.c.changed_at < before))
    db.execute(delete(copies).where(copies.c.copied_at < before))
    old = (games.c.started_at < before, func.coalesce(games.c.ended_at, 0) < before)
    return _delete_games(db, *old, ~spared.in_play)


def forget_idle_guests(db: Connection, before: int, spared: Spared) -> int:
    """Deletes some guests who have not played since then. Barred ones stay, to keep the bar."""
    at_a_table = select(seats.c.player).join(games).where(seats.c.player == players.c.id)
    entered = select(entries.c.player).join(tournaments).where(entries.c.player == players.c.id)
    idle = (
        ~entered.where(tournaments.c.changed_at >= before, entries.c.is_in).exists(),
        players.c.played_at < before,
        ~players.c.barred,
        ~at_a_table.where(spared.in_play).exists(),
    )
    return _forget_guests(db, *idle)


def forget_empty_guests(db: Connection, before: int, _: Spared) -> int:
    """Deletes some guests who own nothing, and have not played since then."""
    guest = players.c
    nameless = (guest.finished == 0) & guest.name.is_(None)
    # Asked of `link_hash` alone, SQLite would go through its index, which holds nearly everyone.
    blank = (
        func.coalesce(guest.face, guest.link_hash, guest.flag).is_(None),
        guest.rated_at.is_(None),
    )
    owns_nothing = [
        ~exists().where(key.parent == guest.id)
        for table in metadata.sorted_tables
        for key in table.foreign_keys
        if key.column is guest.id and table.name not in _NOT_MISSED
    ]
    return _forget_guests(
        db, nameless, guest.played_at < before, ~guest.barred, *blank, *owns_nothing
    )


def _delete_games(db: Connection, *which: ColumnElement[bool]) -> int:
    ids = db.scalars(select(games.c.id).where(*which).limit(AT_A_TIME)).all()
    db.execute(delete(games).where(games.c.id.in_(ids)))
    return len(ids)


def _forget_guests(db: Connection, *which: ColumnElement[bool]) -> int:
    ids = db.scalars(select(players.c.id).where(*which).limit(AT_A_TIME)).all()
    for id in ids:
        privacy.forget(db, id)
    return len(ids)
