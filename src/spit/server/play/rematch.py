"""Offering a rematch, and starting it once both have."""

from dataclasses import replace

from msgspec import structs
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import moves
from spit.rules.position import SEATS
from spit.server import limits
from spit.server.live.table import LiveTable
from spit.server.site import Site
from spit.server.sockets import connection as sockets
from spit.store import games
from spit.store.changes import changes_in
from spit.store.errors import StoreError
from spit.store.games import StoredGame
from spit.table.messages import Code, Next, Rematch, refuse

OFFER_MS = 30_000


def offer(
    site: Site, live: LiveTable, seat: int, connection: sockets.Connection, within_ms: int | None
) -> None:
    """Notes a seat's offer. The second offer opens the new table and sends everyone there."""
    game, offers, now = live.stored, live.audience.offers, site.clock.now()
    if game.ended_at is None:
        connection.send(refuse(Rematch(), Code.WRONG_PHASE, "the game is not over"))
    elif game.tournament:
        connection.send(refuse(Rematch(), Code.WRONG_PHASE, "a tournament has no rematches"))
    elif game.rematch:
        connection.send(Next(game.rematch, key=None))
    elif seat in offers or not (player := game.occupants[seat].player):
        pass
    elif not site.limiter.allows(limits.REMATCHES, player.id):
        connection.send(refuse(Rematch(), Code.TOO_FAST, "too many rematches"))
    else:
        until = offers[seat] = now + min(OFFER_MS if within_ms is None else within_ms, OFFER_MS)
        site.clock.call_at(until, lambda: _lapse(live, seat, until))
        live.introduce()
        if len(offers) == 2:
            site.tasks.start(_start(site, live))


def withdraw(live: LiveTable, seat: int) -> None:
    if live.audience.offers.pop(seat, None) is not None:
        live.introduce()


def _lapse(live: LiveTable, seat: int, until: float) -> None:
    if live.audience.offers.get(seat) == until:
        withdraw(live, seat)


async def _start(site: Site, live: LiveTable) -> None:
    try:
        await _open(site, live.stored)
    except (RequestError, StoreError) as error:
        live.audience.offers.clear()
        live.introduce()
        is_refused = isinstance(error, RequestError) and error.status != 503
        gone = refuse(Rematch(), Code.WRONG_PHASE, "one of the players has gone")
        live.audience.tell(gone if is_refused else refuse(Rematch(), Code.SERVER_FULL))


async def _open(site: Site, earlier: StoredGame) -> None:
    """Stores a new game with the same seats and keys, and the score carried on."""
    site.tables.capacity.require_room()
    setup, outcome = earlier.setup, earlier.outcome
    winner = outcome.winner if outcome and not outcome.called_off else None
    score = (setup.score[0] + (winner == 0), setup.score[1] + (winner == 1))
    dealt = site.tables.deal(structs.replace(setup, score=score))

    def store(db: Connection) -> None:
        seating = games.seating_of(db, earlier.id)
        if seating and seating.rematch:
            return
        if seating is None or len(seating.occupants) < 2:
            raise RequestError("no_such_game")
        seated = [seating.occupants[seat] for seat in SEATS]
        moves.seat_players(db, replace(dealt, link=seating.link), seated)
        games.change(db, earlier.id, rematch=dealt.id)
        changes_in(db).games.add(earlier.id)

    await site.database.write(store)
