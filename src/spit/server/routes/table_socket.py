"""The socket at which one plays or watches."""

from functools import partial

from aiohttp import web

from spit.clock import Clock
from spit.server import limits
from spit.server.errors import RequestError, ServerFull
from spit.server.http.guests import Guest, guest_of
from spit.server.live.table import LiveTable
from spit.server.play.rematch import offer_rematch
from spit.server.site import SITE, Site
from spit.server.sockets.connection import Connection, new_socket
from spit.server.sockets.inbox import Inbox
from spit.store.errors import StoreError
from spit.table.messages import VERSION, Code, Error, Join, Pong, React, Reaction, Rematch, Sync

JOIN_WITHIN_MS = 10_000

routes = web.RouteTableDef()


@routes.get("/ws")
async def table_socket(request: web.Request) -> web.StreamResponse:
    site, guest, socket = request.app[SITE], guest_of(request), new_socket()
    async with site.sockets.upgrade(request, socket) as (connection, inbox):
        join = await _await_join(site.network_clock, connection, inbox)
        if join and (live := await _table_for(site, join, guest, connection)):
            if join.watch:
                await _watch(live, connection, inbox)
            else:
                await _play(site, live, _seat_for(live, join, guest), connection, inbox)
            site.tables.free_if_done(live)
    return socket


async def _await_join(clock: Clock, connection: Connection, inbox: Inbox) -> Join | None:
    give_up = partial(connection.close, Code.JOIN_FIRST)
    deadline = clock.call_at(clock.now() + JOIN_WITHIN_MS, give_up)
    try:
        async for message in inbox:
            if isinstance(message, Join):
                return message
            if not isinstance(message, Pong):
                connection.send(Error(Code.JOIN_FIRST))
        return None
    finally:
        deadline.cancel()


async def _table_for(
    site: Site, join: Join, guest: Guest, connection: Connection
) -> LiveTable | None:
    """The table that `join` asks for. If the guest cannot have it, the socket is closed."""
    if join.version != VERSION:
        connection.close(Code.WRONG_VERSION, f"this server speaks {VERSION}")
        return None
    was_in_memory = join.game in site.tables
    try:
        live = await site.tables.find(join.game)
    except (RequestError, StoreError) as error:
        connection.close(Code.SERVER_FULL if isinstance(error, ServerFull) else None)
        return None
    if not was_in_memory:
        connection.forget_pings()  # or the time that loading took would count as this seat's lag
    if live and join.watch and live.table.setup.traits.between_people:
        if len(live.audience.watchers) < limits.WATCHERS_PER_TABLE:
            return live
        connection.close(Code.SERVER_FULL)
    elif live and not join.watch and guest.seat_in(live.stored, join.key) is not None:
        return live
    else:
        connection.close(None if live and guest.is_unknown else Code.NO_SUCH_GAME)
    return None


def _seat_for(live: LiveTable, join: Join, guest: Guest) -> int:
    """The guest's seat. On a shared screen they have both, and each socket names its own."""
    shares = live.table.setup.traits.shared_screen
    return (join.seat if shares else guest.seat_in(live.stored, join.key)) or 0


async def _watch(live: LiveTable, connection: Connection, inbox: Inbox) -> None:
    live.add_watcher(connection)
    try:
        async for message in inbox:
            match message:
                case Pong():
                    pass
                case Sync():
                    live.greet_watcher(connection)
                case Join():
                    connection.send(Error(Code.ALREADY_JOINED))
                case _:
                    connection.send(Error(Code.WATCHING))
    finally:
        live.remove_watcher(connection)


async def _play(
    site: Site, live: LiveTable, seat: int, connection: Connection, inbox: Inbox
) -> None:
    """Handles a seat's messages. All but the three kinds that concern no card go to the table."""
    reactions = limits.Bucket(limits.REACTIONS, site.clock.now())
    live.attach(seat, connection)
    try:
        async for message in inbox:
            if not isinstance(message, (Join, React, Rematch)):
                live.receive(seat, message)
            elif isinstance(message, Join):
                connection.send(Error(Code.ALREADY_JOINED))
            elif not live.table.setup.traits.between_people:
                connection.send(Error(Code.WRONG_PHASE, "that is for games between people"))
            elif isinstance(message, Rematch):
                await offer_rematch(site, live, seat, connection)
            elif reactions.allows(site.clock.now()):
                live.audience.tell(Reaction(seat, message.what))
            else:
                connection.send(Error(Code.TOO_FAST, "too many reactions"))
    finally:
        live.detach(seat, connection)
