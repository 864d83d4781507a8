"""The socket at which one plays or watches."""

from functools import partial

from aiohttp import web

from spit.clock import Clock
from spit.server import limits
from spit.server.errors import Full, TurnedAway
from spit.server.http.guests import Guest, guest_of
from spit.server.live.table import LiveTable
from spit.server.play.new_tables import open_rematch
from spit.server.site import SITE, Site
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Arrivals
from spit.server.sockets.upgrade import new_socket, open_socket
from spit.store.errors import StoreError
from spit.table import messages
from spit.table.messages import Code, Error, Join, React, Rematch

JOIN_WITHIN_MS = 10_000

routes = web.RouteTableDef()


@routes.get("/ws")
async def table_socket(request: web.Request) -> web.StreamResponse:
    talk = partial(_seat, request.app[SITE], guest_of(request))
    return await open_socket(request, new_socket(), talk)


async def _seat(site: Site, guest: Guest, connection: Connection, arrivals: Arrivals) -> None:
    join = await _first_join(site.network_clock, connection, arrivals)
    if place := join and await _place_for(site, join, guest, connection):
        live, seat = place
        if seat is None:
            await _watch(live, connection, arrivals)
        else:
            await _play(site, live, seat, connection, arrivals)
        site.tables.free_if_done(live)


async def _first_join(clock: Clock, connection: Connection, arrivals: Arrivals) -> Join | None:
    give_up = partial(connection.close, Code.JOIN_FIRST)
    deadline = clock.call_at(clock.now() + JOIN_WITHIN_MS, give_up)
    try:
        async for message in arrivals:
            if isinstance(message, Join):
                return message
            if not isinstance(message, float):
                connection.send(Error(Code.JOIN_FIRST))
        return None
    finally:
        deadline.cancel()


async def _place_for(
    site: Site, join: Join, guest: Guest, connection: Connection
) -> tuple[LiveTable, int | None] | None:
    if join.version != messages.VERSION:
        connection.close(Code.WRONG_VERSION, f"this server speaks {messages.VERSION}")
        return None
    try:
        live = await site.tables.find(join.game)
    except (TurnedAway, StoreError) as error:
        connection.close(Code.SERVER_FULL if isinstance(error, Full) else None)
        return None
    if live and join.watch and live.table.setup.traits.between_people:
        if len(live.company.watchers) < limits.WATCHERS_PER_TABLE:
            return live, None
        connection.close(Code.SERVER_FULL)
    elif live and not join.watch and (seat := live.seat_for(guest.player, join.key)) is not None:
        return live, (join.seat or 0) if live.table.setup.traits.shared_screen else seat
    else:
        connection.close(None if live and guest.is_unknown else Code.NO_SUCH_GAME)
    return None


async def _watch(live: LiveTable, connection: Connection, arrivals: Arrivals) -> None:
    live.company.watchers.add(connection)
    live.greet_watcher(connection)
    live.company.introduce()
    try:
        async for message in arrivals:
            if isinstance(message, messages.Sync):
                live.greet_watcher(connection)
            elif not isinstance(message, float):
                connection.send(
                    Error(Code.ALREADY_JOINED if isinstance(message, Join) else Code.WATCHING)
                )
    finally:
        live.company.watchers.discard(connection)
        live.company.introduce()


async def _play(
    site: Site, live: LiveTable, seat: int, connection: Connection, arrivals: Arrivals
) -> None:
    reactions = limits.Bucket(limits.REACTIONS, site.clock.now())
    live.attach(seat, connection)
    arrivals.shortcut = partial(live.take, seat)
    try:
        async for message in arrivals:
            match message:
                case Join():
                    connection.send(Error(Code.ALREADY_JOINED))
                case React() | Rematch() if not live.table.setup.traits.between_people:
                    connection.send(Error(Code.WRONG_PHASE, "that is for games between people"))
                case React() if reactions.allows(site.clock.now()):
                    live.company.tell(messages.Reaction(seat, message.what))
                case React():
                    connection.send(Error(Code.TOO_FAST, "too many reactions"))
                case Rematch():
                    await _offer_rematch(site, live, seat, connection)
    finally:
        live.detach(seat, connection)


async def _offer_rematch(site: Site, live: LiveTable, seat: int, connection: Connection) -> None:
    company = live.company
    if live.stored.ended_at is None:
        connection.send(Error(Code.WRONG_PHASE, "the game is not over"))
    elif company.rematch:
        connection.send(company.rematch)
    elif seat not in company.wanting_rematch:
        company.wanting_rematch.add(seat)
        company.introduce()
        if len(company.wanting_rematch) == 2:
            try:
                company.rematch = messages.Next((await open_rematch(site, live)).id, key=None)
                company.tell(company.rematch)
            except (TurnedAway, StoreError):
                company.wanting_rematch.clear()
                company.tell(Error(Code.SERVER_FULL))
