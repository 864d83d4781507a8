"""Games that end with no result, and how far each player has got after a game between people."""

from typing import NamedTuple, get_args

from sqlalchemy import Connection, bindparam, case, select, update

from spit.rules.actions import End
from spit.store import games as stored_games
from spit.store.changes import changes_in
from spit.store.errors import DamagedGame
from spit.store.schema import games, seats
from spit.table.messages import CalledOff, Void, WhyEnded

UNTOLD, TOLD, MISSED = "untold", "told", "missed"
"""The stages of a seat after its game. One that has gone on is `MISSED` until it is told."""
_MOST_RECALLED = 5


class Ended(NamedTuple):
    """A game that a player has not been told of, or has not gone on from."""

    game: str
    seat: int
    stage: str
    ended_at: int


_RECENT = (
    select(seats.c.game, seats.c.seat, seats.c.stage, games.c.ended_at)
    .join(games)
    .where(seats.c.player == bindparam("who"), seats.c.stage.in_([UNTOLD, TOLD, MISSED]))
    .order_by(games.c.ended_at.desc(), seats.c.stage.desc())
    .limit(_MOST_RECALLED)
)


def call_off(db: Connection, id: str, end: End, why: CalledOff, now: int) -> None:
    """Ends a game whose log is complete, so that it counts for nothing."""
    _close(db, id, why, now, winner=end.winner, reason=end.reason)


def cut_short(db: Connection, id: str, end: End, why: CalledOff, now: int) -> None:
    """Calls a game off away from its table. Its record can be read for some days."""
    changes_in(db).games.add(id)
    try:
        stored_games.add_end(db, id, end)
    except DamagedGame:
        set_aside(db, id, now)
    else:
        call_off(db, id, end, why, now)


def explain(db: Connection, id: str, why: WhyEnded) -> None:
    """Notes why a tournament's game was not played out. One that is void keeps no winner."""
    stored_games.change(db, id, why=why, **({"winner": None} if why in get_args(Void) else {}))


def set_aside(db: Connection, id: str, now: int) -> None:
    """Ends a game that cannot be loaded, and leaves what is stored of it as it is."""
    if db.scalar(select(games.c.id).where(games.c.id == id, games.c.ended_at.is_(None))):
        _close(db, id, "damaged", now)


def mark_untold(db: Connection, game: str) -> None:
    db.execute(update(seats).where(seats.c.game == game).values(stage=UNTOLD))


def mark_told(db: Connection, game: str, seat: int) -> None:
    _move_on(db, game, seat, {UNTOLD: TOLD, TOLD: TOLD})


def leave_result(db: Connection, game: str, seat: int) -> None:
    _move_on(db, game, seat, {UNTOLD: MISSED, MISSED: MISSED})
    changes_in(db).games.add(game)


def dismiss_result(db: Connection, game: str, seat: int) -> None:
    """For a player who has gone on, and needs no telling."""
    leave_result(db, game, seat)
    mark_told(db, game, seat)


def recent(db: Connection, player: str) -> list[Ended]:
    """The newest first."""
    return [Ended(*row) for row in db.execute(_RECENT, {"who": player})]


def _move_on(db: Connection, game: str, seat: int, stages: dict[str, str]) -> None:
    """A stage that is not listed is the last."""
    here = update(seats).where(seats.c.game == game, seats.c.seat == seat)
    db.execute(here.values(stage=case(stages, value=seats.c.stage)))


def _close(db: Connection, id: str, why: CalledOff, now: int, **ending: object) -> None:
    stored_games.note_news(db, id)
    stored_games.close(db, id, now, called_off=why, **ending)
    mark_untold(db, id)
