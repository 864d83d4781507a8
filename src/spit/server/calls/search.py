"""A search that goes on while its player is on other pages."""

from collections.abc import Callable

from spit.clock import Clock
from spit.server.play.matchmaker import Matchmaker, Waiting
from spit.server.sockets.connection import Connection
from spit.store.players import Player
from spit.store.searches import Search
from spit.table.lag import FIRST_PINGS_MS
from spit.table.messages import Code, Message, Next, Reason

BEAT_EVERY_MS = 2500
"""A seeker's socket is pinged more often, to time it and so that nobody is matched with a ghost."""


class BackgroundSearch:
    """Stands in the matchmaker's queue for a search's own socket, and passes on only its end."""

    def __init__(self, socket: Connection, clock: Clock, on_end: Callable[[], None]) -> None:
        self.socket = socket
        self.waiting: Waiting | None = None
        self._clock, self._on_end = clock, on_end
        self._has_ended = False

    @property
    def closing(self) -> bool:
        return self._has_ended or self.socket.closing

    def carries(self, search: Search) -> bool:
        return not self.closing and self.waiting is not None and self.waiting.search.id == search.id

    def start(self, matchmaker: Matchmaker, player: Player, search: Search) -> bool:
        """Joins the queue, unless the search's own socket is in it."""
        self.waiting = matchmaker.seek_in_background(player, search, self)
        if self.waiting:
            for delay in FIRST_PINGS_MS:
                self._clock.call_at(self._clock.now() + delay, self.socket.ping)
            self._beat_later()
        return self.waiting is not None

    def stop(self, matchmaker: Matchmaker) -> None:
        self._has_ended = True
        if self.waiting:
            matchmaker.leave(self.waiting)
        self.waiting = None

    def send(self, message: Message) -> None:
        if isinstance(message, Next):
            self.close()

    def close(self, why: Code | None = None, reason: Reason | None = None) -> None:
        self._has_ended = True
        self._on_end()

    def _beat_later(self) -> None:
        self._clock.call_at(self._clock.now() + BEAT_EVERY_MS, self._beat)

    def _beat(self) -> None:
        if not self.closing:
            self.socket.beat(self._clock.now())
            self._beat_later()
