"""The socket at which one waits for a stranger."""

from functools import partial

from aiohttp import web

from spit.lobby.matching import Seeker
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.errors import TurnedAway
from spit.server.http.guests import admit, remember
from spit.server.play.matchmaker import QUEUE, Waiting
from spit.server.site import SITE
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Arrivals
from spit.server.sockets.upgrade import new_socket, open_socket
from spit.store.players import FIRST_RATING
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Error, Join, Next, Seeking

routes = web.RouteTableDef()


@routes.get("/ws/match")
async def match_socket(request: web.Request) -> web.StreamResponse:
    socket = new_socket()
    remember(request, socket)
    return await open_socket(request, socket, partial(_seek, request))


async def _seek(request: web.Request, connection: Connection, arrivals: Arrivals) -> None:
    site, queue = request.app[SITE], request.app[QUEUE]
    try:
        guest = admit(request, to_play_people=True)
    except TurnedAway as refusal:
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
        queue.enter(seeker, Waiting(guest.device, rounds, connection))
    try:
        async for message in arrivals:
            if isinstance(message, float):
                round_trip.pong(message)
                seeker.round_trip_ms = round_trip.mean
            elif isinstance(message, Join):
                connection.send(Error(Code.ALREADY_JOINED))
            else:
                connection.send(Seeking(queue.others))
    finally:
        queue.leave(seeker)
