"""What a player's device needs to know from the server."""

from dataclasses import asdict

import msgspec
from sqlalchemy import Connection

from spit.lobby.whereabouts import Whereabouts, whereabouts
from spit.server.play.levels import telling_games
from spit.store import copies, games
from spit.store.players import Player
from spit.table.kinds import KINDS


def standing_of(db: Connection, player: Player | None, now: int) -> dict[str, object]:
    """It has the shape of `Standing` in web/scripts/device/server.js."""
    unfinished = games.in_progress(db, player.id) if player else []
    solo = [{"game": id} for id, kind in unfinished if not KINDS[kind].between_people]
    return {
        "played": [{"game": id, **asdict(game)} for id, game in telling_games(db, player).items()],
        "copies": copies.lengths(db, player.id) if player else {},
        "table": next(iter(solo), None),
        "me": {"name": player.name, "face": player.face} if player and player.name else None,
        **msgspec.to_builtins(whereabouts(db, player.id, now) if player else Whereabouts()),
    }
