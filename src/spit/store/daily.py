"""The daily deal: its cards, each player's first try, and how the times compare."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Final, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    update,
)

from spit.records.record import Record, Timed
from spit.rules.cards import Cards
from spit.store.games import StoredGame
from spit.store.schema import (
    OFF_THE_BOARDS,
    daily_deals,
    daily_times,
    daily_tries,
    games,
    players,
    seats,
)
from spit.table.game import seats_that_played

NOT_FINISHED: Final = "left"
"""How a daily deal ends that was closed for a later day's. It is neither a win nor a loss."""

_DAY = timedelta(days=1)
_LAST_ZONE = timezone(timedelta(hours=-12))
_MOST_DATES_AT_ONCE = 3
"""Clocks round the world are up to 26 hours apart."""
_UNTIMED = -1
"""The second under which `daily_times` counts the tries that have no time."""
_NOT_IN_STREAK = (
    select(daily_tries.c.player, daily_tries.c.day, games.c.started_at)
    .select_from(games.join(seats))
    .join(
        daily_tries, (daily_tries.c.player == seats.c.player) & (daily_tries.c.day == games.c.day)
    )
    .where(games.c.id.in_(bindparam("ids")), daily_tries.c.streak == 0)
)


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


class Scoreboard(NamedTuple):
    """A player's first try of the day, and how everyone's compare with it."""

    mine: Try | None
    streak: int
    has_today: bool
    """Whether the streak takes in today, or stands as yesterday left it."""
    tries: int
    seconds: dict[int, int]
    """How many players took each whole number of seconds. Times that are not ranked are in neither
    of these."""
    place: int | None
    """That of the player's time, if it is ranked."""


class Totals(NamedTuple):
    """A player's first tries that were played to a result."""

    played: int
    won: int
    best_ms: int | None
    best_streak: int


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
    nobodys_today = (day - _MOST_DATES_AT_ONCE * _DAY).isoformat()
    db.execute(delete(daily_times).where(daily_times.c.day <= nobodys_today))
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
    counted = select(daily_tries.c.day).where(
        daily_tries.c.player == player, daily_tries.c.streak > 0
    )
    return set(map(date.fromisoformat, db.scalars(counted.where(in_span))))


def enter(db: Connection, today: Today, player: str, game: str) -> None:
    """Makes this game the player's try of the day, unless they have had one."""
    if db.scalar(select(daily_tries.c.game).where(*_try_on(today.day, player))) is None:
        row = {"player": player, "day": today.day.isoformat(), "game": game}
        offset = int((today.now.utcoffset() or timedelta()).total_seconds())
        db.execute(insert(daily_tries).values(**row, streak=0, utc_offset=offset))


def extend_streaks(db: Connection, ids: Collection[str]) -> None:
    """Adds its day to the streak of each game's player, who has played a card in it."""
    for player, day, dealt_at in db.execute(_NOT_IN_STREAK, {"ids": ids}).all():
        dealt = Today(date.fromisoformat(day), datetime.fromtimestamp(dealt_at, UTC))
        days = _streak_before(db, dealt, player) + 1
        db.execute(update(daily_tries).where(*_try_on(dealt.day, player)).values(streak=days))


def finish(db: Connection, game: str, record: Record, ms: int | None, *, unranked: bool) -> None:
    """Stores what a try comes to: a day in the streak, and for a first try its time."""
    if has_a_card_played(record.actions):
        extend_streaks(db, [game])
    is_this = daily_tries.c.game == game
    if day := db.scalar(select(daily_tries.c.day).where(is_this)):
        db.execute(update(daily_tries).where(is_this).values(ms=ms, unranked=unranked))
        count_time(db, day, ms, 1)


def count_time(db: Connection, day: str, ms: int | None, tries: int) -> None:
    """Adds so many tries of this time to a day's counts. A negative number takes them out."""
    row = {"day": day, "second": _UNTIMED if ms is None else ms // 1000}
    more = update(daily_times).filter_by(**row).values(tries=daily_times.c.tries + tries)
    if db.execute(more).rowcount == 0 and tries > 0:
        db.execute(insert(daily_times).values(**row, tries=tries))


def forget(db: Connection, player: str) -> None:
    """Takes a player's times out of the counts, before their tries are deleted."""
    theirs = (
        select(daily_tries.c.day, daily_tries.c.ms)
        .join(games)
        .where(
            daily_tries.c.player == player,
            daily_tries.c.day >= select(func.min(daily_times.c.day)).scalar_subquery(),
            games.c.winner.is_not(None),
        )
    )
    for day, ms in db.execute(theirs).all():
        count_time(db, day, ms, -1)
        db.execute(delete(daily_times).filter_by(day=day, tries=0))


def has_a_card_played(actions: Sequence[Timed]) -> bool:
    """Whether the player, and not only the computer, has played to a pile."""
    return 0 in seats_that_played(actions)


def is_unfinished(game: StoredGame) -> bool:
    """Whether a game that has ended is a daily deal that was closed for a later day's."""
    return bool(game.day and game.outcome and game.outcome.reason == NOT_FINISHED)


def totals(db: Connection, player: str) -> Totals:
    tries, has_result = daily_tries.c, games.c.reason != NOT_FINISHED
    counts = select(
        func.count().filter(has_result),
        func.count().filter(has_result, games.c.winner == 0),
        func.min(tries.ms),
        func.coalesce(func.max(tries.streak), 0),
    )
    mine = counts.select_from(daily_tries.join(games)).where(tries.player == player)
    return Totals(*db.execute(mine).one())


def streak(db: Connection, today: Today, player: str | None) -> int:
    """The player's days in a row, up to today or else yesterday."""
    return _streak_on(db, today.day, player) or _streak_before(db, today, player)


def is_in_streak(db: Connection, day: date, player: str | None) -> bool:
    return _streak_on(db, day, player) > 0


def scoreboard(db: Connection, today: Today, player: str | None) -> Scoreboard:
    tries, times, day = daily_tries.c, daily_times.c, today.day.isoformat()
    columns = (tries.game, games.c.ended_at.is_not(None), games.c.winner == 0, tries.ms)
    row = db.execute(select(*columns).join(games).where(*_try_on(today.day, player))).first()
    mine = Try(*row) if row else None

    counts = db.execute(select(times.second, times.tries).where(times.day == day))
    seconds, left_out = Counter({row.second: row.tries for row in counts}), _left_out(db, day)
    seconds -= Counter(ms // 1000 for ms in left_out.values())
    untimed, place = seconds.pop(_UNTIMED, 0), None
    if mine and mine.ms is not None and player not in left_out:
        my_second = mine.ms // 1000
        just_before = tries.ms.between(1000 * my_second, mine.ms - 1)
        close = db.scalars(
            select(tries.player).where(tries.day == day, ~tries.unranked, just_before)
        )
        place = 1 + sum(each not in left_out for each in close)
        place += sum(count for second, count in seconds.items() if second < my_second)
    days, has_today = streak(db, today, player), is_in_streak(db, today.day, player)
    return Scoreboard(mine, days, has_today, untimed + seconds.total(), seconds, place)


def _left_out(db: Connection, day: str) -> dict[str, int]:
    """The day's times that are not ranked, by their players."""
    tries = daily_tries.c
    unranked = select(tries.player, tries.ms).where(tries.day == day, tries.unranked)
    theirs = select(tries.ms).where(tries.player == players.c.id, tries.day == day)
    of_the_flagged = select(players.c.id, theirs.scalar_subquery()).where(text(OFF_THE_BOARDS))
    return {id: ms for id, ms in db.execute(unranked.union_all(of_the_flagged)) if ms is not None}


def _streak_before(db: Connection, today: Today, player: str | None) -> int:
    """The days in a row that lead up to today.

    The day after a try also runs by the clock that it was made under, so a change of zone breaks
    no streak.
    """
    tries = daily_tries.c
    earlier = select(tries.day, tries.utc_offset).order_by(tries.day.desc())
    earlier = earlier.where(tries.player == player, tries.day < today.day.isoformat())
    for name, offset in db.execute(earlier.limit(_MOST_DATES_AT_ONCE)).all():
        day, there = date.fromisoformat(name), timezone(timedelta(seconds=offset))
        is_unbroken = day + _DAY >= min(today.day, today.now.astimezone(there).date())
        if is_unbroken and (days := _streak_on(db, day, player)):
            return days
    return 0


def _streak_on(db: Connection, day: date, player: str | None) -> int:
    return db.scalar(select(daily_tries.c.streak).where(*_try_on(day, player))) or 0


def _try_on(day: date, player: str | None) -> tuple[ColumnElement[bool], ...]:
    return (daily_tries.c.player == player, daily_tries.c.day == day.isoformat())
