"""What a player's device needs to know from the server."""

from dataclasses import asdict
from datetime import datetime

import msgspec
from sqlalchemy import Connection

from spit.lobby.whereabouts import Whereabouts, whereabouts
from spit.server.play.levels import telling_games
from spit.store import challenges, copies, daily, drills, games, history, tournaments
from spit.store.players import Player
from spit.table.kinds import KINDS


def overview_of(db: Connection, player: Player | None, now: datetime) -> dict[str, object]:
    """It has the shape of `Overview` in web/scripts/device/server.js. `now` is local time."""
    here = whereabouts(db, player.id, int(now.timestamp())) if player else Whereabouts()
    unfinished = games.in_progress(db, player.id) if player else []
    solo = [{"game": id, "kind": kind} for id, kind in unfinished if not KINDS[kind].between_people]
    return {
        "played": [{"game": id, **asdict(game)} for id, game in telling_games(db, player).items()],
        "copies": copies.lengths(db, player.id) if player else {},
        "tables": solo,
        "bests": _bests(db, player),
        "latest_drills": drills.latest_ids(db, player.id) if player else [],
        "daily": _daily(db, player, now),
        "answered": player and challenges.unseen(db, player.id),
        "tournament": _tournament(db, player),
        "me": {"name": player.name, "face": player.face} if player and player.name else None,
        **msgspec.to_builtins(here),
    }


def _bests(db: Connection, player: Player | None) -> dict[str, dict[str, int]]:
    """It has the shape of `Bests` in web/scripts/device/bests.js."""
    speeds: dict[str, int] = {}
    wins: dict[str, int] = {}
    stars: dict[str, int] = {}
    for row in history.by_level(db, player.id) if player else ():
        if row.family == "house":
            continue
        if row.best_speed:
            speeds[row.family] = max(row.best_speed, speeds.get(row.family, 0))
        if row.stars:
            stars[str(row.level)] = row.stars
        for length, ms in (("whole", row.best_whole_ms), ("short", row.best_short_ms)):
            if row.level and ms is not None:
                wins[f"{row.level} {row.family} {length}"] = ms
    return {"speeds": speeds, "wins": wins, "stars": stars}


def _tournament(db: Connection, player: Player | None) -> dict[str, str] | None:
    """The latest that the player has a part in, unless it is over."""
    listed = tournaments.of_player(db, player.id, limit=3) if player else ()
    return next(({"id": e.id, "name": e.name} for e in listed if e.stage != "over"), None)


def _daily(db: Connection, player: Player | None, now: datetime) -> dict[str, object]:
    if player is None:
        return {"streak": 0, "has_today": False}
    today = daily.today(db, player.id, now)
    return {
        "streak": daily.streak(db, today, player.id),
        "has_today": daily.is_in_streak(db, today.day, player.id),
        "ends_in_ms": today.ends_in_ms,
    }
