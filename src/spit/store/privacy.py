"""Everything about one player: handing it over, and deleting it."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Table, delete, exists, func, select

from spit.store import drills, games, history, schema, searches, tournaments
from spit.store.players import Player
from spit.store.schema import answers, copies, daily_tries, devices, friends, players, seats


def profile(db: Connection, player: Player) -> dict[str, Any]:
    about = player._asdict()
    about["has_private_link"] = about.pop("link_hash") is not None
    about["devices"] = db.scalar(select(func.count()).where(devices.c.player == player.id))
    tries = db.execute(select(daily_tries).where(daily_tries.c.player == player.id))
    return {
        "player": about,
        "totals": [row._asdict() for row in history.by_level(db, player.id)],
        "daily_tries": [row._asdict() for row in tries],
        "drills": drills.progress(db, player.id),
        "challenges_answered": _rows(db, answers, player, "challenge", "game", "answered_at"),
        "daily_friends": _rows(db, friends, player, "friend", "since"),
        "tournaments": [_part_in(each, player) for each in tournaments.all_with(db, player.id)],
        "search": (search := searches.of(db, player.id)) and search._asdict(),
        # Their records would show hidden cards.
        "games_in_progress": [id for id, _ in games.in_progress(db, player.id)],
        "copies": [
            {**row._asdict(), "content": msgspec.Raw(row.content)}
            for row in db.execute(select(copies).where(copies.c.player == player.id))
        ],
    }


def _part_in(stored: tournaments.Stored, player: Player) -> dict[str, Any]:
    tournament, number = stored.tournament, stored.tournament.number_of(player.id)
    return {
        "id": stored.id,
        "terms": tournament.terms,
        "is_organiser": player.id in tournament.organisers,
        "number": number,
        "entrant": None if number is None else tournament.entrants[number],
        "pairings": [each for each in tournament.played if number in each.players],
    }


def _rows(db: Connection, table: Table, player: Player, *columns: str) -> list[dict[str, Any]]:
    mine = select(*(table.c[name] for name in columns)).where(table.c.player == player.id)
    return [row._asdict() for row in db.execute(mine)]


def forget(db: Connection, player: str) -> None:
    """Deletes a player and their games. One against someone else stays, with a seat empty."""
    tournaments.forget(db, player)
    game = schema.games.c
    mine = select(seats.c.game).where(seats.c.player == player)
    shared = exists().where(seats.c.game == game.id, seats.c.player != player)
    db.execute(delete(schema.games).where(game.id.in_(mine), ~shared))
    db.execute(delete(players).where(players.c.id == player))
