"""The daily deal: its cards, each player's first try, and how the times compare."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from spit.rules.cards import Cards
from spit.store.schema import daily_deals, daily_tries, games


class Try(NamedTuple):
    game: str
    finished: bool
    won: bool
    ms: int | None
    """Only a round that was won at the normal pace has a time."""


class Standing(NamedTuple):
    mine: Try | None
    streak: int
    tries: int
    seconds: dict[int, int]
    """How many players took each whole number of seconds."""
    slower: int
    """How many others were slower, or have no time."""


def pack_of(db: Connection, day: date, shuffle: Callable[[], Cards]) -> Cards:
    """The day's cards, shuffled when its first player asks, so that nobody can foretell them."""
    stored = db.scalar(select(daily_deals.c.pack).where(daily_deals.c.day == day.isoformat()))
    if stored is not None:
        return tuple(stored.split())
    pack = shuffle()
    db.execute(insert(daily_deals).values(day=day.isoformat(), pack=" ".join(pack)))
    return pack


def enter(db: Connection, day: date, player: str, game: str) -> None:
    """Makes this game the player's try of the day, unless they have had one."""
    if not _streak_on(db, day, player):
        streak = _streak_on(db, day - timedelta(days=1), player) + 1
        db.execute(
            insert(daily_tries).values(player=player, day=day.isoformat(), game=game, streak=streak)
        )


def standing(db: Connection, day: date, player: str | None) -> Standing:
    tries = daily_tries.c
    today = (tries.day == day.isoformat(), games.c.ended_at.is_not(None))
    columns = (tries.game, games.c.ended_at.is_not(None), games.c.winner == 0, tries.ms)
    row = db.execute(select(*columns).join(games).where(today[0], tries.player == player)).first()
    mine = Try(*row) if row else None

    counted = select(func.count()).select_from(daily_tries.join(games)).where(*today)
    second = (tries.ms // 1000).label("second")
    timed = select(second, func.count()).where(today[0], tries.ms.is_not(None)).group_by("second")
    slower = 0
    if mine and mine.ms is not None:
        slower = db.scalar(counted.where(tries.ms.is_(None) | (tries.ms > mine.ms))) or 0
    streak = _streak_on(db, day, player) or _streak_on(db, day - timedelta(days=1), player)
    seconds = {int(found[0]): int(found[1]) for found in db.execute(timed)}
    return Standing(mine, streak, db.scalar(counted) or 0, seconds, slower)


def _streak_on(db: Connection, day: date, player: str | None) -> int:
    here = (daily_tries.c.player == player, daily_tries.c.day == day.isoformat())
    return db.scalar(select(daily_tries.c.streak).where(*here)) or 0
