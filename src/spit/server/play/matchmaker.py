"""The queue for a quick match on this node. Once a second it pairs those who suit each other."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from aiohttp import web

from spit.clock import Timer, seconds
from spit.errors import RequestError
from spit.lobby import seeking
from spit.lobby.matching import Seeker, pairs
from spit.server.play.matches import Entrant, Unavailable, open_match
from spit.server.site import Site
from spit.server.sockets.connection import Connection
from spit.store import searches
from spit.store.errors import StoreError
from spit.store.searches import Search
from spit.table.messages import Code, Next, Seeking

PAIR_EVERY_MS = 1000
REVIEW_EVERY_MS = 2000
"""How often the queue is compared with the searches in the database."""


@dataclass(eq=False)
class Waiting:
    seeker: Seeker
    entrant: Entrant
    connection: Connection
    entered_at: float
    ends_at: float = inf

    def settle(self, search: Search | None, now: int) -> bool:
        """Tells the seeker if their stored search is over, and says whether it is."""
        if search is None or search.id != self.entrant.search:
            self.connection.close(Code.REPLACED)
        elif search.game:
            self.connection.send(Next(search.game, key=None))
        elif not seeking.is_on(search, now):
            self.connection.close(Code.SEARCH_ENDED, "stopped" if search.stopped else "timed_out")
        else:
            return False
        return True


class Matchmaker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._waiting: dict[str, Waiting] = {}
        """By player."""
        self._timer: Timer | None = None
        self._reviewed_at = -inf

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def others(self) -> int:
        """How many are waiting, as told to one of them."""
        return max(len(self) - 1, 0)

    async def count(self) -> int:
        """How many are waiting, as told to someone who is not."""
        return len(self)

    def enter(self, waiting: Waiting) -> None:
        """Puts a seeker in the queue, in place of their search in any other tab."""
        if earlier := self._waiting.get(waiting.seeker.who):
            earlier.connection.close(Code.REPLACED)
        self._waiting[waiting.seeker.who] = waiting
        self.report_to(waiting)
        self._pair_soon()

    def leave(self, waiting: Waiting) -> None:
        """Takes a seeker out of the queue, if they are still in it."""
        if self._waiting.get(waiting.seeker.who) is waiting:
            del self._waiting[waiting.seeker.who]

    def report_to(self, waiting: Waiting) -> None:
        now = self._site.clock.now()
        ends_ms = None if waiting.ends_at == inf else max(round(waiting.ends_at - now), 0)
        wait_ms = max(round(waiting.seeker.since - now), 0)
        waiting.connection.send(Seeking(self.others, ends_ms, wait_ms))

    def _pair_soon(self) -> None:
        clock = self._site.clock

        def tick() -> None:
            self._timer = None
            if clock.now() - self._reviewed_at >= REVIEW_EVERY_MS:
                self._reviewed_at = clock.now()
                self._site.tasks.start(self._review())
            self._pair()
            self._pair_soon()

        if self._waiting and not self._timer:
            self._timer = clock.call_at(clock.now() + PAIR_EVERY_MS, tick)

    async def _review(self) -> None:
        """Keeps the stored searches alive, and ends those that have ended elsewhere."""
        named = {who: each for who, each in self._waiting.items() if each.entrant.search}
        with suppress(StoreError):
            now = seconds(self._site.clock)
            stored = (
                await self._site.database.write(searches.note_seen, list(named), now)
                if named
                else {}
            )
            for who, waiting in named.items():
                if self._waiting.get(who) is waiting and waiting.settle(stored.get(who), now):
                    self.leave(waiting)

    def _pair(self) -> None:
        for first, second in self._pairs(()):
            self._seat_both(first, second)

    def _pairs(self, elsewhere: Iterable[Seeker]) -> Iterator[tuple[Seeker, Seeker]]:
        """The pairs that suit now. `elsewhere` has other nodes' seekers."""
        here = [each.seeker for each in self._waiting.values() if not each.connection.closing]
        yield from pairs([*here, *elsewhere], self._site.clock.now())

    def _seat_both(self, *seekers: Seeker) -> None:
        first, second = (self._waiting.pop(seeker.who) for seeker in seekers)

        async def seat() -> None:
            self._send_on(second, await self._seat(first, second.entrant))

        self._site.tasks.start(seat())

    async def _seat(self, waiting: Waiting, other: Entrant) -> Next | str | None:
        """Opens a table, sends the seeker who waits here to it, and gives the other's answer.

        An answer is a ticket, or the player who is unavailable, or `None` if there is no room.
        """
        answers: list[Next | str | None] = [None, None]
        try:
            answers = [*await open_match(self._site, [waiting.entrant, other])]
        except Unavailable as unavailable:
            answers = [unavailable.player] * 2
        except (RequestError, StoreError):
            pass
        self._send_on(waiting, answers[0])
        return answers[1]

    def _send_on(self, waiting: Waiting, answer: Next | str | None) -> None:
        who, connection = waiting.seeker.who, waiting.connection
        if isinstance(answer, Next):
            connection.send(answer)
        elif answer is None:
            connection.close(Code.SERVER_FULL)
        elif answer == who or who in self._waiting:
            connection.close()  # on connecting again, the client learns where it stands
        elif not connection.closing:
            self.enter(waiting)


MATCHMAKER = web.AppKey("queue", Matchmaker)
