"""A player's finished games, and what the coach found in them.

Every query here reads a bounded number of rows.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from heapq import merge
from typing import Any, NamedTuple, get_args

import msgspec
from sqlalchemy import (
    Connection,
    Row,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal,
    null,
    select,
)

from spit.coach.habits import VERSION, Evidence
from spit.store.daily import NOT_FINISHED
from spit.store.games import Occupant, read_setup
from spit.store.players import COLUMNS, Player
from spit.store.results import PLAYED_OUT
from spit.store.schema import daily_tries, evidence, games, players, seats, totals
from spit.table.kinds import KINDS, Traits
from spit.table.messages import CalledOff, Setup, Void, WhyEnded


class Past(NamedTuple):
    game: str
    number: int
    setup: Setup
    day: str | None
    relaxed: bool
    ended_at: int
    won: bool
    reason: str
    rounds: int
    ms: int
    cards: int
    race_ms: int | None
    with_move_ms: int | None
    reaction_ms: int | None
    pace_ms: int | None
    rating_before: float | None
    rating_after: float | None
    opponent: str | None
    """It depends on who reads it, so it is `None` until `appearance.with_opponents` sets it."""
    opponent_face: str | None
    for_fun: bool
    """A daily deal that was played again, after the day's first try."""
    challenge: str | None
    """The game that it was a try at."""
    why: WhyEnded | None
    called_off: CalledOff | None
    """Only `with_walkovers` gives such a game, which has no number and no figures."""

    @property
    def dated_at(self) -> int | date:
        """When it ended. A daily deal has the date of its cards, whenever that was."""
        return self.ended_at if self.day is None else date.fromisoformat(self.day)

    @property
    def is_counted(self) -> bool:
        """Whether the statistics take it in: in the totals, or among the daily deals."""
        if self.called_off:
            return False
        return self.setup.traits.counted or bool(
            self.day and not (self.for_fun or self.is_unfinished)
        )

    @property
    def is_void(self) -> bool:
        """A tournament's game that counted for neither player."""
        return self.why in get_args(Void)

    @property
    def is_played_out(self) -> bool:
        """Whether the cards decided it, and not a player who gave up or went away."""
        return self.reason in PLAYED_OUT

    @property
    def is_unfinished(self) -> bool:
        """A daily deal that was closed for a later day's."""
        return self.day is not None and self.reason == NOT_FINISHED

    @property
    def cards_a_minute(self) -> float | None:
        return self.cards * 60_000 / self.with_move_ms if self.with_move_ms else None

    @property
    def cards_a_minute_with_waits(self) -> float | None:
        """What an earlier release measured instead."""
        return self.cards * 60_000 / self.race_ms if self.race_ms else None


def _games_query() -> Select[*tuple[Any, ...]]:
    is_first_try = exists().where(daily_tries.c.game == games.c.id)
    columns: dict[str, Any] = {
        **dict(games.c.items()),
        **dict(seats.c.items()),
        "won": func.coalesce(games.c.winner, -1) == seats.c.seat,
        "opponent": null(),
        "opponent_face": null(),
        "for_fun": games.c.day.is_not(None) & ~is_first_try,
    }
    return (
        select(*(columns[name].label(name) for name in Past._fields))
        .select_from(seats.join(games))
        .where(seats.c.player == bindparam("who"))
        .limit(bindparam("limit"))
    )


# The home page and the statistics run these, and building one costs more than running it.
_GAMES = _games_query()
_FINISHED = _GAMES.where(seats.c.number < bindparam("before")).order_by(seats.c.number.desc())
_WALKOVERS = _GAMES.where(seats.c.number.is_(None), games.c.why.is_not(None)).order_by(
    games.c.ended_at.desc()
)
_FINISHED_IN_FAMILY = _FINISHED.where(seats.c.family == bindparam("family"))
_other = seats.alias()
_OPPONENTS = (
    select(games.c.id, games.c.kind, _other.c.bot, _other.c.alias, *COLUMNS)
    .select_from(seats.join(games))
    .join(_other, (_other.c.game == seats.c.game) & (_other.c.seat != seats.c.seat))
    .join(players, players.c.id == _other.c.player)
    .where(seats.c.game.in_(bindparam("ids")), seats.c.player + "" == bindparam("who"))
)
"""The sum keeps SQLite from going through all of the player's seats."""
_BY_LEVEL = select(totals).where(totals.c.player == bindparam("who")).order_by(totals.c.level)


def finished(
    db: Connection, player: str, limit: int, before: int | None = None, family: str | None = None
) -> list[Past]:
    """A player's finished games, newest first, from the one numbered just under `before`."""
    values = {"who": player, "limit": limit, "before": before or 2**31 - 1, "family": family}
    return _read(db.execute(_FINISHED_IN_FAMILY if family else _FINISHED, values).all())


def with_walkovers(db: Connection, player: str, latest: Sequence[Past], limit: int) -> list[Past]:
    """Puts among a player's latest games up to `limit` that a tournament called off this week."""
    called_off = _read(db.execute(_WALKOVERS, {"who": player, "limit": limit}).all())
    return [*merge(called_off, latest, key=lambda past: past.ended_at, reverse=True)]


def _read(rows: Sequence[Row[*tuple[Any, ...]]]) -> list[Past]:
    return [Past(*row)._replace(setup=setup) for row in rows if (setup := read_setup(row.setup))]


def opponents(
    db: Connection, player: str, ids: Sequence[str]
) -> list[tuple[str, Traits, Occupant]]:
    """Each of these games in which someone else is seated, with its traits and that someone."""
    rows = db.execute(_OPPONENTS, {"who": player, "ids": ids}).all() if ids else []
    return [
        (
            game,
            KINDS[kind],
            Occupant(Player(*who), "", bot, alias),
        )
        for game, kind, bot, alias, *who in rows
    ]


def by_level(db: Connection, player: str) -> list[Row[Any]]:
    """A player's totals: one row for each family of rules and each level."""
    return list(db.execute(_BY_LEVEL, {"who": player}))


def evidence_of(db: Connection, player: str) -> dict[str, Evidence]:
    """What the coach has found in each of the player's latest games, by the game's id."""
    mine = select(evidence).where(evidence.c.player == player, evidence.c.version == VERSION)
    return {row.game: msgspec.json.decode(row.content, type=Evidence) for row in db.execute(mine)}


def keep_evidence(
    db: Connection, player: str, new: Mapping[str, Evidence], wanted: Collection[str]
) -> None:
    """Stores the new, and drops all that is not `wanted`. A game deleted meanwhile is left out."""
    stale = evidence.c.game.not_in(wanted) | evidence.c.game.in_(new)
    db.execute(delete(evidence).where(evidence.c.player == player, stale))
    for game, found in new.items():
        content = literal(msgspec.json.encode(found).decode())
        row = select(seats.c.player, seats.c.game, literal(VERSION), content)
        seat = row.where(seats.c.player == player, seats.c.game == game).limit(1)
        db.execute(insert(evidence).from_select(["player", "game", "version", "content"], seat))
