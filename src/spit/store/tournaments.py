"""Tournaments. Each is a row, with a row for each entrant and each result.

One is loaded, changed in memory and saved in a single transaction. Saving writes only what has
changed, and loading reads no results, so neither costs more as the results mount up.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, get_args

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from spit.records.write import compact_json
from spit.store.changes import changes_in
from spit.store.players import COLUMNS, Player
from spit.store.schema import entrants, entries, games, pairings, players, seats, tournaments
from spit.table.messages import Void
from spit.tournament import door
from spit.tournament.state import Entrant, Pairing, Stage, Tournament, Why

_decode = msgspec.json.Decoder(Tournament).decode
_decode_entrant = msgspec.json.Decoder(Entrant).decode
_COLUMNS = (tournaments.c.code, tournaments.c.epoch, tournaments.c.content)
_BY_ID = select(*_COLUMNS).where(tournaments.c.id == bindparam("which"))
_CHANGE = update(tournaments).where(tournaments.c.id == bindparam("which"))
_ENTRANTS = (
    select(entrants.c.content, entrants.c.number)
    .where(entrants.c.tournament == bindparam("which"))
    .order_by(entrants.c.number)
)
_SOME_ENTRANTS = _ENTRANTS.where(entrants.c.number.in_(bindparam("numbers")))
# A player's id is only in the JSON. This may match another entrant too, who is loaded for nothing.
_NUMBERS_NAMING = select(entrants.c.number).where(
    entrants.c.tournament == bindparam("which"), entrants.c.content.contains(bindparam("player"))
)
_CHANGE_ENTRANT = update(entrants).where(
    entrants.c.tournament == bindparam("which"), entrants.c.number == bindparam("who")
)
_GOING = select(games.c.id).where(games.c.id.in_(bindparam("ids")), games.c.ended_at.is_(None))
_ENTERED = select(entries.c.player).where(entries.c.tournament == bindparam("which"))
_PLAYERS = select(*COLUMNS).join(entries).where(entries.c.tournament == bindparam("which"))
_IS_OPEN = tournaments.c.stage.in_(["lobby", "running", "paused"])
_NOT_LOADED = Entrant(None, None, "")


@dataclass
class Stored:
    id: str
    code: str | None
    epoch: int
    tournament: Tournament
    entrant_rows: dict[int, str] = field(default_factory=dict)
    """What the database has of each entrant, by which `save` tells who has changed."""


class ListedTournament(NamedTuple):
    id: str
    name: str
    stage: Stage
    changed_at: int


class VoidGame(NamedTuple):
    why: Void
    seated: list[tuple[Player, str]]
    """Each with their typed name in the game. Whoever has cleared their data is left out."""


def create(db: Connection, new: Stored, now: int) -> None:
    row = {"id": new.id, "code": new.code, "epoch": new.epoch, "changed_at": now}
    db.execute(insert(tournaments), row | _columns(new.tournament))
    _save_entrants_and_results(db, new)
    note_entries(db, new, before={})


def load(db: Connection, id: str) -> Stored | None:
    if stored := load_without_entrants(db, id):
        stored.entrant_rows = dict(enumerate(db.scalars(_ENTRANTS, {"which": id}).all()))
        stored.tournament.entrants = [*map(_decode_entrant, stored.entrant_rows.values())]
    return stored


def load_without_entrants(db: Connection, id: str) -> Stored | None:
    row = db.execute(_BY_ID, {"which": id}).first()
    return Stored(id, row.code, row.epoch, _decode(row.content)) if row else None


def load_for_game(db: Connection, id: str, game: str) -> tuple[Stored, Pairing] | None:
    """Enough to settle a game that is in play: of the entrants, only its two are loaded."""
    stored = load_without_entrants(db, id)
    playing = stored.tournament.playing if stored else ()
    pairing = next((each for each in playing if each.game == game), None)
    if stored is None or pairing is None:
        return None
    return _with_entrants(db, stored, pairing.players), pairing


def load_for_entrant(db: Connection, id: str, who: int | str | None) -> Stored | None:
    """Enough to change the entrant with this number or player: they, and whom they are playing."""
    if (stored := load_without_entrants(db, id)) is None or who is None:
        return stored
    if isinstance(who, str):
        numbers = {*db.scalars(_NUMBERS_NAMING, {"which": id, "player": who})}
    else:
        numbers = {who} if 0 <= who < door.MOST_EVER else set()
    pairs = [each.players for each in stored.tournament.playing if numbers & {*each.players}]
    return _with_entrants(db, stored, sorted(numbers.union(*pairs)))


def save(db: Connection, stored: Stored, now: int) -> None:
    """It does not note who is in the tournament: call `note_entries` when that has changed."""
    db.execute(_CHANGE, {"which": stored.id, "changed_at": now, **_columns(stored.tournament)})
    _save_entrants_and_results(db, stored)


def amend(db: Connection, stored: Stored) -> None:
    """For a change from outside, which does not count as something happening in the tournament."""
    db.execute(_CHANGE, {"which": stored.id, **_columns(stored.tournament)})
    _save_entrants_and_results(db, stored)


def results(db: Connection, id: str, skipped: int, limit: int) -> list[Pairing]:
    """Some results, in the order in which they came."""
    return _results(db, id, pairings.c.number.between(skipped, skipped + limit - 1))


def results_of(db: Connection, id: str, entrant: int) -> list[Pairing]:
    return _results(db, id, (pairings.c.first == entrant) | (pairings.c.second == entrant))


def void_games(db: Connection, id: str, limit: int) -> list[VoidGame]:
    """Its games that counted for neither player, the earliest first. They are kept for a week."""
    void = _called_off(id).where(games.c.why.in_(get_args(Void)))
    ordered = void.order_by(games.c.ended_at, games.c.id).limit(limit).subquery()
    rows = db.execute(
        select(ordered.c.id, ordered.c.why, seats.c.alias, *COLUMNS)
        .select_from(ordered.join(seats, seats.c.game == ordered.c.id).join(players))
        .order_by(ordered.c.ended_at, ordered.c.id, seats.c.seat)
    )
    found: dict[str, VoidGame] = {}
    for game, why, alias, *who in rows:
        found.setdefault(game, VoidGame(why, [])).seated.append((Player(*who), alias or ""))
    return [*found.values()]


def walkovers_lost(db: Connection, id: str, player: str, whys: Collection[Why]) -> Sequence[str]:
    """The games that were called off, and scored against the player, for these reasons."""
    lost = seats.c.player == player, seats.c.seat != games.c.winner, games.c.why.in_(whys)
    return db.scalars(_called_off(id).join(seats).where(*lost)).all()


def drop_results(db: Connection, id: str, kept: int) -> None:
    """Deletes all but the first so many."""
    db.execute(delete(pairings).where(pairings.c.tournament == id, pairings.c.number >= kept))


def entries_of(tournament: Tournament) -> dict[str, bool]:
    """Each player who has had a part in it, and whether they still have."""
    playing = {each.player: not each.is_gone for each in tournament.entrants if each.player}
    asking = {each.player: False for each in tournament.askers}
    return asking | playing | dict.fromkeys(tournament.organisers, True)


def note_entries(db: Connection, stored: Stored, before: dict[str, bool]) -> None:
    """Stores how the entries differ from those `before` a change."""
    here = entries.c.tournament == stored.id
    now = entries_of(stored.tournament)
    changed = dict(now.items() - before.items())
    if outdated := {*changed, *before.keys() - now.keys()}:
        db.execute(delete(entries).where(here, entries.c.player.in_(outdated)))
    if changed:
        rows = [{"tournament": stored.id, "player": p, "is_in": changed[p]} for p in changed]
        db.execute(insert(entries), rows)


def note_news(db: Connection, id: str) -> None:
    """Has all who have had a part in a tournament looked up afresh."""
    changes_in(db).news.update(db.scalars(_ENTERED, {"which": id}))


def is_inside(db: Connection, id: str, player: str) -> bool:
    """Whether the player organises it, or has joined and has neither left nor been removed."""
    inside = _ENTERED.where(entries.c.player == player, entries.c.is_in)
    return db.scalar(inside, {"which": id}) is not None


def players_in(db: Connection, id: str) -> dict[str, Player]:
    """All who have had a part in it, by their ids."""
    return {row[0]: Player._make(row) for row in db.execute(_PLAYERS, {"which": id}).all()}


def by_code(db: Connection, code: str) -> str | None:
    return db.scalars(select(tournaments.c.id).where(tournaments.c.code == code)).first()


def drop_code(db: Connection, id: str) -> None:
    db.execute(_CHANGE, {"which": id, "code": None})


def count_open(db: Connection) -> int:
    return db.scalar(select(func.count()).where(_IS_OPEN)) or 0


def open_ids(db: Connection) -> set[str]:
    return set(db.scalars(select(tournaments.c.id).where(_IS_OPEN)))


def of_player(db: Connection, player: str, limit: int) -> list[ListedTournament]:
    """Those that a player is in or organises, the latest first."""
    mine = select(*(tournaments.c[name] for name in ListedTournament._fields)).join(entries)
    latest = mine.order_by(tournaments.c.changed_at.desc(), tournaments.c.stage).limit(limit)
    return [
        ListedTournament(*r)
        for r in db.execute(latest.where(entries.c.player == player, entries.c.is_in))
    ]


def latest(
    db: Connection,
    is_sought: Callable[[ListedTournament], bool],
    limit: int,
    *,
    with_finished: bool,
) -> list[ListedTournament]:
    """Of the whole site's, the latest that are sought."""
    query = select(*(tournaments.c[name] for name in ListedTournament._fields))
    query = query if with_finished else query.where(_IS_OPEN)
    with db.execute(query.order_by(tournaments.c.changed_at.desc())) as rows:
        return [*islice(filter(is_sought, map(ListedTournament._make, rows)), limit)]


def all_with(db: Connection, player: str) -> list[Stored]:
    ids = db.scalars(select(entries.c.tournament).where(entries.c.player == player)).all()
    return [stored for id in ids if (stored := load(db, id))]


def running_unattended(db: Connection) -> Sequence[str]:
    unfinished = tournaments.c.stage.in_(["running", "paused"])
    return db.scalars(
        select(tournaments.c.id).where(unfinished, tournaments.c.runs_unattended)
    ).all()


def idle_since(db: Connection, stages: Collection[Stage], before: int) -> Sequence[str]:
    """Those that still have their code, and in which nothing has happened since then."""
    idle = (tournaments.c.stage.in_(stages), tournaments.c.changed_at < before)
    return db.scalars(select(tournaments.c.id).where(*idle, tournaments.c.code.is_not(None))).all()


def discard(db: Connection, id: str) -> None:
    db.execute(delete(tournaments).where(tournaments.c.id == id))


def still_going(db: Connection, ids: Sequence[str]) -> Collection[str]:
    """Which of these games exist, and have not ended."""
    return set(db.scalars(_GOING, {"ids": ids})) if ids else ()


def rename_in_games(db: Connection, id: str, player: str, name: str | None) -> None:
    is_ours = exists().where(games.c.id == seats.c.game, games.c.tournament == id)
    _rename_seats(db, name, seats.c.player == player, is_ours)


def rename_in_results(db: Connection, id: str, entrant: int, name: str | None) -> None:
    """Reaches the games that were played from this place by whoever had it before."""
    for seat, column in enumerate((pairings.c.first, pairings.c.second)):
        played = select(pairings.c.game).where(pairings.c.tournament == id, column == entrant)
        _rename_seats(db, name, seats.c.game.in_(played), seats.c.seat == seat)


def rename_in_called_off(db: Connection, id: str, old: str, name: str | None) -> None:
    """These games are among no results, so an earlier holder's seats are known only by the name."""
    called_off = _called_off(id).with_only_columns(games.c.id)
    _rename_seats(db, name, seats.c.game.in_(called_off), seats.c.alias == old)


def forget(db: Connection, player: str) -> None:
    """Takes a player out of every tournament. One that was theirs alone is deleted."""
    for stored in all_with(db, player):
        door.forget(tournament := stored.tournament, player)
        if tournament.organisers or any(each.player for each in tournament.entrants):
            amend(db, stored)
        else:
            discard(db, stored.id)


def _rename_seats(db: Connection, name: str | None, *which: ColumnElement[bool]) -> None:
    changes_in(db).games.update(db.scalars(select(seats.c.game).where(*which)))
    db.execute(update(seats).where(*which).values(alias=name))


def _called_off(id: str) -> Select[*tuple[Any, ...]]:
    ours = games.c.tournament == id, games.c.why.is_not(None), games.c.called_off.is_not(None)
    return select(games.c.id, games.c.why, games.c.ended_at).where(*ours)


def _with_entrants(db: Connection, stored: Stored, numbers: Sequence[int]) -> Stored:
    stored.tournament.entrants = [_NOT_LOADED] * (max(numbers, default=-1) + 1)
    for text, number in db.execute(_SOME_ENTRANTS, {"which": stored.id, "numbers": numbers}):
        stored.entrant_rows[number] = text
        stored.tournament.entrants[number] = _decode_entrant(text)
    return stored


def _results(db: Connection, id: str, which: ColumnElement[bool]) -> list[Pairing]:
    query = select(pairings).where(pairings.c.tournament == id, which).order_by(pairings.c.number)
    return [Pairing((r.first, r.second), r.game, r.winner, r.why) for r in db.execute(query)]


def _save_entrants_and_results(db: Connection, stored: Stored) -> None:
    tournament, known = stored.tournament, stored.entrant_rows
    texts = {
        n: compact_json(each)
        for n, each in enumerate(tournament.entrants)
        if each is not _NOT_LOADED
    }
    joined, changed = [], []
    for number, text in texts.items():
        if number not in known:
            joined.append({"tournament": stored.id, "number": number, "content": text})
        elif text != known[number]:
            changed.append({"which": stored.id, "who": number, "content": text})
    earlier = tournament.result_count - len(tournament.new_results)
    decided = [
        {"tournament": stored.id, "number": number, "game": each.game, "winner": each.winner}
        | {"first": each.players[0], "second": each.players[1], "why": each.why}
        for number, each in enumerate(tournament.new_results, earlier)
    ]
    if joined:
        db.execute(insert(entrants), joined)
    if changed:
        db.execute(_CHANGE_ENTRANT, changed)
    if decided:
        db.execute(insert(pairings), decided)
    stored.entrant_rows, tournament.new_results = texts, []


def _columns(tournament: Tournament) -> dict[str, object]:
    return {
        "name": tournament.terms.name,
        "stage": tournament.stage,
        "runs_unattended": tournament.runs_unattended,
        "content": compact_json(msgspec.structs.replace(tournament, entrants=[], new_results=[])),
    }
