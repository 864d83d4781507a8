"""What a player's device needs to know from the server."""

from dataclasses import asdict

from sqlalchemy import Connection

from spit.server.play.levels import telling_games
from spit.store import copies, games
from spit.store.players import Player
from spit.table.kinds import KINDS


def standing_of(db: Connection, player: Player | None) -> dict[str, object]:
    """It has the shape of `Standing` in web/scripts/device/server.js."""
    unfinished = games.in_progress(db, player.id) if player else []
    tables = [{"game": id, "can_wait": not KINDS[kind].between_people} for id, kind in unfinished]
    return {
        "played": [{"game": id, **asdict(game)} for id, game in telling_games(db, player).items()],
        "copies": copies.lengths(db, player.id) if player else {},
        "table": next(iter(tables), None),
    }
