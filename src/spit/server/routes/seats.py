"""Getting a seat at a table, and giving it up. See docs/programmers/protocol.md."""

from functools import partial
from typing import Literal

from aiohttp import web
from msgspec import Struct

from spit.errors import RequestError
from spit.server import limits
from spit.server.calls.census import CENSUS
from spit.server.http.answers import Done, Ticket, answer
from spit.server.http.days import local_time
from spit.server.http.forms import read_json
from spit.server.http.guests import Guest, guest_of, limited, remember
from spit.server.play import friends, invitations, leaving, new_games
from spit.server.play.matchmaker import MATCHMAKER, Matchmaker
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox, Incoming
from spit.server.sockets.upgrade import WebSocket
from spit.table.kinds import KINDS
from spit.table.messages import Code, Join, Pong, Token, refuse

routes = web.RouteTableDef()


class PendingCommand(Struct):
    """A page repeats such a command until it is answered."""

    what: Literal["stop", "resign", "leave", "told", "decline"]
    id: Token
    """The search to stop, or the game. A late copy of the command can thus touch no other."""
    key: Token | None = None


@routes.post("/api/games")
@limited(limits.NEW_GAMES)
async def new_game(request: web.Request) -> web.Response:
    wanted = await read_json(request, new_games.NewGame)
    ticket = await new_games.start(
        request.app[SITE], guest_of(request), wanted, local_time(request)
    )
    response = _with_ticket(request, ticket)
    return response if KINDS[wanted.kind].scripted else remember(request, response)


@routes.post("/api/join")
@limited(limits.NEW_GAMES)
@limited(limits.NEW_GUESTS)
async def accept_invitation(request: web.Request) -> web.Response:
    """It is a POST, so that a chat app's preview of the link takes no seat."""
    acceptance = await read_json(request, invitations.Acceptance)
    ticket = await invitations.accept(request.app[SITE], guest_of(request), acceptance)
    return remember(request, _with_ticket(request, ticket))


@routes.post("/api/friends/call")
@limited(limits.NEW_GAMES)
async def call_friend(request: web.Request) -> web.Response:
    wanted = await read_json(request, friends.CallWanted)
    return _with_ticket(request, await friends.call(request.app[SITE], guest_of(request), wanted))


def _with_ticket(request: web.Request, ticket: Ticket) -> web.Response:
    return answer(request, ticket, 201 if ticket.key else 200)


@routes.get("/api/waiting")
async def turnout(request: web.Request) -> web.Response:
    return answer(request, await request.app[CENSUS].turnout_for(guest_of(request).player_id))


@routes.get("/ws/match")
async def match_socket(request: web.Request) -> web.StreamResponse:
    name, whole = request.query.get("search"), "whole" in request.query
    if name is not None and not (name.isascii() and name.isalnum() and len(name) <= 64):
        raise RequestError("malformed", "a search's name has up to 64 letters and digits")
    serve = partial(_seek, request.app[MATCHMAKER], guest_of(request), name, whole)
    return await request.app[SITE].sockets.upgrade(request, remember(request, WebSocket()), serve)


async def _seek(
    matchmaker: Matchmaker,
    guest: Guest,
    name: str | None,
    whole: bool,
    connection: Connection,
    inbox: Inbox,
) -> None:
    """Keeps the guest in the queue until the socket closes."""
    if name:  # it starts with its first message, which an abandoned socket never sends
        await inbox.deliver_to(lambda message: None if isinstance(message, Pong) else inbox.stop())
    waiting = None if connection.closing else await matchmaker.seek(guest, name, whole, connection)

    def hear(message: Incoming) -> None:
        if isinstance(message, Join):
            connection.send(refuse(message, Code.ALREADY_JOINED))
        elif waiting and isinstance(message, Pong):
            waiting.hear_pong(message)
        elif waiting:
            matchmaker.report_to(waiting)

    try:
        await inbox.deliver_to(hear)
    finally:
        if waiting:
            matchmaker.leave(waiting)


@routes.post("/api/wishes")
async def pending_command(request: web.Request) -> web.Response:
    command = await read_json(request, PendingCommand)
    site, guest = request.app[SITE], guest_of(request)
    if command.what == "stop":
        await leaving.stop_search(site, guest, command.id)
    elif command.what == "resign":
        await leaving.resign(site, guest, command.id, command.key)
    elif command.what == "leave":
        await leaving.leave(site, guest, command.id, command.key)
    elif command.what == "decline":
        await friends.turn_down(site, guest, command.id)
    else:
        await site.database.write(leaving.mark_told, guest, command.id, command.key)
    return answer(request, Done())
