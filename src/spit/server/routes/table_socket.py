"""The socket at which one plays or watches."""

from contextlib import suppress
from functools import partial

from aiohttp import web

from spit.clock import Clock
from spit.errors import RequestError
from spit.lobby.appearance import Reader, reader_for
from spit.server import limits
from spit.server.http.guests import Guest, guest_of
from spit.server.live.capacity import ServerFull
from spit.server.live.table import LiveTable
from spit.server.play import invitations, rematch
from spit.server.site import SITE, Site
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox, Incoming
from spit.server.sockets.upgrade import WebSocket
from spit.store.errors import StoreError
from spit.store.invitations import HOST_SEAT
from spit.table.messages import (
    VERSION,
    Code,
    Join,
    Pong,
    React,
    Reaction,
    Rematch,
    Sync,
    Unseat,
    Visible,
    Withdraw,
    refuse,
)

JOIN_WITHIN_MS = 10_000

routes = web.RouteTableDef()


@routes.get("/ws")
async def table_socket(request: web.Request) -> web.StreamResponse:
    site = request.app[SITE]
    serve = partial(_serve, site, guest_of(request), guest_of(request).has_cookie)
    return await site.sockets.upgrade(request, WebSocket(), serve)


async def _serve(
    site: Site, guest: Guest, had_cookie: bool, connection: Connection, inbox: Inbox
) -> None:
    join = await _await_join(site.network_clock, connection, inbox)
    place = join and await _place_for(site, join, guest, had_cookie, connection)
    if not place:
        return
    live, seat = place
    connection.language = guest.language
    if isinstance(seat, Reader):
        live.add_watcher(connection, seat)
        try:
            await inbox.deliver_to(partial(_hear_watcher, live, connection))
        finally:
            live.remove_watcher(connection)
    else:
        reactions = limits.Bucket(limits.REACTIONS)
        live.attach(seat, connection)
        try:
            await inbox.deliver_to(partial(_hear_player, site, live, seat, connection, reactions))
        finally:
            live.detach(seat, connection)
    site.tables.free_if_done(live)


async def _await_join(clock: Clock, connection: Connection, inbox: Inbox) -> Join | None:
    """The socket's join, or `None` if it closes or is too slow. Anything else is refused."""
    join = None

    def hear(message: Incoming) -> None:
        nonlocal join
        if isinstance(message, Join):
            join = message
            inbox.stop()
        elif not isinstance(message, Pong):
            connection.send(refuse(message, Code.JOIN_FIRST))

    give_up = partial(connection.close, Code.JOIN_FIRST)
    deadline = clock.call_at(clock.now() + JOIN_WITHIN_MS, give_up)
    await inbox.deliver_to(hear)
    deadline.cancel()
    return join


async def _place_for(
    site: Site, join: Join, guest: Guest, had_cookie: bool, connection: Connection
) -> tuple[LiveTable, int | Reader] | None:
    """The table that `join` asks for, and the guest's seat, or who they are if they watch.

    If the guest can have no place there, the socket is closed.
    """
    if join.version != VERSION:
        connection.close(Code.WRONG_VERSION, detail=f"this server speaks {VERSION}")
        return None
    try:
        live = await site.tables.find(join.game)
    except (RequestError, StoreError) as error:
        connection.close(Code.SERVER_FULL if isinstance(error, ServerFull) else None)
        return None
    if live and join.watch and live.table.setup.traits.between_people:
        watcher = await _watcher(site, guest, live)
        if len(live.audience.watchers) < limits.WATCHERS_PER_TABLE:
            return live, watcher
        limits.ran_out("A table has reached the limit on spectators.")
        connection.close(Code.SERVER_FULL)
    elif live and not join.watch and _is_shut_out(guest, live):
        connection.close(Code.BARRED)
    elif live and not join.watch and (seat := guest.seat_in(live.stored, join.key)) is not None:
        # On a shared screen the guest has both seats, and each socket names its own.
        return live, (join.seat or 0) if live.table.setup.traits.shared_screen else seat
    elif live and guest.is_unknown:
        connection.close()
    elif live and not join.watch and live.is_kept:
        is_signed_out = had_cookie and guest.player is None
        connection.close(Code.NO_SUCH_GAME, "signed_out" if is_signed_out else "unseated")
    else:
        connection.close(Code.NO_SUCH_GAME)
    return None


def _is_shut_out(guest: Guest, live: LiveTable) -> bool:
    """Whether a barred player is coming back to an invitation that never began."""
    if not (guest.player and guest.player.barred):
        return False
    outcome = live.stored.outcome
    return live.is_open_invitation or (outcome is not None and outcome.called_off == "cancelled")


async def _watcher(site: Site, guest: Guest, live: LiveTable) -> Reader:
    """While the database is away, someone who may have been blocked sees only nicknames."""
    reader = Reader(guest.language, guest.player_id, has_open_names=site.config.open_names)
    if guest.player is None and not guest.is_unknown:
        return reader
    with suppress(StoreError):
        if guest.player:
            return await site.database.read(reader_for, reader, live.stored.tournament)
    return Reader(guest.language)


def _hear_watcher(live: LiveTable, connection: Connection, message: Incoming) -> None:
    if isinstance(message, Sync):
        live.greet_watcher(connection)
    elif not isinstance(message, Pong):
        code = Code.ALREADY_JOINED if isinstance(message, Join) else Code.WATCHING
        connection.send(refuse(message, code))


def _hear_player(
    site: Site,
    live: LiveTable,
    seat: int,
    connection: Connection,
    reactions: limits.Bucket,
    message: Incoming,
) -> None:
    """Handles every message of a seated player. Whatever concerns the game goes to the table."""
    if not isinstance(message, (Join, React, Rematch, Withdraw, Unseat, Visible)):
        live.receive(seat, message)
    elif isinstance(message, Join):
        connection.send(refuse(message, Code.ALREADY_JOINED))
    elif not live.table.setup.traits.between_people:
        connection.send(refuse(message, Code.WRONG_PHASE, "that is for games between people"))
    elif isinstance(message, Rematch):
        rematch.offer(site, live, seat, connection, message.within_ms)
    elif isinstance(message, Withdraw):
        rematch.withdraw(live, seat)
    elif isinstance(message, Visible):
        live.note_visible(seat, visible=message.visible)
    elif isinstance(message, Unseat):
        if seat == HOST_SEAT and live.audience.seated.keys() > {seat}:
            site.tasks.start(invitations.free_seat(site, live))
    elif reactions.allows(site.clock.now()):
        live.audience.tell(Reaction(seat, message.what))
    else:
        connection.send(refuse(message, Code.TOO_FAST, "too many reactions"))
