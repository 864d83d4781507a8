"""A search for a stranger, from its start to its match or its end."""

from sqlalchemy import Connection

from spit.lobby.moves import leave_current_place
from spit.store import searches
from spit.store.players import Player
from spit.store.searches import Search

LASTS_S = 600
OUTLASTS_ITS_SOCKET_S = 60
"""A page that is opened this soon after the search was last seen goes on with it."""


def is_on(search: Search, now: int) -> bool:
    return not search.stopped and now < search.started_at + LASTS_S


def begin(db: Connection, player: Player, wanted: Search) -> Search:
    """Starts a search, or goes on with it if it is known. One that has ended stays so.

    Raises `Busy` for a player who is in a game.
    """
    known = searches.of(db, player.id)
    if known and known.id == wanted.id:
        wanted = known._replace(whole=wanted.whole, seen_at=wanted.seen_at)
    else:
        leave_current_place(db, player, wanted.started_at)
    searches.keep(db, wanted)
    return wanted


def stop(db: Connection, player: str, id: str, now: int) -> str | None:
    """Ends a search, even one that has yet to arrive. Gives the match, if it has found one."""
    known = searches.of(db, player)
    if known and known.id == id:
        searches.stop(db, player)
        return known.game
    if not (known and is_on(known, now)):
        searches.keep(db, Search(player, id, False, now, now, stopped=True))
    return None
