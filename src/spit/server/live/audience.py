"""The sockets around one table, and what those present are told of each other."""

from spit.server.sockets.connection import Connection, frame_of
from spit.store.games import StoredGame
from spit.table.lag import Lag
from spit.table.messages import Code, Company, Next, Person, ServerMessage
from spit.table.outgoing import EVERYONE, WATCHERS, Recipients

_SEATS = Recipients((0, 1), watchers=False)
_ROUND_TRIP_STEP_MS = 10


class Audience:
    def __init__(self, lag: Lag) -> None:
        self.seated: dict[int, Connection] = {}
        self.watchers: set[Connection] = set()
        self.wanting_rematch: set[int] = set()
        self.agreed_on_rematch = False
        self.rematch: Next | None = None
        """Where the rematch is, once it has been stored."""
        self._lag = lag
        self._told_round_trips: list[int | None] = [None, None]

    def tell(self, message: ServerMessage, recipients: Recipients = EVERYONE) -> None:
        """Sends a message to those of the recipients who are connected."""
        if not (recipients.seats or self.watchers):
            return
        frame = frame_of(message)
        for seat in recipients.seats:
            if connection := self.seated.get(seat):
                connection.write(frame)
        if recipients.watchers:
            for connection in self.watchers:
                connection.write(frame)

    def remove_seated(self, seat: int) -> None:
        """Forgets a seat's socket. Its offer of a rematch lapses with it."""
        del self.seated[seat]
        self.wanting_rematch.discard(seat)

    def dismiss(self, why: Code | None) -> None:
        """Closes every socket."""
        everyone = (*self.seated.values(), *self.watchers)
        self.seated, self.watchers = {}, set()
        for connection in everyone:
            connection.close(why)

    def has_new_round_trip(self, seat: int) -> bool:
        """Whether a seat's lag has moved by a whole step since it was last told to everyone."""
        told = self._told_round_trips[seat]
        return told is None or abs(self._lag.seats[seat].mean - told) >= _ROUND_TRIP_STEP_MS

    def introduce(self, game: StoredGame) -> None:
        """Tells everyone who is at the table, if the game is between people."""
        if not game.setup.traits.between_people:
            return
        self._told_round_trips = [self._round_trip(0), self._round_trip(1)]
        people = (self._person(game, 0), self._person(game, 1))
        self.tell(Company(people, len(self.watchers), game.code), _SEATS)
        # Spectators are not given the invitation's code, which would let them take a seat.
        self.tell(Company(people, len(self.watchers), code=None), WATCHERS)

    def _round_trip(self, seat: int) -> int | None:
        timed = self._lag.seats[seat]
        steps = round(timed.mean / _ROUND_TRIP_STEP_MS)
        return steps * _ROUND_TRIP_STEP_MS if timed.is_known else None

    def _person(self, game: StoredGame, seat: int) -> Person | None:
        occupant = game.occupants.get(seat)
        if occupant is None or occupant.player is None:
            return None
        return Person(
            name=occupant.bot or occupant.player.name,
            face=occupant.player.face,
            rating=round(occupant.player.rating) if game.setup.traits.rated else None,
            present=seat in self.seated,
            round_trip_ms=self._round_trip(seat),
            wants_rematch=seat in self.wanting_rematch,
            bot=occupant.bot is not None,
        )
