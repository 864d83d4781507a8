"""The sockets around one table, and what those present are told of each other."""

from spit.server.sockets.connection import Connection, frame_of
from spit.store.games import StoredGame
from spit.table import messages
from spit.table.lag import Lag
from spit.table.messages import Code, Person, ServerMessage

_ROUND_TRIP_STEP_MS = 10


class Company:
    def __init__(self, stored: StoredGame, lag: Lag) -> None:
        self.seated: dict[int, Connection] = {}
        self.watchers: set[Connection] = set()
        self.wanting_rematch: set[int] = set()
        self.rematch: messages.Next | None = None
        self._stored = stored
        self._lag = lag
        self._told_round_trips: list[int | None] = [None, None]

    def tell(self, message: ServerMessage) -> None:
        frame = frame_of(message)
        for connection in (*self.seated.values(), *self.watchers):
            connection.write(frame)

    def tell_watchers(self, message: ServerMessage) -> None:
        if self.watchers:
            frame = frame_of(message)
            for connection in self.watchers:
                connection.write(frame)

    def stand_up(self, seat: int) -> None:
        del self.seated[seat]
        self.wanting_rematch.discard(seat)
        self.introduce()

    def dismiss(self, why: Code | None) -> None:
        everyone = (*self.seated.values(), *self.watchers)
        self.seated, self.watchers = {}, set()
        for connection in everyone:
            connection.close(why)

    def timed(self, seat: int, round_trip_ms: float) -> None:
        timed, told = self._lag.seats[seat], self._told_round_trips[seat]
        timed.pong(round_trip_ms)
        # A whole step, so that a mean which lies between two is not told over and over.
        if told is None or abs(timed.mean - told) >= _ROUND_TRIP_STEP_MS:
            self.introduce()

    def introduce(self) -> None:
        if not self._stored.setup.traits.between_people:
            return
        self._told_round_trips = [self._round_trip(0), self._round_trip(1)]
        people = (self._person(0), self._person(1))
        # The code would let a spectator take a seat.
        for group, code in ((self.seated.values(), self._stored.code), (self.watchers, None)):
            frame = frame_of(messages.Company(people, len(self.watchers), code))
            for connection in group:
                connection.write(frame)

    def _round_trip(self, seat: int) -> int | None:
        timed = self._lag.seats[seat]
        return (
            round(timed.mean / _ROUND_TRIP_STEP_MS) * _ROUND_TRIP_STEP_MS
            if timed.is_known
            else None
        )

    def _person(self, seat: int) -> Person | None:
        occupant = self._stored.occupants.get(seat)
        if occupant is None or occupant.player is None:
            return None
        return Person(
            name=occupant.bot or occupant.player.name,
            face=occupant.player.face,
            rating=round(occupant.player.rating) if self._stored.setup.traits.rated else None,
            present=seat in self.seated,
            round_trip_ms=self._round_trip(seat),
            wants_rematch=seat in self.wanting_rematch,
            bot=occupant.bot is not None,
        )
