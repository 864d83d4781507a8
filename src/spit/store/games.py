"""Games and their action logs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    Connection,
    Row,
    bindparam,
    delete,
    exists,
    insert,
    select,
    text,
    update,
)

from spit.records.logged import Logged
from spit.records.record import Note, Record, RecordError, Timed
from spit.records.write import action_value, compact_json, note_value, record_json
from spit.rules.actions import End
from spit.store import friends, players
from spit.store.changes import changes_in
from spit.store.errors import DamagedGame, NotOwner
from spit.store.friends import Pair
from spit.store.players import Player
from spit.store.schema import batches, games, logs, seats
from spit.table.kinds import KINDS, Traits
from spit.table.messages import Outcome, RatingChange, Setup


class Occupant(NamedTuple):
    player: Player | None
    """`None` in a game that is not kept."""
    key_hash: str
    bot: str | None = None
    alias: str | None = None
    """The player's typed name in the game's tournament."""


class Seating(NamedTuple):
    """The part of a stored game that can change away from its table."""

    occupants: Mapping[int, Occupant]
    code: str | None
    ended_at: int | None
    outcome: Outcome | None
    at_result: tuple[int, ...]
    """The seats whose players have yet to go on from the result."""
    rematch: str | None
    link: str | None
    called: str | None
    pair: Pair | None
    """What is between its two players, as seat 0 sees it."""


@dataclass(frozen=True)
class StoredGame:
    """A game with its occupants. It never changes, so any thread can be given one."""

    id: str
    setup: Setup
    record: Record
    started_at: int
    occupants: Mapping[int, Occupant] = field(default_factory=dict)
    code: str | None = None
    day: str | None = None
    relaxed: bool = False
    ended_at: int | None = None
    owner: str | None = None
    epoch: int = 0
    unrated: bool = False
    """It is of a rated kind, but these two have had their rated games of the day."""
    outcome: Outcome | None = None
    at_result: tuple[int, ...] = ()
    rematch: str | None = None
    tournament: str | None = None
    link: str | None = None
    called: str | None = None
    pair: Pair | None = None

    @property
    def is_rated(self) -> bool:
        return self.setup.traits.rated and not self.unrated

    def seat_of(self, player: Player | None) -> int | None:
        return seat_of(self.occupants, player)


class Unread(NamedTuple):
    game: StoredGame
    """Its record has only the opening."""
    log: Logged


def seat_of(occupants: Mapping[int, Occupant], player: Player | None) -> int | None:
    """The seat that a player has among these, if any."""
    seated = {each.player.id: seat for seat, each in occupants.items() if each.player}
    return seated.get(player.id) if player else None


class Unfinished(NamedTuple):
    id: str
    kind: str

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind]


class Batch(NamedTuple):
    """Some consecutive actions and notes of one game, stored as one row."""

    game: str
    number: int
    """How many actions and notes came before it."""
    actions: Sequence[Timed]
    notes: Sequence[Note]


# All the rows go as one JSON text. Bound one by one they cost several times as much, and the
# thread would take the interpreter from the tables and give it back for each.
_APPEND = {
    "sqlite": text("""
        INSERT INTO batches (game, number, actions, notes)
        SELECT games.id, json_extract(value, '$[1]'),
               json_extract(value, '$[2]'), json_extract(value, '$[3]')
        FROM json_each(:rows) CROSS JOIN games
        WHERE games.id = json_extract(value, '$[0]') AND ended_at IS NULL"""),
    "postgresql": text("""
        INSERT INTO batches (game, number, actions, notes)
        SELECT games.id, CAST(value ->> 1 AS integer), value ->> 2, value ->> 3
        FROM json_array_elements(CAST(:rows AS json)) JOIN games ON games.id = value ->> 0
        WHERE ended_at IS NULL"""),
}
HAS_BEGUN = exists().where(batches.c.game == games.c.id, batches.c.actions != "[]")
_GAME = select(games).where(games.c.id == bindparam("id"))
_BATCHES = (
    select(batches.c.actions, batches.c.notes)
    .where(batches.c.game == bindparam("id"))
    .order_by(batches.c.number)
)
_PACKED = select(logs).where(logs.c.game == bindparam("id"))
_SEATS = select(seats).where(seats.c.game == bindparam("id"))
_CALLED = select(games.c.called).where(games.c.id == bindparam("id"), games.c.called.is_not(None))
_SEATED_IN = select(seats.c.game).where(
    seats.c.game.in_(bindparam("ids")), seats.c.player == bindparam("who")
)
_IN_PROGRESS = (
    select(games.c.id, games.c.kind)
    .join(seats)
    .where(seats.c.player == bindparam("who"), seats.c.number.is_(None))
    .where(games.c.ended_at.is_(None))
    .order_by(games.c.started_at.desc())
)


def create(db: Connection, game: StoredGame) -> None:
    db.execute(
        insert(games).values(
            id=game.id,
            kind=game.setup.kind,
            setup=_setup_text(game.setup),
            opening=record_json(Record(game.record.opening)),
            started_at=game.started_at,
            code=game.code,
            day=game.day,
            relaxed=game.relaxed,
            owner=game.owner,
            unrated=game.unrated,
            inviting=bool(game.code),
            tournament=game.tournament,
            link=game.link,
            called=game.called,
        )
    )
    for seat, occupant in game.occupants.items():
        sit(db, game.id, seat, occupant)


def sit(db: Connection, game: str, seat: int, occupant: Occupant) -> None:
    assert occupant.player is not None
    row = {"game": game, "seat": seat, "player": occupant.player.id, "key_hash": occupant.key_hash}
    db.execute(insert(seats), {**row, "bot": occupant.bot, "alias": occupant.alias})


def note_news(db: Connection, game: str) -> None:
    """Has a game's players looked up afresh, for a change of which no table may know."""
    changes_in(db).news.update(row.player for row in db.execute(_SEATS, {"id": game}))
    changes_in(db).news.update(db.scalars(_CALLED, {"id": game}))


def taken_over(db: Connection, held: Sequence[tuple[str, int]]) -> set[tuple[str, int]]:
    """Which of these games and epochs have been taken over by a later epoch.

    The rest are locked, so that they cannot be until the transaction ends.
    """
    if db.dialect.name == "sqlite":  # one process, and so no takeovers
        return set()
    query = select(games.c.id, games.c.epoch).where(games.c.id.in_([id for id, _ in held]))
    epochs = {row.id: row.epoch for row in db.execute(query.with_for_update(read=True))}
    return {(id, epoch) for id, epoch in held if epochs.get(id, epoch) != epoch}


def check_owner(db: Connection, game: StoredGame) -> None:
    """Raises `NotOwner` if the game has been taken over since it was loaded."""
    if taken_over(db, [(game.id, game.epoch)]):
        raise NotOwner(f"The game {game.id} has moved to another node.")


def take_back(db: Connection, doubtful: Sequence[Batch]) -> None:
    """Deletes these batches if they are there, before they are written again.

    A write that seemed to fail may have been committed, with only its answer lost.
    """
    if doubtful:
        later = (batches.c.game == bindparam("id"), batches.c.number >= bindparam("first"))
        going = exists().where(games.c.id == batches.c.game, games.c.ended_at.is_(None))
        db.execute(
            delete(batches).where(*later, going),
            [{"id": batch.game, "first": batch.number} for batch in doubtful],
        )


def append(db: Connection, new: Sequence[Batch]) -> None:
    """Stores batches. One for a game that has ended or been deleted meanwhile is passed over."""
    rows = [
        (game, number, [*map(action_value, actions)], [*map(note_value, notes)])
        for game, number, actions, notes in new
    ]
    db.execute(_APPEND[db.dialect.name], {"rows": compact_json(rows)})


def mark_relaxed(db: Connection, ids: Sequence[str]) -> None:
    db.execute(update(games).where(games.c.id.in_(ids)).values(relaxed=True))


def load_unread(db: Connection, id: str) -> Unread | None:
    """A game and its log, which is left for a worker to read."""
    if (row := db.execute(_GAME, {"id": id}).first()) is None:
        return None
    if whole := db.execute(_PACKED, {"id": id}).first():
        log = Logged(row.opening, packed=whole.packed, unpacked_size=whole.unpacked_size)
    else:
        rows = db.execute(_BATCHES, {"id": id}).all()
        log = Logged(row.opening, tuple(r.actions for r in rows), tuple(r.notes for r in rows))
    return Unread(_without_actions(db, row), log)


def load_opening(db: Connection, id: str) -> StoredGame | None:
    """A game whose record has only its opening."""
    row = db.execute(_GAME, {"id": id}).first()
    return _without_actions(db, row) if row else None


def _without_actions(db: Connection, row: Row[Any]) -> StoredGame:
    with reading(row.id):
        setup, record = msgspec.json.decode(row.setup, type=Setup), Logged(row.opening).read()
        if setup.kind != row.kind:
            raise RecordError("its setup is of another kind")
    names = ("day", "relaxed", "owner", "epoch", "unrated", "tournament")
    fixed = {name: getattr(row, name) for name in names}
    return StoredGame(row.id, setup, record, row.started_at, **fixed, **_seating(db, row)._asdict())


@contextmanager
def reading(id: str) -> Iterator[None]:
    """Raises `DamagedGame` if what is stored of this game proves unreadable."""
    try:
        yield
    except (RecordError, msgspec.DecodeError) as error:
        raise DamagedGame(f"The game {id} cannot be read: {error}.") from None


def replace_log(db: Connection, id: str, log: Logged) -> None:
    """Stores a game's whole log, which is packed, in place of its batches."""
    db.execute(delete(batches).where(batches.c.game == id))
    db.execute(insert(logs), {"game": id, "packed": log.packed, "unpacked_size": log.unpacked_size})


def add_end(db: Connection, id: str, end: End) -> None:
    """Ends the log of a game that is in play, at the time of its last action."""
    mine = select(batches).where(batches.c.game == id).order_by(batches.c.number.desc())
    last = db.execute(mine.limit(1)).first()
    acted = db.execute(mine.where(batches.c.actions != "[]").limit(1)).first()
    try:
        ms = int(json.loads(acted.actions)[-1][0]) if acted else 0
    except (ValueError, LookupError, TypeError):
        raise DamagedGame(f"The game {id} cannot be read.") from None
    append(db, [Batch(id, last.number + 1 if last else 0, [Timed(ms, end)], [])])


def _setup_text(setup: Setup) -> str:
    """Nearly every game has no `round_levels`, so an empty list takes no room."""
    return compact_json({k: v for k, v in msgspec.structs.asdict(setup).items() if v != ()})


def read_setup(text: str) -> Setup | None:
    """Gives `None` for a damaged one, so that a list can pass its game over."""
    try:
        return msgspec.json.decode(text, type=Setup)
    except msgspec.DecodeError:
        return None


def seating_of(db: Connection, id: str) -> Seating | None:
    row = db.execute(_GAME, {"id": id}).first()
    return _seating(db, row) if row else None


def _seating(db: Connection, game: Row[Any]) -> Seating:
    rows = db.execute(_SEATS, {"id": game.id}).all()
    occupants = {row.seat: _occupant(db, row) for row in rows}
    ratings: list[RatingChange | None] = [None, None]
    for row in rows:
        if row.rating_after is not None and (player := occupants[row.seat].player):
            before, after = round(row.rating_before), round(row.rating_after)
            ratings[row.seat] = RatingChange(before, after, player.is_provisional)
    ending = game.winner, game.reason, game.called_off
    outcome = Outcome(game.id, *ending, (ratings[0], ratings[1]), game.why)
    return Seating(
        occupants,
        game.code,
        game.ended_at,
        None if game.ended_at is None else outcome,
        tuple(row.seat for row in rows if row.stage in ("untold", "told")),
        game.rematch,
        game.link,
        game.called,
        pair_among(db, occupants),
    )


def opponent_in(db: Connection, id: str, player: Player) -> Player | None:
    """The other person in one of the player's games, under the name that they have in it."""
    seating = seating_of(db, id)
    seat = seat_of(seating.occupants, player) if seating else None
    other = seating.occupants.get(1 - seat) if seating and seat is not None else None
    if other is None or other.player is None or other.player.id == player.id:
        return None
    return other.player if other.alias is None else other.player._replace(name=other.alias or None)


def pair_among(db: Connection, occupants: Mapping[int, Occupant]) -> Pair | None:
    ids = [each.player.id for _, each in sorted(occupants.items()) if each.player]
    return friends.pair_of(db, *ids) if len(set(ids)) == 2 else None


def _occupant(db: Connection, seat: Row[Any]) -> Occupant:
    return Occupant(players.by_id(db, seat.player), seat.key_hash, seat.bot, seat.alias)


def tournament_of(db: Connection, id: str) -> str | None:
    return db.scalars(select(games.c.tournament).where(games.c.id == id)).first()


def change(db: Connection, id: str, **values: object) -> None:
    db.execute(update(games).where(games.c.id == id).values(values))


def close(db: Connection, id: str, now: int, **ending: object) -> None:
    """Marks a game as ended, which frees its code."""
    change(db, id, ended_at=now, code=None, inviting=False, called=None, **ending)


def change_keys(db: Connection, player: str, key_hash: str, game: str | None = None) -> None:
    """Replaces the key to a player's seat in one game, or in all of them."""
    theirs = update(seats).where(seats.c.player == player).values(key_hash=key_hash)
    if game:
        db.execute(theirs.where(seats.c.game == game))
        changes_in(db).games.add(game)
    else:
        db.execute(theirs)
        changes_in(db).players.add(player)


def has_seat(db: Connection, player: str, ids: Sequence[str]) -> bool:
    """Whether the player has a seat in any of these games."""
    return db.scalar(_SEATED_IN, {"who": player, "ids": ids}) is not None


def in_progress(db: Connection, player: str) -> list[Unfinished]:
    """The player's unfinished games, starting with the one to return to.

    That is the newest, except that an ordinary game against the computer can wait the longest.
    """
    newest_first = [Unfinished(*row) for row in db.execute(_IN_PROGRESS, {"who": player})]
    return sorted(newest_first, key=lambda game: game.traits.sets_level)


def discard(db: Connection, game: StoredGame) -> None:
    check_owner(db, game)
    db.execute(delete(games).where(games.c.id == game.id))
