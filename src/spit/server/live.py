"""A table joined to the real clock and to its sockets."""

from math import inf

from spit.server.clock import Clock, Timer
from spit.server.connection import Connection, frame_of
from spit.table.messages import Code, SeatMessage
from spit.table.room import Room


class LiveTable:
    def __init__(self, id: str, owner: str, key: str, room: Room, clock: Clock) -> None:
        self.id = id
        self.owner = owner
        self.key = key
        self.table = room.table
        self.last_used = clock.now()
        self._room = room
        self._clock = clock
        self._connections: dict[int, Connection] = {}
        self._timer: Timer | None = None
        self._wakes_at = inf

    @property
    def is_attended(self) -> bool:
        return bool(self._connections)

    def attach(self, seat: int, connection: Connection) -> None:
        if earlier := self._connections.get(seat):
            self.detach(seat, earlier)
            earlier.close(Code.REPLACED)
        self._pump()
        self._connections[seat] = connection
        self.last_used = self._clock.now()
        self.table.join(seat, self.last_used)
        self._pump()

    def detach(self, seat: int, connection: Connection) -> None:
        if self._connections.get(seat) is connection:
            del self._connections[seat]
            self.last_used = self._clock.now()
            self.table.leave(seat, self.last_used)
            self._pump()

    def receive(self, seat: int, message: SeatMessage) -> None:
        now = self._clock.now()
        before = self.table.game.position
        self._room.receive(seat, message, now)
        self._pump()
        if self.table.game.position is not before or self.table.phase == "countdown":
            self.last_used = now

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        connections, self._connections = self._connections, {}
        for connection in connections.values():
            connection.close(Code.NO_SUCH_GAME)

    def _wake(self) -> None:
        self._timer, self._wakes_at = None, inf
        self._pump()

    def _pump(self) -> None:
        for addressee, message in self._room.advance(self._clock.now()):
            frame = frame_of(message)
            for seat, connection in self._connections.items():
                if addressee is None or addressee == seat:
                    connection.write(frame)
        # A timer that turns out to be early costs less than replacing it after every move.
        wakes_at = self._room.next_wakeup
        if wakes_at < self._wakes_at:
            if self._timer:
                self._timer.cancel()
            self._timer, self._wakes_at = self._clock.call_at(wakes_at, self._wake), wakes_at
