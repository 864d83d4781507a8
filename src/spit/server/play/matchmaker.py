"""The queue for a quick match on this node. Once a second it pairs those who suit each other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Protocol, TypeAlias

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection as Transaction

from spit.clock import Timer, seconds
from spit.errors import RequestError
from spit.lobby import endings, moves, seeking
from spit.lobby.matching import Seeker, pairs
from spit.lobby.secret import hashed, new_secret
from spit.server import limits
from spit.server.http.guests import Guest, charge
from spit.server.site import Site
from spit.server.sockets.connection import Connection
from spit.store import players, searches
from spit.store.errors import StoreError
from spit.store.players import Player
from spit.store.searches import Search
from spit.table.lag import RoundTrip
from spit.table.messages import Code, Message, Next, Pong, Reason, Seeking

PAIR_EVERY_MS = 1000
REVIEW_EVERY_MS = 2000
"""How often the queue is compared with the searches in the database."""


class Unavailable(Struct, tag=True):
    """One of a pair has stopped looking, or has sat down elsewhere."""

    player: str


class NoTable(Struct, tag=True):
    """The server is full, or cannot store the game."""


class Apart(Struct, tag=True):
    """One of a pair has just blocked the other. Both go on looking, and neither is told."""

    players: frozenset[str]


Seated: TypeAlias = Next | Unavailable | NoTable | Apart
"""What came of seating a pair, for one of the two."""


class Line(Protocol):
    """Where a seeker is told of their search: its socket, or what stands in for that."""

    @property
    def closing(self) -> bool: ...

    def send(self, message: Message) -> None: ...

    def close(self, why: Code | None = None, reason: Reason | None = None) -> None: ...


@dataclass(eq=False)
class Waiting:
    seeker: Seeker
    search: Search
    connection: Line
    entered_at: float
    ends_at: float
    in_background: bool = False
    """The player is on another page. Such an entry gives way to the search's own socket."""
    round_trip: RoundTrip = field(default_factory=RoundTrip)

    def hear_pong(self, pong: Pong) -> None:
        self.round_trip.pong(pong.round_trip_ms)
        self.seeker.round_trip_ms = self.round_trip.mean

    def settle(self, search: Search | None, now: int) -> bool:
        """Tells the seeker if their stored search is over, and says whether it is."""
        if search is None or search.id != self.search.id:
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
        site.on_change_of_player.append(self._review_for)

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def seekers(self) -> Iterable[str]:
        return self._waiting.keys()

    def others_than(self, seeker: Seeker) -> int:
        """How many others are waiting whom this seeker could meet."""
        return max(len(self) - 1 - len(self._waiting.keys() & seeker.apart), 0)

    async def count(self, asker: str | None) -> int:
        """How many are waiting, but for whoever asks."""
        return len(self) - (asker in self._waiting)

    async def seek(
        self, guest: Guest, name: str | None, whole: bool, connection: Connection
    ) -> Waiting | None:
        """Puts the guest in the queue, or else tells them why not, or where their game is."""
        site, now = self._site, seconds(self._site.clock)

        def store(db: Transaction) -> tuple[Player, Search, frozenset[str]]:
            player = moves.introduce(db, guest.cookie_hash, now)
            search = seeking.begin(db, player, name, whole, now)
            return player, search, seeking.apart_among(db, [player.id], now)[player.id]

        try:
            charge(site, guest, limits.NEW_GAMES)
            charge(site, guest, limits.NEW_GUESTS)
            site.require_share(guest.address)
            player, search, apart = await site.database.write(store)
        except moves.Busy as busy:
            connection.send(Next(busy.game, key=None))
            return None
        except (RequestError, StoreError) as error:
            connection.close(Code(error.code) if isinstance(error, RequestError) else None)
            return None
        waiting = self._new_waiting(player, search, connection, now)
        waiting.seeker.apart = apart
        if connection.closing or waiting.settle(search, now):
            return None
        self._enter(waiting)
        return waiting

    def seek_in_background(self, player: Player, search: Search, line: Line) -> Waiting | None:
        """Goes on with a stored search, unless its own socket is in the queue."""
        if (earlier := self._waiting.get(player.id)) and not earlier.connection.closing:
            return None
        waiting = self._new_waiting(player, search, line, seconds(self._site.clock))
        waiting.in_background = True
        self._enter(waiting)
        return waiting

    def _new_waiting(self, player: Player, search: Search, line: Line, now: int) -> Waiting:
        entered_at = self._site.clock.now()
        began_at = entered_at - 1000 * (now - search.started_at)
        since = began_at + 1000 * endings.wait_before_match_s(player, now)
        seeker = Seeker(player.id, player.rating, since)
        return Waiting(seeker, search, line, entered_at, began_at + 1000 * seeking.LASTS_S)

    def _enter(self, waiting: Waiting) -> None:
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
        if not waiting.in_background:  # another of their pages may take the search up
            self._site.tell_news({waiting.seeker.who})

    def report_to(self, waiting: Waiting) -> None:
        now = self._site.clock.now()
        ends_ms = max(round(waiting.ends_at - now), 0) if waiting.search.is_named else None
        wait_ms = max(round(waiting.seeker.since - now), 0)
        waiting.connection.send(Seeking(self.others_than(waiting.seeker), ends_ms, wait_ms))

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

    def _review_for(self, player: str) -> None:
        if player in self._waiting:
            self._site.tasks.start(self._review())

    async def _review(self) -> None:
        """Keeps the stored searches alive, ends those that have ended, and learns of blocks."""
        queue, now = self._waiting.copy(), seconds(self._site.clock)
        with suppress(StoreError):
            stored = await self._site.database.write(searches.note_seen, list(queue), now)
            apart = await self._site.database.read(seeking.apart_among, list(queue), now)
            barred = await self._site.database.read(players.barred_among, list(queue))
            for who, waiting in queue.items():
                waiting.seeker.apart = apart[who]
                if self._waiting.get(who) is not waiting:
                    continue
                if who in barred:
                    waiting.connection.close(Code.BARRED)
                if who in barred or waiting.settle(stored.get(who), now):
                    self.leave(waiting)

    def _pair(self) -> None:
        for first, second in self._pairs(()):
            self._seat_both(first, second)

    def _pairs(self, elsewhere: Iterable[Seeker]) -> Iterator[tuple[Seeker, Seeker]]:
        """The pairs that suit now. `elsewhere` has other nodes' seekers."""
        here = [each.seeker for each in self._standing() if not each.connection.closing]
        yield from pairs([*here, *elsewhere], self._site.clock.now())

    def _standing(self) -> Iterable[Waiting]:
        """Those whom it is for this node to pair."""
        return self._waiting.values()

    def _seat_both(self, *seekers: Seeker) -> None:
        first, second = (self._waiting.pop(seeker.who) for seeker in seekers)

        async def seat() -> None:
            self._send_on(second, await self._seat(first, second.search))

        self._site.tasks.start(seat())

    async def _seat(self, waiting: Waiting, other: Search) -> Seated:
        """Opens a table, sends on the seeker who waits here, and gives what the other gets."""
        site, pair = self._site, (waiting.search, other)
        keys = [new_secret() for _ in pair]
        results: Sequence[Seated]
        try:
            site.tables.capacity.require_room()
            dealt = site.tables.deal(seeking.setup_for(pair))
            await site.database.write(seeking.seat_pair, dealt, pair, [*map(hashed, keys)])
            results = [Next(dealt.id, key) for key in keys]
        except seeking.AreApart:
            results = [Apart(frozenset(each.player for each in pair))] * 2
        except moves.CannotSit as error:
            results = [Unavailable(error.player)] * 2
        except (RequestError, StoreError):
            results = [NoTable()] * 2
        self._send_on(waiting, results[0])
        return results[1]

    def _send_on(self, waiting: Waiting, result: Seated) -> None:
        who, connection = waiting.seeker.who, waiting.connection
        is_replaced = who in self._waiting and not self._waiting[who].in_background
        if isinstance(result, Apart):
            waiting.seeker.apart |= result.players - {who}
        if isinstance(result, Next):
            connection.send(result)
        elif isinstance(result, NoTable):
            connection.close(Code.SERVER_FULL)
        elif result == Unavailable(who) or is_replaced:
            connection.close()  # on connecting again, the client learns where it stands
        elif not connection.closing:
            self._enter(waiting)


MATCHMAKER = web.AppKey("queue", Matchmaker)
