"""The socket at which a page hears that its player is wanted at a table."""

from functools import partial

from aiohttp import web

from spit.lobby.appearance import Reader
from spit.server.calls.switchboard import SWITCHBOARD, Switchboard
from spit.server.http.guests import guest_of, stranger_of
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox
from spit.server.sockets.upgrade import WebSocket
from spit.table.calls import Calls

routes = web.RouteTableDef()


@routes.get("/ws/calls")
async def calls_socket(request: web.Request) -> web.StreamResponse:
    serve = partial(
        _serve, request.app[SWITCHBOARD], guest_of(request).player_id, stranger_of(request)
    )
    return await request.app[SITE].sockets.upgrade(request, WebSocket(), serve, is_light=True)


async def _serve(
    switchboard: Switchboard,
    player: str | None,
    reader: Reader,
    connection: Connection,
    inbox: Inbox,
) -> None:
    connection.language = reader.language
    if player is None:
        connection.send(Calls(awaited=(), call=None))
        return
    switchboard.add(player, connection, reader)
    try:
        await inbox.deliver_to(partial(switchboard.hear, player, connection))
    finally:
        switchboard.remove(player, connection)
