"""The results of a player's sprints, puzzles and rushes. They are the player's own word."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from spit.store.schema import drill_totals, drills

KEPT_OF_A_KIND = 100


class Drill(NamedTuple):
    id: str
    kind: str
    score: int
    step: int | None
    about: str | None
    played_at: int


def add(db: Connection, player: str, played: Iterable[Drill]) -> None:
    """Stores those that are new. Only the latest of each kind are kept, but all are counted."""
    known = set(db.scalars(select(drills.c.id).where(drills.c.player == player)))
    for drill in played:
        if drill.id not in known:
            known.add(drill.id)
            _add(db, player, drill)


def progress(db: Connection, player: str) -> dict[str, dict[str, Any]]:
    """For each kind, its totals and its `recent` results in the order of play."""
    found = {
        row.kind: {"tries": row.tries, "total": row.total, "best": row.best, "recent": []}
        for row in db.execute(select(drill_totals).where(drill_totals.c.player == player))
    }
    columns = select(*(drills.c[name] for name in Drill._fields)).where(drills.c.player == player)
    for row in db.execute(columns.order_by(drills.c.played_at, drills.c.number)):
        found[row.kind]["recent"].append(row._asdict())
    return found


def _add(db: Connection, player: str, drill: Drill) -> None:
    here = (drill_totals.c.player == player, drill_totals.c.kind == drill.kind)
    before = db.execute(select(drill_totals).where(*here)).first()
    tries, total, best = (before.tries, before.total, before.best) if before else (0, 0, 0)
    after = {"tries": tries + 1, "total": total + drill.score, "best": max(best, drill.score)}
    row = {"player": player, "kind": drill.kind, **after}
    db.execute(update(drill_totals).where(*here) if before else insert(drill_totals), row)
    db.execute(insert(drills), {"player": player, "number": tries + 1, **drill._asdict()})
    mine = (drills.c.player == player, drills.c.kind == drill.kind)
    db.execute(delete(drills).where(*mine, drills.c.number <= tries + 1 - KEPT_OF_A_KIND))
