"""The results of a player's sprints, puzzles and rushes. They are the player's own word."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct, structs
from sqlalchemy import Connection, Row, insert, select, update

from spit.store.schema import drill_totals, drills

RECENT_OF_A_KIND = 100

DrillKind: TypeAlias = Literal["sprint", "puzzle", "rush"]


class Drill(Struct):
    id: str
    kind: DrillKind
    score: int
    """For a puzzle, 1 if it was solved."""
    step: int | None
    about: str | None
    played_at: int


class Tally(Struct):
    """A player's results in one kind of drill."""

    tries: int
    total: int
    best: int
    recent: list[Drill]
    """In the order of play."""


def add(db: Connection, player: str, played: Sequence[Drill]) -> None:
    """Stores those that are new. All are kept, so one that is sent again is known however late."""
    sent = (drills.c.player == player, drills.c.id.in_([drill.id for drill in played]))
    known = set(db.scalars(select(drills.c.id).where(*sent)))
    for drill in played:
        if drill.id not in known:
            known.add(drill.id)
            _add(db, player, drill)


def progress(db: Connection, player: str) -> dict[str, Tally]:
    """By the kind of drill."""
    return {
        row.kind: Tally(row.tries, row.total, row.best, _recent(db, player, row.kind, row.tries))
        for row in totals(db, player).values()
    }


def totals(db: Connection, player: str) -> dict[str, Row[Any]]:
    """The `tries`, `total` and `best` of each kind of drill."""
    rows = db.execute(select(drill_totals).where(drill_totals.c.player == player))
    return {row.kind: row for row in rows}


def latest_ids(db: Connection, player: str) -> list[str]:
    """The last result to arrive of each kind. A device that knows these is up to date."""
    last = select(drills.c.id).where(
        drills.c.player == player,
        drills.c.kind == drill_totals.c.kind,
        drills.c.number == drill_totals.c.tries,
    )
    of_each_kind = select(last.scalar_subquery()).where(drill_totals.c.player == player)
    return list(db.scalars(of_each_kind))


def _recent(db: Connection, player: str, kind: str, tries: int) -> list[Drill]:
    recent = select(*(drills.c[name] for name in Drill.__struct_fields__)).where(
        drills.c.player == player, drills.c.kind == kind, drills.c.number > tries - RECENT_OF_A_KIND
    )
    rows = db.execute(recent.order_by(drills.c.played_at, drills.c.number))
    return [Drill(*row) for row in rows]


def _add(db: Connection, player: str, drill: Drill) -> None:
    here = (drill_totals.c.player == player, drill_totals.c.kind == drill.kind)
    before = db.execute(select(drill_totals).where(*here)).first()
    tries, total, best = (before.tries, before.total, before.best) if before else (0, 0, 0)
    after = {"tries": tries + 1, "total": total + drill.score, "best": max(best, drill.score)}
    row = {"player": player, "kind": drill.kind, **after}
    db.execute(update(drill_totals).where(*here) if before else insert(drill_totals), row)
    db.execute(insert(drills), {"player": player, "number": tries + 1, **structs.asdict(drill)})
