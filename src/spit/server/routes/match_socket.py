"""The socket at which one waits for a stranger, and how many are waiting there."""

from functools import partial

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection as Transaction

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import moves, no_shows, seeking
from spit.lobby.matching import Seeker
from spit.server import limits
from spit.server.http.answers import answer
from spit.server.http.guests import charge, guest_of, remember
from spit.server.play.matches import Entrant
from spit.server.play.matchmaker import MATCHMAKER, Waiting
from spit.server.play.new_games import require_share
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox, Incoming
from spit.server.sockets.upgrade import Handshake
from spit.store.errors import StoreError
from spit.store.players import Player
from spit.store.searches import Search
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Error, Join, Next, Pong

routes = web.RouteTableDef()


class QueueLength(Struct):
    waiting: int


@routes.get("/api/waiting")
async def waiting_now(request: web.Request) -> web.Response:
    return answer(request, QueueLength(await request.app[MATCHMAKER].count()))


@routes.get("/ws/match")
async def match_socket(request: web.Request) -> web.StreamResponse:
    name = request.query.get("search")
    if name is not None and not (name.isascii() and name.isalnum() and len(name) <= 64):
        raise RequestError("malformed", "a search's name has up to 64 letters and digits")
    handshake = Handshake()
    remember(request, handshake)
    return await request.app[SITE].sockets.upgrade(request, handshake, partial(_seek, request))


async def _seek(request: web.Request, connection: Connection, inbox: Inbox) -> None:
    """Keeps the guest in the matchmaker's queue until the socket closes."""
    matchmaker, round_trip = request.app[MATCHMAKER], RoundTrip()
    if "search" in request.query:
        # A named search starts with its first message, which an abandoned socket never sends.
        await inbox.deliver_to(lambda message: None if isinstance(message, Pong) else inbox.stop())
    waiting = None if connection.closing else await _enter(request, connection)

    def hear(message: Incoming) -> None:
        if isinstance(message, Join):
            connection.send(Error(Code.ALREADY_JOINED))
        elif waiting and isinstance(message, Pong):
            round_trip.pong(message.round_trip_ms)
            waiting.seeker.round_trip_ms = round_trip.mean
        elif waiting:
            matchmaker.report_to(waiting)

    try:
        await inbox.deliver_to(hear)
    finally:
        if waiting:
            matchmaker.leave(waiting)


async def _enter(request: web.Request, connection: Connection) -> Waiting | None:
    """Puts the guest in the queue, or else tells them why not, or where their game is."""
    site, name, whole = request.app[SITE], request.query.get("search"), "whole" in request.query
    now = seconds(site.clock)

    def store(db: Transaction, cookie_hash: str) -> tuple[Player, Search | None]:
        player = moves.introduce(db, cookie_hash, guest_of(request).nickname, now)
        if name:
            return player, seeking.begin(db, player, Search(player.id, name, whole, now, now))
        moves.leave_current_place(db, player, now)
        return player, None

    try:
        guest = guest_of(request)
        charge(site, guest, limits.NEW_GAMES)
        charge(site, guest, limits.NEW_GUESTS)
        require_share(site, guest.address)
        player, search = await site.database.write(store, guest.cookie_hash)
    except moves.Busy as busy:
        connection.send(Next(busy.game, key=None))
        return None
    except (RequestError, StoreError) as error:
        connection.close(Code(error.code) if isinstance(error, RequestError) else None)
        return None
    entered_at = site.clock.now()
    began_at = entered_at - 1000 * (now - search.started_at if search else 0)
    seeker = Seeker(player.id, player.rating, began_at + 1000 * no_shows.wait_s(player, now))
    waiting = Waiting(seeker, Entrant(player.id, name, whole), connection, entered_at)
    if search:
        waiting.ends_at = began_at + 1000 * seeking.LASTS_S
    if connection.closing or (search and waiting.settle(search, now)):
        return None
    request.app[MATCHMAKER].enter(waiting)
    return waiting
