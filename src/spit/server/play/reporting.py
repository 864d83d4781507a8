"""A player's report of their opponent."""

from msgspec import Struct
from sqlalchemy import Connection

from spit import __version__
from spit.errors import RequestError
from spit.lobby.appearance import Reader, reader_for
from spit.server.site import Site
from spit.store import games, reports
from spit.store.players import Player
from spit.store.reports import Reason, Report, Reported
from spit.table.messages import Token


class Complaint(Struct):
    game: Token
    reason: Reason


async def report(site: Site, player: Player, language: str, complaint: Complaint) -> None:
    """Only someone who sat in a game can report its other player."""
    at = site.clock.date_time().isoformat(timespec="seconds")

    def store(db: Connection) -> None:
        if (other := games.opponent_in(db, complaint.game, player)) is None:
            raise RequestError("no_such_game")
        reader = Reader(language, player.id, has_open_names=site.config.open_names)
        seen = _name_seen(db, reader, complaint.game, other)
        about = Reported(other.id, other.name, reader.nickname_of(other), complaint.reason, seen)
        made = Report(at, __version__, language, "", game=complaint.game, about=about)
        reports.store_about(db, made, player.id, other.id)

    await site.database.write(store)


def _name_seen(db: Connection, reader: Reader, id: str, other: Player) -> str | None:
    """What the game called its other player. A block or a bar since then hid nothing from it."""
    if (game := games.load_opening(db, id)) is None:
        return None
    reader = reader._replace(friends=reader_for(db, reader).friends)
    seat = next(e for e in game.occupants.values() if e.player and e.player.id == other.id)
    unbarred = seat._replace(player=other._replace(barred=False))
    return reader.name_of_occupant(unbarred, game.setup.traits, is_inside=True, has_ended=False)
