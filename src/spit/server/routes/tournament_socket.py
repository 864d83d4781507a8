"""The socket at which one follows a tournament, and is sent to each game."""

from functools import partial

from aiohttp import web

from spit.errors import RequestError
from spit.lobby.appearance import Reader
from spit.server import limits
from spit.server.http.guests import reader_of
from spit.server.live.capacity import ServerFull
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox, Incoming
from spit.server.sockets.upgrade import WebSocket
from spit.server.tournaments.director import Director
from spit.server.tournaments.directors import DIRECTORS
from spit.server.tournaments.followers import Follower
from spit.table.messages import Code, Pong

routes = web.RouteTableDef()


@routes.get("/ws/tournament")
async def tournament_socket(request: web.Request) -> web.StreamResponse:
    id, reader = request.query.get("id", ""), await reader_of(request)
    found: Director | Code = Code.NO_SUCH_GAME
    try:
        if id.isascii() and id.isprintable():
            found = await request.app[DIRECTORS].find(id) or found
    except ServerFull:
        found = Code.SERVER_FULL
    if isinstance(found, Director) and len(found.followers.all) >= limits.SOCKETS_PER_TOURNAMENT:
        limits.ran_out("A tournament has reached the limit on open sockets.")
        raise RequestError("too_many_sockets")
    options = ("brief" in request.query, "watch" in request.query)
    serve = partial(_serve, found, reader, *options)
    return await request.app[SITE].sockets.upgrade(request, WebSocket(), serve)


async def _serve(
    director: Director | Code,
    reader: Reader,
    is_brief: bool,
    only_watches: bool,
    connection: Connection,
    inbox: Inbox,
) -> None:
    if isinstance(director, Code):
        connection.close(director)
        return
    follower = Follower(connection, reader, is_brief, only_watches)

    def hear(message: Incoming) -> None:
        # The first word waits for the turn that knows of this socket.
        if not isinstance(message, Pong) and follower.standings:
            director.followers.bring_up_to_date(follower, was_asked=True)

    director.add(follower)
    try:
        await inbox.deliver_to(hear)
    finally:
        director.remove(follower)
