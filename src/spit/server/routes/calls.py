"""The socket at which a page hears that its player is wanted at a table."""

from functools import partial

from aiohttp import web

from spit.server.calls.switchboard import SWITCHBOARD, Switchboard
from spit.server.http.guests import Guest, guest_of
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox
from spit.server.sockets.upgrade import WebSocket
from spit.table.calls import Calls

routes = web.RouteTableDef()


@routes.get("/ws/calls")
async def calls_socket(request: web.Request) -> web.StreamResponse:
    serve = partial(_serve, request.app[SWITCHBOARD], guest_of(request))
    return await request.app[SITE].sockets.upgrade(request, WebSocket(), serve, is_light=True)


async def _serve(
    switchboard: Switchboard, guest: Guest, connection: Connection, inbox: Inbox
) -> None:
    connection.language = guest.language
    if (player := guest.player_id) is None:
        connection.send(Calls(awaited=(), call=None))
        return
    switchboard.add(player, connection)
    try:
        await inbox.deliver_to(partial(switchboard.hear, player, connection))
    finally:
        switchboard.remove(player, connection)
