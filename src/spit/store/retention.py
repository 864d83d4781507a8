"""Deleting what the host does not want kept. Each call does a little, and gives how much."""

from collections.abc import Collection
from typing import NamedTuple, get_args

from sqlalchemy import ColumnElement, Connection, delete, func, select

from spit.store import privacy
from spit.store.nodes import is_anothers
from spit.store.schema import copies, entries, games, players, seats, tournaments
from spit.table.messages import CalledOff

AT_A_TIME = 50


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
    ids = db.scalars(select(games.c.id).where(*old, ~spared.in_play).limit(AT_A_TIME)).all()
    db.execute(delete(games).where(games.c.id.in_(ids)))
    return len(ids)


def delete_old_games(db: Connection, before: int, spared: Spared) -> int:
    """Deletes some games, copies and tournaments from before then. Totals and ratings stay."""
    db.execute(delete(tournaments).where(tournaments.c.changed_at < before))
    db.execute(delete(copies).where(copies.c.copied_at < before))
    old = (games.c.started_at < before, func.coalesce(games.c.ended_at, 0) < before)
    ids = db.scalars(select(games.c.id).where(*old, ~spared.in_play).limit(AT_A_TIME)).all()
    db.execute(delete(games).where(games.c.id.in_(ids)))
    return len(ids)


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
    ids = db.scalars(select(players.c.id).where(*idle).limit(AT_A_TIME)).all()
    for id in ids:
        privacy.forget(db, id)
    return len(ids)
