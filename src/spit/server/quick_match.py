"""The socket at which one waits for a stranger."""

from aiohttp import web

from spit.lobby.matching import Seeker
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.guests import admit, guest_of, remember
from spit.server.queue import QUEUE, Waiting
from spit.server.refusals import TurnedAway
from spit.server.site import SITE
from spit.server.sockets import connected, new_socket
from spit.store.players import FIRST_RATING
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Error, Join, Next, Seeking

routes = web.RouteTableDef()


@routes.get("/ws/match")
async def match_socket(request: web.Request) -> web.StreamResponse:
    site, queue, guest, socket = (
        request.app[SITE],
        request.app[QUEUE],
        guest_of(request),
        new_socket(),
    )
    remember(request, socket)
    async with connected(request, socket) as (connection, arrivals):
        try:
            admit(request, to_play_people=True)
        except TurnedAway as refusal:
            connection.close(Code(refusal.code))
            return socket
        player, round_trip = guest.player, RoundTrip()
        rating = player.rating if player else FIRST_RATING["rating"]
        seeker = Seeker(player.id if player else guest.device, rating, site.clock.now())
        # A match that the player is in already has to be finished first.
        if playing := next((id for id, kind in guest.unfinished if kind == "match"), None):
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
    return socket
