"""The socket at which one waits for a stranger."""

from dataclasses import dataclass

from aiohttp import web

from spit.lobby.matching import Seeker, pairs
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.clock import Timer
from spit.server.connection import Connection
from spit.server.guests import admit, guest_of, remember
from spit.server.openings import open_kept
from spit.server.refusals import TurnedAway
from spit.server.site import SITE, Site
from spit.server.sockets import connected, new_socket
from spit.store.players import FIRST_RATING
from spit.store.trouble import StoreError
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Error, Join, Next, Seeking, Setup

PAIR_EVERY_MS = 1000

routes = web.RouteTableDef()


@dataclass
class Waiting:
    device: str
    rounds: int | None
    connection: Connection


class Queue:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._waiting: dict[Seeker, Waiting] = {}
        self._timer: Timer | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def enter(self, seeker: Seeker, waiting: Waiting) -> None:
        for earlier in [each for each in self._waiting if each.who == seeker.who]:
            self._waiting.pop(earlier).connection.close(Code.REPLACED)
        self._waiting[seeker] = waiting
        waiting.connection.send(Seeking(len(self) - 1))
        self._pair_soon()

    def leave(self, seeker: Seeker) -> None:
        self._waiting.pop(seeker, None)

    def _pair_soon(self) -> None:
        clock = self._site.clock
        if self._waiting and not self._timer:
            self._timer = clock.call_at(clock.now() + PAIR_EVERY_MS, self._pair)

    def _pair(self) -> None:
        self._timer = None
        for rounds in (SHORT_MATCH_ROUNDS, None):
            pool = [
                s
                for s, w in self._waiting.items()
                if w.rounds == rounds and not w.connection.closing
            ]
            for pair in pairs(pool, self._site.clock.now()):
                self._site.errands.start(self._seat([self._waiting.pop(seeker) for seeker in pair]))
        self._pair_soon()

    async def _seat(self, pair: list[Waiting]) -> None:
        setup = Setup("match", rounds=pair[0].rounds)
        try:
            live, keys = await open_kept(self._site, setup, [waiting.device for waiting in pair])
        except (TurnedAway, StoreError):
            for waiting in pair:
                waiting.connection.close(Code.SERVER_FULL)
            return
        for waiting, key in zip(pair, keys, strict=True):
            waiting.connection.send(Next(live.id, key))


QUEUE = web.AppKey("queue", Queue)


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
                    connection.send(Seeking(max(len(queue) - 1, 0)))
        finally:
            queue.leave(seeker)
    return socket
