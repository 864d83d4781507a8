"""Opening the table of a quick match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby import moves, ratings, seeking
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.http import cookies
from spit.server.play.new_tables import add_stored, deal_game
from spit.server.site import Site
from spit.store import games, players, searches
from spit.store.games import Occupant, StoredGame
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

    def store(db: Connection) -> tuple[StoredGame, list[str]]:
        now, occupants, changed = dealt.started_at, {}, []
        for seat, entrant in enumerate(pair):
            changed += _claim(db, entrant, dealt.id, now)
            occupants[seat] = Occupant(
                players.by_id(db, entrant.player), cookies.hashed(keys[seat])
            )
        unrated = not ratings.may_be_rated(db, pair[0].player, pair[1].player, now)
        games.create(db, game := replace(dealt, occupants=occupants, unrated=unrated))
        return game, changed

    game, changed = await site.database.write(store)
    await add_stored(site, game)
    site.tasks.start(site.reseat(changed))
    return [Next(game.id, key) for key in keys]


def _claim(db: Connection, entrant: Entrant, game: str, now: int) -> list[str]:
    """Ends an entrant's search with this game, and gives the games that they leave for it."""
    search = searches.of(db, entrant.player) if entrant.search else None
    is_on = search and search.id == entrant.search and seeking.is_on(search, now)
    if (entrant.search and not is_on) or not players.change(db, entrant.player, played_at=now):
        raise Unavailable(entrant.player)
    try:
        changed = moves.make_way(db, entrant.player, now)
    except moves.Busy:
        raise Unavailable(entrant.player) from None
    if search:
        searches.keep(db, search._replace(stopped=True, game=game))
    return changed
