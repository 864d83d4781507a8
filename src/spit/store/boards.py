"""Who leads today's deal, and who has beaten the most people this week."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from spit.store import friends
from spit.store.players import COLUMNS, Player
from spit.store.schema import daily_tries, games, players, seats, weekly_wins

_IN_GOOD_STANDING = players.c.flag.is_(None) & ~players.c.barred

_loser = seats.alias()
_WINS_OVER = (
    select(seats.c.cards, seats.c.reaction_ms)
    .join(games, (games.c.id == seats.c.game) & (games.c.winner == seats.c.seat))
    .join(_loser, (_loser.c.game == seats.c.game) & (_loser.c.player == bindparam("loser")))
    .where(seats.c.player == bindparam("who"), seats.c.number >= bindparam("since"))
    .where(seats.c.bot.is_(None), _loser.c.bot.is_(None))
)


class Score(NamedTuple):
    player: Player
    value: int


class DailyTry(NamedTuple):
    player: Player
    has_played: bool
    ms: int | None
    is_ranked: bool


def quickest(db: Connection, day: str, limit: int) -> list[Score]:
    """The day's best ranked times, in ms."""
    tries = daily_tries.c
    timed = select(tries.ms, *COLUMNS).join_from(daily_tries, players).where(tries.ms.is_not(None))
    ranked = timed.where(tries.day == day, ~tries.unranked, _IN_GOOD_STANDING)
    return _scores(db, ranked.order_by(tries.ms).limit(limit))


def tries_among_friends(db: Connection, day: str, player: str) -> list[DailyTry]:
    """The player and all who share times with them, each with their first try if it has ended."""
    tries = daily_tries.c
    joined = players.outerjoin(daily_tries, (tries.player == players.c.id) & (tries.day == day))
    is_ranked = tries.ms.is_not(None) & ~tries.unranked & _IN_GOOD_STANDING
    query = select(games.c.ended_at.is_not(None), tries.ms, is_ranked, *COLUMNS)
    query = query.select_from(joined.outerjoin(games, games.c.id == tries.game))
    ids = [player, *db.scalars(friends.sharing_times_with(player))]
    rows = db.execute(query.where(players.c.id.in_(ids)).order_by(players.c.id))
    return [DailyTry(Player(*row[3:]), *row[:3]) for row in rows]


def most_beaten(db: Connection, week: int, limit: int, ids: list[str] | None = None) -> list[Score]:
    """The week's best counts: everyone's, or those of these players."""
    wins = weekly_wins.c
    query = select(wins.people, *COLUMNS).join_from(weekly_wins, players).where(_IN_GOOD_STANDING)
    if ids is None:
        best = query.where(wins.week == week).order_by(wins.people.desc(), wins.player.desc())
        return _scores(db, best.limit(limit))
    # With a plain `week`, SQLite would go through its index, which holds the whole week.
    theirs = _scores(db, query.where(wins.player.in_(ids), wins.week + 0 == week))
    return sorted(theirs, key=lambda each: (each.value, each.player.id), reverse=True)[:limit]


def wins_over(db: Connection, week: int, player: str, loser: str) -> list[Any] | None:
    """The `cards` and `reaction_ms` of each win over the loser since the week's first counted win.

    Games with a bot are left out. Gives `None` if the player has no count for the week.
    """
    since = db.scalar(select(weekly_wins.c.since).filter_by(player=player, week=week))
    if since is None:
        return None
    return list(db.execute(_WINS_OVER, {"who": player, "loser": loser, "since": since}))


def begin_week(db: Connection, week: int, player: str, game_number: int) -> None:
    db.execute(delete(weekly_wins).filter_by(player=player))
    db.execute(insert(weekly_wins).values(player=player, week=week, people=1, since=game_number))


def add_one_beaten(db: Connection, player: str) -> None:
    db.execute(update(weekly_wins).filter_by(player=player).values(people=weekly_wins.c.people + 1))


def _scores(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Score]:
    return [Score(Player(*who), value) for value, *who in db.execute(query)]
