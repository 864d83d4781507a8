"""The daily deal: its cards, each player's first try, and how the times compare."""

import math
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from spit.records.record import Record, RecordError
from spit.rules.cards import Cards
from spit.store.games import StoredGame, load
from spit.store.schema import daily_deals, daily_tries, games
from spit.table.game import seats_that_played

NOT_FINISHED: Final = "left"
"""How a daily deal ends that was closed for a later day's. It is neither a win nor a loss."""

_DAY = timedelta(days=1)
_LAST_ZONE = timezone(timedelta(hours=-12))
_MOST_DATES_AT_ONCE = 3
"""Clocks round the world are up to 26 hours apart."""


class Today(NamedTuple):
    day: date
    now: datetime
    """By the player's own clock."""

    @property
    def ends_in_ms(self) -> int:
        return self.ms_until(self.day + _DAY)

    def ms_until(self, day: date) -> int:
        """How long it is until the player can play the deal of a day other than today."""
        opens = (
            public_from(day) if day < self.day else datetime.combine(day, time(), self.now.tzinfo)
        )
        return math.ceil(1000 * (opens.timestamp() - self.now.timestamp()))


class Try(NamedTuple):
    game: str
    finished: bool
    won: bool
    ms: int | None
    """Only a round that was won at the normal pace has a time."""


class Standing(NamedTuple):
    mine: Try | None
    streak: int
    has_today: bool
    """Whether the streak takes in today, or stands as yesterday left it."""
    tries: int
    seconds: dict[int, int]
    """How many players took each whole number of seconds."""
    slower: int
    """How many others were slower, or have no time."""


class Tally(NamedTuple):
    """A player's first tries that were played to a result."""

    played: int
    won: int


def today(db: Connection, player: str | None, now: datetime) -> Today:
    """The date on the player's clock, unless they have had a later deal: it never goes back."""
    latest = db.scalar(select(func.max(daily_tries.c.day)).where(daily_tries.c.player == player))
    return Today(max(now.date(), date.fromisoformat(latest)) if latest else now.date(), now)


def public_from(day: date) -> datetime:
    """When a day has ended everywhere. Its cards are secret until then."""
    return datetime.combine(day + _DAY, time(), _LAST_ZONE)


def pack_of(db: Connection, day: date, shuffle: Callable[[], Cards]) -> Cards:
    """The day's cards, shuffled when its first player asks, so that nobody can foretell them."""
    if stored := stored_pack(db, day):
        return stored
    pack = shuffle()
    db.execute(insert(daily_deals).values(day=day.isoformat(), pack=" ".join(pack)))
    return pack


def stored_pack(db: Connection, day: date) -> Cards | None:
    stored = db.scalar(select(daily_deals.c.pack).where(daily_deals.c.day == day.isoformat()))
    return None if stored is None else tuple(stored.split())


def first_try(db: Connection, day: date, player: str | None) -> str | None:
    """The id of the player's first try of the day, if they have finished it."""
    tried = select(daily_tries.c.game).join(games).where(games.c.ended_at.is_not(None))
    return db.scalars(tried.where(*_try_on(day, player))).first()


def days_played(db: Connection, first: date, last: date, player: str | None) -> set[date]:
    """The days in this span that count for the player's streak."""
    in_span = daily_tries.c.day.between(first.isoformat(), last.isoformat())
    tried = db.scalars(select(daily_tries.c.day).where(daily_tries.c.player == player, in_span))
    return {day for day in map(date.fromisoformat, tried.all()) if is_in_streak(db, day, player)}


def enter(db: Connection, today: Today, player: str, game: str) -> None:
    """Makes this game the player's try of the day, unless they have had one.

    Its streak is what the day will make it, once a card has been played.
    """
    if db.scalar(select(daily_tries.c.game).where(*_try_on(today.day, player))) is None:
        row = {"player": player, "day": today.day.isoformat(), "game": game}
        offset = int((today.now.utcoffset() or timedelta()).total_seconds())
        days = _streak_before(db, today, player) + 1
        db.execute(insert(daily_tries).values(**row, streak=days, utc_offset=offset))


def finish(db: Connection, game: str, player: str, record: Record, ms: int | None) -> None:
    """Stores a first try's time. A day is in the streak if any of its tries had a card played."""
    is_first_try = daily_tries.c.game == game
    if not has_a_card_played(record):
        db.execute(update(daily_tries).where(is_first_try).values(streak=0))
        return
    db.execute(update(daily_tries).where(is_first_try).values(ms=ms))
    day, at = db.execute(select(games.c.day, games.c.started_at).where(games.c.id == game)).one()
    dealt = Today(date.fromisoformat(day), datetime.fromtimestamp(at, UTC))
    not_counted = update(daily_tries).where(*_try_on(dealt.day, player), daily_tries.c.streak == 0)
    db.execute(not_counted.values(streak=_streak_before(db, dealt, player) + 1))


def has_a_card_played(record: Record) -> bool:
    """Whether the player, and not only the computer, has played to a pile."""
    return 0 in seats_that_played(record.actions)


def is_unfinished(game: StoredGame) -> bool:
    """Whether a game that has ended is a daily deal that was closed for a later day's."""
    return bool(game.day and game.outcome and game.outcome.reason == NOT_FINISHED)


def tally(db: Connection, player: str) -> Tally:
    counts = select(func.count(), func.count().filter(games.c.winner == 0))
    mine = (daily_tries.c.player == player, games.c.reason != NOT_FINISHED)
    return Tally(*db.execute(counts.select_from(daily_tries.join(games)).where(*mine)).one())


def streak(db: Connection, today: Today, player: str | None) -> int:
    """The player's days in a row, up to today or else yesterday."""
    return _streak_on(db, today.day, player) or _streak_before(db, today, player)


def is_in_streak(db: Connection, day: date, player: str | None) -> bool:
    return _streak_on(db, day, player) > 0


def standing(db: Connection, today: Today, player: str | None) -> Standing:
    tries, day = daily_tries.c, today.day
    ended = (tries.day == day.isoformat(), games.c.ended_at.is_not(None))
    columns = (tries.game, games.c.ended_at.is_not(None), games.c.winner == 0, tries.ms)
    row = db.execute(select(*columns).join(games).where(ended[0], tries.player == player)).first()
    mine = Try(*row) if row else None

    counted = select(func.count()).select_from(daily_tries.join(games)).where(*ended)
    second = (tries.ms // 1000).label("second")
    timed = select(second, func.count()).where(ended[0], tries.ms.is_not(None)).group_by("second")
    slower = 0
    if mine and mine.ms is not None:
        slower = db.scalar(counted.where(tries.ms.is_(None) | (tries.ms > mine.ms))) or 0
    seconds = {int(found[0]): int(found[1]) for found in db.execute(timed)}
    has_today = is_in_streak(db, day, player)
    return Standing(
        mine, streak(db, today, player), has_today, db.scalar(counted) or 0, seconds, slower
    )


def _streak_before(db: Connection, today: Today, player: str | None) -> int:
    """The days in a row that lead up to today.

    The day after a try also runs by the clock that it was made under, so a change of zone breaks
    no streak.
    """
    tries = daily_tries.c
    earlier = select(tries.day, tries.utc_offset).order_by(tries.day.desc())
    earlier = earlier.where(tries.player == player, tries.day < today.day.isoformat())
    for text, offset in db.execute(earlier.limit(_MOST_DATES_AT_ONCE)).all():
        day, there = date.fromisoformat(text), timezone(timedelta(seconds=offset))
        is_unbroken = day + _DAY >= min(today.day, today.now.astimezone(there).date())
        if is_unbroken and (days := _streak_on(db, day, player)):
            return days
    return 0


def _streak_on(db: Connection, day: date, player: str | None) -> int:
    tried = select(daily_tries.c.game, daily_tries.c.streak, games.c.ended_at).join(games)
    row = db.execute(tried.where(*_try_on(day, player))).first()
    if row and row.ended_at is None:
        with suppress(RecordError):  # a game that cannot be read costs nobody their streak
            game = load(db, row.game)
            return row.streak if game and has_a_card_played(game.record) else 0
    return row.streak if row else 0


def _try_on(day: date, player: str | None) -> tuple[ColumnElement[bool], ...]:
    return (daily_tries.c.player == player, daily_tries.c.day == day.isoformat())
