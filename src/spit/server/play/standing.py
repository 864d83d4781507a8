"""What a player's device needs to know from the server."""

from dataclasses import asdict

from sqlalchemy import Connection

from spit.server.play.levels import telling_games
from spit.store import copies, games
from spit.store.players import Player


def standing_of(db: Connection, player: Player | None) -> dict[str, object]:
    """It has the shape of `Standing` in web/scripts/device/server.js."""
    unfinished = games.in_progress(db, player.id) if player else []
    return {
        "played": [{"game": id, **asdict(game)} for id, game in telling_games(db, player).items()],
        "copies": copies.lengths(db, player.id) if player else {},
        "table": {"game": unfinished[0].id, "can_wait": unfinished[0].traits.on_device}
        if unfinished
        else None,
    }
