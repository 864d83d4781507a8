"""Calls: invitations that are for one friend. Also what else a player's friends have for them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, String, and_, bindparam, select

from spit.store import players as stored_players
from spit.store.friends import ARE_FRIENDS, BOTH, mine, theirs
from spit.store.games import read_setup
from spit.store.invitations import HOST_SEAT
from spit.store.players import Player
from spit.store.schema import games, players, seats
from spit.table.messages import Setup


class Ring(NamedTuple):
    """A call that has been neither answered nor turned down."""

    player: str
    game: str
    link: str
    started_at: int
    wins: int
    losses: int
    setup: Setup
    caller: Player


class Watched(NamedTuple):
    """One of a player's friends, as far as their open pages follow them."""

    player: str
    friend: str
    is_shown: bool
    """Whether the player may be told when they are here."""
    wins: int
    losses: int
    round: str | None
    called_at: int | None


_AMONG = bindparam("among", type_=String, expanding=True)
_CALLER = and_(seats.c.game == games.c.id, seats.c.seat == HOST_SEAT)
_THEIR_ROW = and_(mine.c.player == games.c.called, mine.c.friend == seats.c.player)
_RINGS = (
    select(games.c.called, games.c.id, games.c.link, games.c.started_at)
    .add_columns(mine.c.wins, theirs.c.wins, games.c.setup, seats.c.player)
    .select_from(games.join(seats, _CALLER).join(BOTH, _THEIR_ROW))
    .where(games.c.called.is_not(None), games.c.called.in_(_AMONG), games.c.inviting, ARE_FRIENDS)
    .where(games.c.started_at > bindparam("since"), games.c.started_at >= mine.c.quiet_until)
    .order_by(games.c.started_at.desc(), games.c.id)
)
_WATCHED = (
    select(mine.c.player, mine.c.friend, ~(players.c.hidden | players.c.barred))
    .add_columns(mine.c.wins, theirs.c.wins, mine.c.round, mine.c.called_at)
    .select_from(BOTH.join(players, players.c.id == mine.c.friend))
    .where(mine.c.player.in_(_AMONG), ARE_FRIENDS)
    .order_by(mine.c.friend)
)


def rings_for(db: Connection, ids: Collection[str], since: int) -> list[Ring]:
    """The calls to these players that began after then, the latest first. The barred have none."""
    rings = []
    for *about, text, who in db.execute(_RINGS, {"among": ids, "since": since}).all():
        setup, caller = read_setup(text), stored_players.by_id(db, who)
        if setup and caller and not caller.barred:
            player, game, link, started_at, wins, losses = about
            rings.append(Ring(player, game, link, started_at, wins, losses, setup, caller))
    barred = stored_players.barred_among(db, [each.player for each in rings]) if rings else set()
    return [each for each in rings if each.player not in barred]


def watched_by(db: Connection, ids: Collection[str]) -> list[Watched]:
    return [Watched(*row) for row in db.execute(_WATCHED, {"among": ids})]


def unanswered_since(db: Connection, before: int, limit: int) -> Sequence[str]:
    """Some of the calls that began by then, and whose second seat is empty."""
    old = (games.c.called.is_not(None), games.c.inviting, games.c.started_at <= before)
    return db.scalars(select(games.c.id).where(*old).limit(limit)).all()
