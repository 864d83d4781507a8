"""Tournaments. Each is read and written whole, so that any change to one is one transaction."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from spit.store.schema import entries, games, seats, tournaments
from spit.tournament import door
from spit.tournament.state import Stage, Tournament

_decode = msgspec.json.Decoder(Tournament).decode
_COLUMNS = (tournaments.c.code, tournaments.c.epoch, tournaments.c.content)
_BY_ID = select(*_COLUMNS).where(tournaments.c.id == bindparam("which"))
_CHANGE = update(tournaments).where(tournaments.c.id == bindparam("which"))
_GOING = select(games.c.id).where(games.c.id.in_(bindparam("ids")), games.c.ended_at.is_(None))


class Stored(NamedTuple):
    id: str
    code: str | None
    epoch: int
    tournament: Tournament


class Listed(NamedTuple):
    id: str
    name: str
    stage: Stage
    changed_at: int


def create(db: Connection, new: Stored, now: int) -> None:
    row = {"id": new.id, "code": new.code, "epoch": new.epoch}
    db.execute(insert(tournaments), row | _columns(new.tournament, now))
    note_entries(db, new)


def load(db: Connection, id: str) -> Stored | None:
    row = db.execute(_BY_ID, {"which": id}).first()
    return Stored(id, row.code, row.epoch, _decode(row.content)) if row else None


def save(db: Connection, stored: Stored, now: int) -> None:
    """It does not note who is in the tournament: call `note_entries` when that has changed."""
    db.execute(_CHANGE, {"which": stored.id, **_columns(stored.tournament, now)})


def note_entries(db: Connection, stored: Stored) -> None:
    tournament, here = stored.tournament, entries.c.tournament == stored.id
    wanted = {each.player: not each.is_gone for each in tournament.entrants if each.player}
    wanted |= dict.fromkeys(tournament.organisers, True)
    noted = db.execute(select(entries.c.player, entries.c.is_in).where(here))
    changed = dict(wanted.items() - {(row.player, row.is_in) for row in noted})
    if changed:
        db.execute(delete(entries).where(here, entries.c.player.in_(changed)))
        rows = [{"tournament": stored.id, "player": p, "is_in": changed[p]} for p in changed]
        db.execute(insert(entries), rows)


def by_code(db: Connection, code: str) -> str | None:
    return db.scalars(select(tournaments.c.id).where(tournaments.c.code == code)).first()


def drop_code(db: Connection, id: str) -> None:
    db.execute(_CHANGE, {"which": id, "code": None})


def count_open(db: Connection) -> int:
    open_stages = tournaments.c.stage.in_(["lobby", "running", "paused"])
    return db.scalar(select(func.count()).where(open_stages)) or 0


def of_player(db: Connection, player: str, limit: int | None) -> list[Listed]:
    """Those that a player is in or organises, the latest first."""
    mine = select(*(tournaments.c[name] for name in Listed._fields)).join(entries)
    latest = mine.order_by(tournaments.c.changed_at.desc(), tournaments.c.stage).limit(limit)
    return [
        Listed(*r) for r in db.execute(latest.where(entries.c.player == player, entries.c.is_in))
    ]


def all_with(db: Connection, player: str) -> list[Stored]:
    ids = db.scalars(select(entries.c.tournament).where(entries.c.player == player)).all()
    return [stored for id in ids if (stored := load(db, id))]


def running_unattended(db: Connection) -> Sequence[str]:
    unfinished = tournaments.c.stage.in_(["running", "paused"])
    return db.scalars(
        select(tournaments.c.id).where(unfinished, tournaments.c.runs_unattended)
    ).all()


def idle_since(db: Connection, stages: Collection[Stage], before: int) -> Sequence[str]:
    """Those that still have their code, and in which nothing has happened since then."""
    idle = (tournaments.c.stage.in_(stages), tournaments.c.changed_at < before)
    return db.scalars(select(tournaments.c.id).where(*idle, tournaments.c.code.is_not(None))).all()


def discard(db: Connection, id: str) -> None:
    db.execute(delete(tournaments).where(tournaments.c.id == id))


def still_going(db: Connection, ids: Sequence[str]) -> Collection[str]:
    """Which of these games exist, and have not ended."""
    return set(db.scalars(_GOING, {"ids": ids})) if ids else ()


def rename_in_games(db: Connection, id: str, player: str, name: str | None) -> None:
    is_ours = exists().where(games.c.id == seats.c.game, games.c.tournament == id)
    db.execute(update(seats).where(seats.c.player == player, is_ours).values(alias=name))


def forget(db: Connection, player: str) -> None:
    """Takes a player out of every tournament. One that was theirs alone is deleted."""
    for stored in all_with(db, player):
        door.forget(tournament := stored.tournament, player)
        if tournament.organisers or any(each.player for each in tournament.entrants):
            db.execute(_CHANGE, {"which": stored.id, "content": _text(tournament)})
        else:
            discard(db, stored.id)


def _columns(tournament: Tournament, now: int) -> dict[str, object]:
    return {
        "changed_at": now,
        "name": tournament.terms.name,
        "stage": tournament.stage,
        "runs_unattended": tournament.runs_unattended,
        "content": _text(tournament),
    }


def _text(tournament: Tournament) -> str:
    return msgspec.json.encode(tournament).decode()
