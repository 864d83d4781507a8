"""The socket at which one waits for a stranger."""

from functools import partial

from aiohttp import web

from spit.lobby.matching import Seeker
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.errors import RequestError
from spit.server.http.guests import admit, remember
from spit.server.play.matchmaker import MATCHMAKER, Waiting
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Inbox, Incoming
from spit.server.sockets.upgrade import Handshake
from spit.store.players import FIRST_RATING
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Error, Join, Next, Pong, Seeking

routes = web.RouteTableDef()


@routes.get("/ws/match")
async def match_socket(request: web.Request) -> web.StreamResponse:
    handshake = Handshake()
    remember(request, handshake)
    return await request.app[SITE].sockets.upgrade(request, handshake, partial(_seek, request))


async def _seek(request: web.Request, connection: Connection, inbox: Inbox) -> None:
    """Keeps the guest in the matchmaker's queue until the socket closes."""
    site, matchmaker = request.app[SITE], request.app[MATCHMAKER]
    try:
        guest = admit(request, to_play_people=True)
    except RequestError as refusal:
        connection.close(Code(refusal.code))
        return
    player, round_trip = guest.player, RoundTrip()
    rating = player.rating if player else FIRST_RATING["rating"]
    seeker = Seeker(player.id if player else guest.device, rating, site.clock.now())
    # A match that the player is in already has to be finished first.
    if playing := next((game.id for game in guest.unfinished if game.traits.rated), None):
        connection.send(Next(playing, None))
    else:
        rounds = None if "whole" in request.query else SHORT_MATCH_ROUNDS
        matchmaker.enter(seeker, Waiting(guest.device, rounds, connection))

    def hear(message: Incoming) -> None:
        if isinstance(message, Pong):
            round_trip.pong(message.round_trip_ms)
            seeker.round_trip_ms = round_trip.mean
        elif isinstance(message, Join):
            connection.send(Error(Code.ALREADY_JOINED))
        else:
            connection.send(Seeking(matchmaker.others))

    try:
        await inbox.deliver_to(hear)
    finally:
        matchmaker.leave(seeker)
