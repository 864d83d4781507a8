"""One player's sockets for calls, and what they have been told."""

from collections.abc import Container
from math import ceil

from msgspec import structs

from spit.clock import Timer
from spit.server.calls.search import BackgroundSearch
from spit.server.sockets.connection import Connection
from spit.table.calls import Awaited, Call, Calls

SAME_DEADLINE_MS = 250
"""One deadline, read twice from another node, can seem to differ by this much."""


class Listener:
    __slots__ = (
        "_awaited",
        "_call",
        "_friends_told",
        "_untold",
        "call_ends",
        "friends",
        "friends_mark",
        "player",
        "present_in",
        "reads",
        "search",
        "sockets",
        "timer",
    )

    def __init__(self, player: str) -> None:
        self.player = player
        self.sockets: tuple[Connection, ...] = ()
        self.search: BackgroundSearch | None = None
        self.present_in: tuple[str, ...] = ()
        """The tournaments that count on this player."""
        self.reads = 0
        """How often the player has been looked up, by which a late answer is known to be stale."""
        self.timer: Timer | None = None
        self.call_ends = 0.0
        self.friends: frozenset[str] = frozenset()
        """Those whose coming and going the player may be told of."""
        self.friends_mark = 0
        self._friends_told: tuple[tuple[str, ...], int] = (), 0
        self._awaited: tuple[Awaited, ...] = ()
        self._call: Call | None = None
        self._untold: tuple[Connection, ...] = ()
        """The sockets that wait for their first message."""

    def add(self, socket: Connection) -> None:
        self.sockets += (socket,)
        self._untold += (socket,)

    def remove(self, socket: Connection) -> None:
        self.sockets = tuple(each for each in self.sockets if each is not socket)
        self._untold = tuple(each for each in self._untold if each is not socket)

    def call(self, now: float) -> Call | None:
        """The call that was last told, with the time that it has left."""
        if self._call is None or self.call_ends <= now:
            return None
        return structs.replace(self._call, left_ms=ceil(self.call_ends - now))

    def tell(
        self, awaited: tuple[Awaited, ...], call: Call | None, here: Container[str], now: float
    ) -> None:
        """Tells the new sockets, and the others too if it is news."""
        ends = now + call.left_ms if call else 0
        timeless = call and structs.replace(call, left_ms=0)
        friends = tuple(sorted(each for each in self.friends if each in here)), self.friends_mark
        is_news = (awaited, timeless, friends) != (self._awaited, self._call, self._friends_told)
        is_news |= abs(ends - self.call_ends) > SAME_DEADLINE_MS
        self._awaited, self._call, self.call_ends = awaited, timeless, ends
        self._friends_told = friends
        for socket in self.sockets if is_news else self._untold:
            socket.send(Calls(awaited, call and call.worded(socket.language), *friends))
        self._untold = ()

    def tell_who_is_here(self, here: Container[str], now: float) -> None:
        """A socket that has had no message yet is told with its first."""
        if not self._untold:
            self.tell(self._awaited, self.call(now), here, now)

    def repeat_to(self, socket: Connection, now: float) -> None:
        if socket not in self._untold:
            ringing = self.call(now)
            call = ringing.worded(socket.language) if ringing else None
            socket.send(Calls(self._awaited, call, *self._friends_told))
