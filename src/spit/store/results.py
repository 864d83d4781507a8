"""Storing the end of a game, and all that follows from it, exactly once."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from spit.coach.measures import FEWEST_CARDS_FOR_A_BEST, Measures, measures_in
from spit.coach.stars import stars_for_a_win
from spit.coach.timeline import steps_of
from spit.records.record import Record
from spit.rules.position import SEATS
from spit.store import daily, games, players, schema
from spit.store.games import Batch
from spit.store.players import Player
from spit.store.schema import batches, seats, totals
from spit.table.messages import Result, Setup

PEOPLE = 0
"""Stands for a level in the totals."""

_CHANGE_SEAT = update(seats).where(
    seats.c.game == bindparam("id"), seats.c.seat == bindparam("side")
)


def measure(setup: Setup, record: Record) -> dict[int, Measures]:
    """The figures of each seat that a player can have. Only auto level reads the pace."""
    steps, with_pace = list(steps_of(record)), setup.traits.sets_level
    seated = SEATS if setup.traits.between_people else SEATS[:1]
    return {seat: measures_in(steps, record, seat, with_pace=with_pace) for seat in seated}


def finish(
    db: Connection,
    id: str,
    setup: Setup,
    record: Record,
    result: Result,
    now: int,
    measured: Mapping[int, Measures] | None = None,
) -> dict[int, Player]:
    """Stores a result, with the whole log, each seat's figures and the totals.

    Gives the players as they were before it, or nobody if the result was stored already.
    `measured` is what `measure` gave, if that was done beforehand to keep the transaction short.
    """
    game = schema.games.c
    row = db.execute(select(game.relaxed).where(game.id == id, game.ended_at.is_(None))).first()
    if row is None:
        return {}
    db.execute(delete(batches).where(batches.c.game == id))
    games.append(db, [Batch(id, 0, record.actions, record.notes)])
    ending = {
        "winner": result.winner,
        "reason": result.reason,
        "rounds": result.rounds,
        "ms": result.ms,
    }
    db.execute(
        update(schema.games)
        .where(game.id == id)
        .values(ended_at=now, code=None, inviting=False, **ending)
    )

    seated, measured = {}, measured or measure(setup, record)
    for seat, player_id in db.execute(
        select(seats.c.seat, seats.c.player).where(seats.c.game == id)
    ).all():
        player = players.by_id(db, player_id)
        assert player is not None
        seated[seat] = player
        players.change(db, player.id, played_at=max(now, player.played_at))
        won = result.winner == seat
        timed = won and not row.relaxed and result.reason in ("cards", "rounds")
        _note_figures(db, id, seat, player, record.rules.family, measured[seat])
        if setup.traits.counted:
            figures, ms = None if row.relaxed else measured[seat], result.ms if timed else None
            _count(db, player, setup, record.rules.family, won, ms, figures)
        elif setup.traits.daily:
            daily.finish(db, id, player.id, record, result.ms if timed else None)
    return seated


def change_seat(db: Connection, game: str, seat: int, **values: object) -> None:
    db.execute(_CHANGE_SEAT, {"id": game, "side": seat, **values})


def cards_and_reaction(db: Connection, game: str, seat: int) -> tuple[int, int | None]:
    here = (seats.c.game == game, seats.c.seat == seat)
    row = db.execute(select(seats.c.cards, seats.c.reaction_ms).where(*here)).one()
    return row.cards, row.reaction_ms


def _note_figures(
    db: Connection, game: str, seat: int, player: Player, family: str, measured: Measures
) -> None:
    figures = {
        name: getattr(measured, name) for name in ("cards", "race_ms", "reaction_ms", "pace_ms")
    }
    change_seat(db, game, seat, number=player.finished + 1, family=family, **figures)
    players.change(db, player.id, finished=player.finished + 1)


def _count(
    db: Connection,
    player: Player,
    setup: Setup,
    family: str,
    won: bool,
    ms: int | None,
    figures: Measures | None,
) -> None:
    """Adds a game to the totals. It has `ms` if won in earnest, and no figures if relaxed."""
    streak = player.streak + 1 if won else 0
    players.change(db, player.id, streak=streak, best_streak=max(streak, player.best_streak))

    level = PEOPLE if setup.traits.between_people else int(setup.level + 0.5)
    here = (totals.c.player == player.id, totals.c.family == family, totals.c.level == level)
    before = db.execute(select(totals).where(*here)).first()
    row: dict[str, Any] = {
        "player": player.id,
        "family": family,
        "level": level,
        "games": 0,
        "wins": 0,
        "stars": 0,
    }
    row |= before._asdict() if before else {}
    row["games"] += 1
    row["wins"] += won
    best = "best_short_ms" if setup.rounds else "best_whole_ms"
    if ms is not None:
        row[best] = min(ms, row.get(best) or ms)
    speed = figures.cards_a_minute if figures and figures.cards >= FEWEST_CARDS_FOR_A_BEST else None
    if speed is not None:
        row["best_speed"] = max(speed, row.get("best_speed") or 0)
    if figures and ms is not None and setup.rounds and family == "spit" and level != PEOPLE:
        row["stars"] = max(row["stars"], stars_for_a_win(level, figures.lead, speed))
    db.execute(update(totals).where(*here) if before else insert(totals), row)
