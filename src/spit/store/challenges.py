"""Who has answered whose challenge, and which friends compare their daily deals."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from spit.records.logged import Logged
from spit.records.record import Record
from spit.records.write import record_json
from spit.store.friends import sharing_times_with
from spit.store.games import read_setup
from spit.store.players import COLUMNS, Player
from spit.store.schema import answers, daily_tries, games, logs, players, seats
from spit.table.kinds import KINDS

TRIES_A_PAGE = 50
_RECENT_GAMES = 2000
_LATEST_TRIES = 20
_TRIES = [kind for kind, each in KINDS.items() if each.kept and each.one_round and each.on_device]


class FirstTry(NamedTuple):
    game: str
    removed: bool


class ListedTries(NamedTuple):
    games: list[str]
    has_later: bool


class SoloGame(NamedTuple):
    """A finished game against the computer, and who played it."""

    game: str
    player: Player
    relaxed: bool
    log: Logged


_SOLO_GAMES = (
    select(games.c.id, games.c.relaxed)
    .add_columns(games.c.setup, games.c.opening, logs.c.packed, logs.c.unpacked_size, *COLUMNS)
    .select_from(games.join(seats).join(players).join(logs, logs.c.game == games.c.id))
    .where(games.c.id.in_(bindparam("ids")), games.c.ended_at.is_not(None), seats.c.seat == 0)
)


def solo_games(db: Connection, ids: Collection[str]) -> dict[str, SoloGame]:
    """Those among these games, by their ids."""
    found = {}
    for id, relaxed, text, opening, packed, size, *who in db.execute(_SOLO_GAMES, {"ids": ids}):
        if (setup := read_setup(text)) and setup.traits.has_computer:
            log = Logged(opening, packed=packed, unpacked_size=size)
            found[id] = SoloGame(id, Player(*who), relaxed, log)
    return found


def tries_on(db: Connection, player: str, opening: Record) -> Sequence[str]:
    """The player's latest tries on these cards, the last first, from among their recent games."""
    finished = select(seats.c.game, seats.c.number).where(
        seats.c.player == player, seats.c.number.is_not(None)
    )
    recent = finished.order_by(seats.c.number.desc()).limit(_RECENT_GAMES).subquery()
    found = (
        select(games.c.id)
        .join(recent, recent.c.game == games.c.id)
        .where(games.c.kind.in_(_TRIES), games.c.opening == record_json(opening))
    )
    return db.scalars(found.order_by(recent.c.number.desc()).limit(_LATEST_TRIES)).all()


def answer(db: Connection, challenge: str, owner: str, player: str, game: str, now: int) -> None:
    """Notes a player's first try."""
    row = {"challenge": challenge, "owner": owner, "player": player, "game": game}
    db.execute(insert(answers), row | {"seen": False, "answered_at": now})


def answer_of(db: Connection, challenge: str, player: str) -> FirstTry | None:
    here = (answers.c.challenge == challenge, answers.c.player == player)
    row = db.execute(select(answers.c.game, answers.c.removed).where(*here)).first()
    return FirstTry(*row) if row else None


def listed(db: Connection, challenge: str, page: int) -> ListedTries:
    """One page of the tries, from 0. The earliest come first, so no later try displaces one."""
    kept = select(answers.c.game).where(answers.c.challenge == challenge, ~answers.c.removed)
    in_order = kept.order_by(answers.c.answered_at, answers.c.game)
    found = db.scalars(in_order.offset(page * TRIES_A_PAGE).limit(TRIES_A_PAGE + 1)).all()
    return ListedTries(list(found[:TRIES_A_PAGE]), len(found) > TRIES_A_PAGE)


def set_removed(db: Connection, challenge: str, game: str, removed: bool) -> None:
    here = (answers.c.challenge == challenge, answers.c.game == game)
    db.execute(update(answers).where(*here).values(removed=removed))


def unseen(db: Connection, owner: str) -> str | None:
    """A challenge of this player's that has been answered since they last looked at it."""
    new = select(answers.c.challenge).where(answers.c.owner == owner, ~answers.c.seen)
    return db.scalars(new.order_by(answers.c.answered_at).limit(1)).first()


def mark_seen(db: Connection, challenge: str) -> None:
    db.execute(update(answers).where(answers.c.challenge == challenge).values(seen=True))


def first_tries(db: Connection, day: str, player: str) -> list[str]:
    """The games of the player's and their friends' first tries of a day."""
    theirs = sharing_times_with(player)
    who = daily_tries.c.player.in_(theirs) | (daily_tries.c.player == player)
    return list(db.scalars(select(daily_tries.c.game).where(daily_tries.c.day == day, who)))
