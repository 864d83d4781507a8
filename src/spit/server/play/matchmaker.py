"""The queue for a quick match on this node. Once a second it pairs those who suit each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from aiohttp import web

from spit.clock import Timer
from spit.lobby.matching import Seeker, pairs
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.errors import RequestError
from spit.server.play.new_tables import open_kept
from spit.server.site import Site
from spit.server.sockets.connection import Connection
from spit.store.errors import StoreError
from spit.table.messages import Code, Next, Seeking, Setup

PAIR_EVERY_MS = 1000


@dataclass
class Waiting:
    """How to seat a seeker and tell them. `rounds` is `None` if they want a whole game."""

    device: str
    rounds: int | None
    connection: Connection

    def send_on(self, match: Next | None) -> None:
        """Sends the seeker their ticket, or turns them away if no table could be opened."""
        if match:
            self.connection.send(match)
        else:
            self.connection.close(Code.SERVER_FULL)


class Matchmaker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._waiting: dict[Seeker, Waiting] = {}
        self._timer: Timer | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def others(self) -> int:
        """How many are waiting, as told to one of them."""
        return max(len(self) - 1, 0)

    def enter(self, seeker: Seeker, waiting: Waiting) -> None:
        """Puts a seeker in the queue, in place of their search in any other tab."""
        for earlier in [each for each in self._waiting if each.who == seeker.who]:
            self._waiting.pop(earlier).connection.close(Code.REPLACED)
        self._waiting[seeker] = waiting
        waiting.connection.send(Seeking(self.others))
        self._pair_soon()

    def leave(self, seeker: Seeker) -> None:
        """Takes a seeker out of the queue, if they are still in it."""
        self._waiting.pop(seeker, None)

    def _pair_soon(self) -> None:
        def pair() -> None:
            self._timer = None
            self._pair()
            self._pair_soon()

        clock = self._site.clock
        if self._waiting and not self._timer:
            self._timer = clock.call_at(clock.now() + PAIR_EVERY_MS, pair)

    def _pair(self) -> None:
        for pair in self._pairs({}):
            self._seat_both(pair)

    def _pairs(self, elsewhere: Mapping[Seeker, int | None]) -> Iterator[tuple[Seeker, Seeker]]:
        """The pairs that suit now. `elsewhere` has other nodes' seekers and their rounds."""
        here = {s: w.rounds for s, w in self._waiting.items() if not w.connection.closing}
        for rounds in (SHORT_MATCH_ROUNDS, None):
            pool = [seeker for seeker, wish in {**here, **elsewhere}.items() if wish == rounds]
            yield from pairs(pool, self._site.clock.now())

    def _seat_both(self, pair: tuple[Seeker, Seeker]) -> None:
        first, second = (self._waiting.pop(seeker) for seeker in pair)

        async def seat() -> None:
            second.send_on(await self._seat(first, second.device))

        self._site.tasks.start(seat())

    async def _seat(self, waiting: Waiting, other_device: str) -> Next | None:
        """Opens a table, sends the seeker who waits here to it, and gives the other's ticket."""
        setup = Setup("match", rounds=waiting.rounds)
        try:
            live, keys = await open_kept(self._site, setup, [waiting.device, other_device])
        except (RequestError, StoreError):
            waiting.send_on(None)
            return None
        waiting.send_on(Next(live.id, keys[0]))
        return Next(live.id, keys[1])


MATCHMAKER = web.AppKey("queue", Matchmaker)
