"""Who has answered whose challenge, and which friends compare their daily deals."""

from typing import NamedTuple

from sqlalchemy import Connection, and_, delete, insert, select, update

from spit.store.schema import answers, daily_tries, friends, games, players

MOST_LISTED = 50
MOST_FRIENDS = 100


class FriendsTry(NamedTuple):
    id: str
    name: str | None
    face: str | None
    has_played: bool
    ms: int | None


def answer(db: Connection, challenge: str, owner: str, player: str, game: str, now: int) -> None:
    """Notes a player's try, if it is their first."""
    if answer_of(db, challenge, player) is None:
        row = {"challenge": challenge, "owner": owner, "player": player, "game": game}
        db.execute(insert(answers), row | {"seen": False, "answered_at": now})


def answer_of(db: Connection, challenge: str, player: str) -> str | None:
    here = (answers.c.challenge == challenge, answers.c.player == player)
    return db.scalars(select(answers.c.game).where(*here)).first()


def latest_answers(db: Connection, challenge: str) -> list[str]:
    latest = select(answers.c.game).where(answers.c.challenge == challenge)
    return list(db.scalars(latest.order_by(answers.c.answered_at.desc()).limit(MOST_LISTED)))


def unseen(db: Connection, owner: str) -> str | None:
    """A challenge of this player's that has been answered since they last looked at it."""
    new = select(answers.c.challenge).where(answers.c.owner == owner, ~answers.c.seen)
    return db.scalars(new.order_by(answers.c.answered_at).limit(1)).first()


def mark_seen(db: Connection, challenge: str) -> None:
    db.execute(update(answers).where(answers.c.challenge == challenge).values(seen=True))


def are_friends(db: Connection, player: str, other: str) -> bool:
    pair = select(friends.c.since).where(friends.c.player == player, friends.c.friend == other)
    return db.scalar(pair) is not None


def befriend(db: Connection, player: str, other: str, now: int) -> None:
    """Makes two players friends. Whoever then has too many parts from their oldest."""
    if player == other or are_friends(db, player, other):
        return
    for one, friend in ((player, other), (other, player)):
        newest = select(friends.c.friend).where(friends.c.player == one)
        oldest = newest.order_by(friends.c.since.desc()).offset(MOST_FRIENDS - 1)
        for old in db.scalars(oldest).all():
            part(db, one, old)
        db.execute(insert(friends).values(player=one, friend=friend, since=now))


def part(db: Connection, player: str, other: str) -> None:
    for one, friend in ((player, other), (other, player)):
        db.execute(delete(friends).where(friends.c.player == one, friends.c.friend == friend))


def friends_on(db: Connection, day: str, player: str) -> list[FriendsTry]:
    """The player's friends, each with their first try of the day if they have finished it."""
    on_the_day = and_(daily_tries.c.player == friends.c.friend, daily_tries.c.day == day)
    joined = (
        friends.join(players, players.c.id == friends.c.friend)
        .outerjoin(daily_tries, on_the_day)
        .outerjoin(games, games.c.id == daily_tries.c.game)
    )
    who = (players.c.id, players.c.name, players.c.face)
    query = select(*who, games.c.ended_at.is_not(None), daily_tries.c.ms).select_from(joined)
    return [FriendsTry(*row) for row in db.execute(query.where(friends.c.player == player))]
