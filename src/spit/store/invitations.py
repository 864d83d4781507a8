"""Invitations: games that have a code, and whose second seat can change hands until they begin."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, func, select, true, update

from spit.records.record import Record
from spit.records.write import record_json
from spit.store import friends, players
from spit.store import games as stored_games
from spit.store.changes import changes_in
from spit.store.friends import Pair
from spit.store.games import HAS_BEGUN, Occupant, StoredGame
from spit.store.players import Player
from spit.store.schema import games, seats
from spit.table.messages import Setup

HOST_SEAT, INVITED_SEAT = 0, 1

IS_OPEN = games.c.code.is_not(None) & ~HAS_BEGUN


class Invitation(NamedTuple):
    game: str
    setup: Setup
    started_at: int
    code: str | None
    link: str | None
    called: str | None
    """The one friend who may take its seat, if it is a call."""


def by_code(db: Connection, code: str) -> Invitation | None:
    """The game that a code leads to, which may have begun."""
    return _first(db, select(games).where(games.c.code == code))


def by_link(db: Connection, link: str) -> Invitation | None:
    """The latest game that has this link, which may have ended."""
    latest = (games.c.ended_at.is_not(None), games.c.started_at.desc())
    return _first(db, select(games).where(games.c.link == link).order_by(*latest))


def call_between(db: Connection, caller: str, friend: str) -> Invitation | None:
    """The caller's open invitation that is for this friend alone."""
    hosted = (seats.c.player == caller, seats.c.seat == HOST_SEAT)
    return _first(db, select(games).join(seats).where(games.c.called == friend, IS_OPEN, *hosted))


def part(db: Connection, pair: Pair) -> None:
    """Empties the second seat of any open invitation at which the two sit together."""
    if (game := friends.game_in_play(db, pair)) and is_open(db, game):
        free_seat(db, game)


def _first(db: Connection, query: Select[Any]) -> Invitation | None:
    row = db.execute(query.limit(1)).first()
    setup = stored_games.read_setup(row.setup) if row else None
    if row is None or setup is None:
        return None
    return Invitation(row.id, setup, row.started_at, row.code, row.link, row.called)


def host_of(db: Connection, game: str) -> Player | None:
    """Who made an invitation, unless they have since cleared their data."""
    player = db.scalar(
        select(seats.c.player).where(seats.c.game == game, seats.c.seat == HOST_SEAT)
    )
    return players.by_id(db, player) if player else None


def is_open(db: Connection, game: str) -> bool:
    """Whether the game is an invitation that has yet to see its first spit."""
    return db.scalar(select(games.c.id).where(games.c.id == game, IS_OPEN)) is not None


def open_since(
    db: Connection, before: int, unless: ColumnElement[bool], limit: int
) -> Sequence[str]:
    """Some of the open invitations that were made before then."""
    query = select(games.c.id).where(IS_OPEN, games.c.started_at < before, ~unless)
    return db.scalars(query.limit(limit)).all()


def count_unanswered(db: Connection) -> int:
    return db.scalar(select(func.count()).where(games.c.inviting == true())) or 0


def fill_seat(db: Connection, game: StoredGame, occupant: Occupant) -> None:
    stored_games.check_owner(db, game)
    free_seat(db, game.id)
    stored_games.sit(db, game.id, INVITED_SEAT, occupant)
    stored_games.change(db, game.id, inviting=False)


def free_seat(db: Connection, game: str) -> None:
    stored_games.note_news(db, game)
    db.execute(delete(seats).where(seats.c.game == game, seats.c.seat == INVITED_SEAT))
    stored_games.change(db, game, inviting=True)
    changes_in(db).games.add(game)


def deal_again(db: Connection, game: str, record: Record) -> None:
    stored_games.change(db, game, opening=record_json(record))


def drop_old_codes(db: Connection, before: int) -> None:
    """Takes the code from games that began long ago, so that it can be used again."""
    old = (games.c.code.is_not(None), games.c.started_at < before, HAS_BEGUN)
    db.execute(update(games).where(*old).values(code=None, inviting=False))
