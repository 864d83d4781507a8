"""A table joined to the real clock and to its sockets."""

import secrets
from collections.abc import Callable

from spit.clock import Clock
from spit.server.http import cookies
from spit.server.live.alarm import Alarm
from spit.server.live.audience import Company
from spit.server.sockets.connection import Connection, frame_of
from spit.server.sockets.inbox import Arrival
from spit.store.games import StoredGame
from spit.store.players import Player
from spit.table.messages import Code, Join, React, Rematch, SeatMessage, Seen, ServerMessage
from spit.table.room import Room
from spit.table.table import WATCHERS, Outgoing


class LiveTable:
    def __init__(
        self, stored: StoredGame, room: Room, clock: Clock, on_change: Callable[["LiveTable"], None]
    ) -> None:
        self.id = stored.id
        self.stored = stored
        self.room = room
        self.table = room.table
        self.is_kept = stored.setup.traits.kept
        self.last_used = clock.now()
        self.company = Company(stored, room.table.lag)
        self._clock = clock
        self._on_change = on_change
        self._withheld: list[Outgoing] = []
        self._alarm = Alarm(clock, self.pump)

    @property
    def awaits_storing(self) -> bool:
        """A result is shown only once it is stored."""
        return self.is_kept and self.table.phase == "over" and self.stored.ended_at is None

    def seat_for(self, player: Player | None, key: str | None) -> int | None:
        for seat, occupant in self.stored.occupants.items():
            if key and secrets.compare_digest(cookies.hashed(key), occupant.key_hash):
                return seat
        return self.stored.seat_of(player)

    def attach(self, seat: int, connection: Connection) -> None:
        # Between people, a second tab takes over without costing a drop.
        self.unseat(seat, leaves=not self.table.setup.traits.between_people)
        self.company.seated[seat] = connection
        self.last_used = self._clock.now()
        self.table.join(seat, self.last_used)
        self.pump()
        self.company.introduce()

    def unseat(self, seat: int, *, leaves: bool = True) -> None:
        self.pump()
        if earlier := self.company.seated.get(seat):
            earlier.close(Code.REPLACED)
            self.detach(seat, earlier, leaves=leaves)

    def detach(self, seat: int, connection: Connection, *, leaves: bool = True) -> None:
        if self.company.seated.get(seat) is connection:
            self.company.stand_up(seat)
            self.last_used = self._clock.now()
            if leaves:
                self.table.leave(seat, self.last_used)
                self.pump()

    def greet_watcher(self, connection: Connection) -> None:
        if not self.awaits_storing:
            for message in self.table.greeting(None, self._clock.now()):
                connection.send(message)

    def take(self, seat: int, arrival: Arrival) -> bool:
        """False for a message that is not the table's to answer."""
        if isinstance(arrival, float):
            self.company.timed(seat, arrival)
        elif isinstance(arrival, Seen):
            self.table.lag.heard(seat, arrival.seq, self._clock.now())
        elif isinstance(arrival, (Join, React, Rematch)):
            return False
        else:
            self.receive(seat, arrival)
        return True

    def receive(self, seat: int, message: SeatMessage) -> None:
        self.room.receive(seat, message, self._clock.now())
        self.pump()

    def pump(self) -> None:
        now = self._clock.now()
        outgoing = self.room.advance(now)
        if outgoing or self._withheld:
            self._deliver(outgoing, now)
        self._alarm.ring_by(self.room.next_wakeup)

    def close(self, why: Code | None) -> None:
        self._alarm.stop()
        self.company.dismiss(why)

    def _deliver(self, outgoing: list[Outgoing], now: float) -> None:
        for addressee, _ in outgoing:
            if addressee is None or addressee == WATCHERS:
                self.last_used = now
                if self.is_kept:
                    self._on_change(self)
                break
        if self.awaits_storing:
            self._withheld += outgoing[: max(0, 100 - len(self._withheld))]
            return
        if self._withheld:
            outgoing, self._withheld = self._withheld + outgoing, []
        for addressee, message in outgoing:
            self._send(addressee, message)

    def _send(self, addressee: int | None, message: ServerMessage) -> None:
        if addressee is None:
            self.company.tell(message)
        elif addressee == WATCHERS:
            self.company.tell_watchers(message)
        elif connection := self.company.seated.get(addressee):
            connection.write(frame_of(message))
