"""A player's report of their opponent."""

from msgspec import Struct
from sqlalchemy import Connection

from spit import __version__
from spit.errors import RequestError
from spit.lobby.appearance import Reader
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
        about = Reported(
            other.id, other.name, Reader(language).nickname_of(other), complaint.reason
        )
        made = Report(at, __version__, language, "", game=complaint.game, about=about)
        reports.store_about(db, made, player.id, other.id)

    await site.database.write(store)
