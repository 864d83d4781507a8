"""Everything about one player: handing it over, and deleting it."""

from typing import Any

import msgspec
from sqlalchemy import Column, Connection, Select, Table, delete, exists, func, select

from spit.store import daily, drills, games, history, reports, schema, searches, tournaments
from spit.store.changes import changes_in
from spit.store.friends import BOTH, IS_KNOWN, tell_friends_of
from spit.store.players import Player
from spit.store.schema import (
    answers,
    copies,
    daily_tries,
    devices,
    evidence,
    friends,
    held,
    players,
    seats,
)

Rows = list[dict[str, Any]]

_DRILLS_AT_A_TIME = 1000
_OF_A_GAME = ("kind", "started_at", "ended_at", "called_off", "why", "unrated", "tournament")


def profile(db: Connection, player: Player) -> dict[str, Any]:
    """All that is small enough to be read at once. The rest comes from the functions below."""
    about = player._asdict()
    about["has_private_link"] = about.pop("link_hash") is not None
    about["devices"] = db.scalar(select(func.count()).where(devices.c.player == player.id))
    return {
        "player": about,
        "totals": [row._asdict() for row in history.by_level(db, player.id)],
        "daily_tries": _rows(db, _own(daily_tries, player.id)),
        "weekly_wins": _rows(db, _own(schema.weekly_wins, player.id)),
        "drills": drills.progress(db, player.id),
        "coach": _with_content(_rows(db, _own(evidence, player.id))),
        "challenges_answered": _rows(db, _own(answers, player.id, without=answers.c.owner)),
        "challenges_set": _rows(
            db, select(*_but(answers, answers.c.player)).where(answers.c.owner == player.id)
        ),
        "friends": _rows(db, _own(friends, player.id).select_from(BOTH).where(IS_KNOWN)),
        "reports_of_players": reports.sent_by(db, player.id),
        "tournaments": [_part_in(db, each, player) for each in tournaments.all_with(db, player.id)],
        "search": (search := searches.of(db, player.id)) and search._asdict(),
        # Their records would show hidden cards.
        "games_in_progress": [id for id, _ in games.in_progress(db, player.id)],
        "seats_without_a_result": _rows(db, _seats(player.id).where(seats.c.number.is_(None))),
        "copies": _with_content(_rows(db, _own(copies, player.id))),
    }


def seats_in(db: Connection, player: str, game: str) -> Rows:
    """What is stored of the player's place in a game. On a shared screen they have both seats."""
    return _rows(db, _seats(player).where(seats.c.game == game))


def some_drills(db: Connection, player: str, after: str) -> Rows:
    """The player's next results, in the order of their ids."""
    id = schema.drills.c.id
    return _rows(
        db, _own(schema.drills, player).where(id > after).order_by(id).limit(_DRILLS_AT_A_TIME)
    )


def all_held(db: Connection, player: str) -> Rows:
    """What is held for the player, without its content."""
    return _rows(db, _own(held, player, without=held.c.content))


def _part_in(db: Connection, stored: tournaments.Stored, player: Player) -> dict[str, Any]:
    tournament, number = stored.tournament, stored.tournament.number_of(player.id)
    results = [] if number is None else tournaments.results_of(db, stored.id, number)
    return {
        "id": stored.id,
        "terms": tournament.terms,
        "is_organiser": player.id in tournament.organisers,
        "number": number,
        "entrant": None if number is None else tournament.entrants[number],
        "pairings": [(each.players, each.game, each.winner) for each in results],
        "why_not_played_out": [each.why for each in results],
    }


def _seats(player: str) -> Select[Any]:
    mine = _own(seats, player, without=seats.c.key_hash).join(schema.games)
    return mine.add_columns(*(schema.games.c[name] for name in _OF_A_GAME))


def _own(table: Table, player: str, without: Column[Any] | None = None) -> Select[Any]:
    """The player's rows. A column that a table gains is handed over unless it is left out here."""
    return select(*_but(table, without)).where(table.c.player == player)


def _but(table: Table, left_out: Column[Any] | None) -> list[Column[Any]]:
    return [column for column in table.columns if column is not left_out]


def _rows(db: Connection, query: Select[Any]) -> Rows:
    return [row._asdict() for row in db.execute(query)]


def _with_content(rows: Rows) -> Rows:
    """Rows whose `content` is JSON already."""
    return [row | {"content": msgspec.Raw(row["content"])} for row in rows]


def forget(db: Connection, player: str) -> None:
    """Deletes a player and their games. One against someone else stays, with a seat empty."""
    tournaments.forget(db, player)
    daily.forget(db, player)
    reports.forget(db, player)
    tell_friends_of(db, player)
    game = schema.games.c
    mine = select(seats.c.game).where(seats.c.player == player)
    shared = exists().where(seats.c.game == game.id, seats.c.player != player)
    db.execute(delete(schema.games).where(game.id.in_(mine), ~shared))
    db.execute(delete(players).where(players.c.id == player))
    changes_in(db).players.add(player)
