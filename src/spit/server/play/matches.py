"""Opening the table of a quick match."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby import moves, seeking
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.server.http import cookies
from spit.server.play.new_games import deal_game
from spit.server.site import Site
from spit.store import players, searches
from spit.store.games import Occupant
from spit.store.players import Player
from spit.table.messages import Next, Setup


class Entrant(NamedTuple):
    player: str
    search: str | None
    """A client that gives its search no name seeks for as long as its socket is open."""
    wants_whole: bool


class Unavailable(Exception):
    """One of a pair has stopped looking, or has sat down elsewhere."""

    def __init__(self, player: str) -> None:
        self.player = player


async def open_match(site: Site, pair: Sequence[Entrant]) -> list[Next]:
    """Seats both, and gives their tickets. The game is short unless both want a whole one."""
    site.tables.capacity.require_room()
    rounds = None if all(each.wants_whole for each in pair) else SHORT_MATCH_ROUNDS
    dealt, keys = (
        deal_game(site, Setup("match", rounds=rounds)),
        [cookies.new_secret() for _ in pair],
    )

    def store(db: Connection) -> None:
        seated = [
            Occupant(_claim(db, each, dealt.started_at), cookies.hashed(key))
            for each, key in zip(pair, keys, strict=True)
        ]
        try:
            moves.seat_players(db, dealt, seated)
        except moves.CannotSit as error:
            raise Unavailable(error.player) from None
        for each in pair:
            if each.search and (search := searches.of(db, each.player)):
                searches.keep(db, search._replace(stopped=True, game=dealt.id))

    await site.database.write(store)
    return [Next(dealt.id, key) for key in keys]


def _claim(db: Connection, entrant: Entrant, now: int) -> Player | None:
    search = searches.of(db, entrant.player) if entrant.search else None
    is_on = search and search.id == entrant.search and seeking.is_on(search, now)
    if (entrant.search and not is_on) or not players.change(db, entrant.player, played_at=now):
        raise Unavailable(entrant.player)
    return players.by_id(db, entrant.player)
