"""The sockets around one table, and what those present are told of each other."""

from msgspec import structs

from spit.clock import Clock, seconds
from spit.lobby import codes
from spit.lobby.appearance import Reader, seated_reader
from spit.server.sockets.connection import Connection, encode
from spit.store.games import StoredGame
from spit.table.game import seats_that_played
from spit.table.messages import EVERYONE, Code, Company, Person, Recipients, ServerMessage
from spit.table.table import Table

_ROUND_TRIP_STEP_MS = 10


class Audience:
    def __init__(self, table: Table, clock: Clock, *, has_open_names: bool) -> None:
        self.seated: dict[int, Connection] = {}
        self.watchers: dict[Connection, Reader] = {}
        self.looking_away: tuple[int, ...] = ()
        """The seats whose pages are hidden while an invitation waits to begin."""
        self.came_at = [0.0, 0.0]
        """When each seat's player last sat down, or looked back at the table."""
        self.offers: dict[int, float] = {}
        """When each seat's offer of a rematch lapses."""
        self._table = table
        self._clock = clock
        self._has_open_names = has_open_names
        self._told_round_trips: list[int | None] = [None, None]
        self._told_played = 0 if table.setup.traits.between_people else 2

    def tell(self, message: ServerMessage, recipients: Recipients = EVERYONE) -> None:
        """Sends a message to those of the recipients who are connected."""
        if not (recipients.seats or self.watchers):
            return
        text = encode(message)
        for seat in recipients.seats:
            if connection := self.seated.get(seat):
                connection.write(text)
        if recipients.watchers:
            for connection in self.watchers:
                connection.write(text)

    def reader_in(self, game: StoredGame, seat: int, language: str) -> Reader:
        return seated_reader(Reader(language, has_open_names=self._has_open_names), game, seat)

    def renew_watchers(self, players: set[str]) -> None:
        """Has these players join again if they watch, since whose names they know has changed."""
        for connection, reader in self.watchers.items():
            if reader.player in players:
                connection.close()

    def is_there(self, seat: int) -> bool:
        return seat in self.seated and seat not in self.looking_away

    def note_looking(self, seat: int, *, away: bool) -> None:
        others = tuple(each for each in self.looking_away if each != seat)
        self.looking_away = (*others, seat) if away else others

    def remove_seated(self, seat: int) -> None:
        """Forgets a seat's socket. Its offer of a rematch lapses with it."""
        del self.seated[seat]
        self.offers.pop(seat, None)
        self.note_looking(seat, away=False)

    def dismiss(self, why: Code | None) -> None:
        """Closes every socket."""
        everyone = (*self.seated.values(), *self.watchers)
        self.seated, self.watchers = {}, {}
        for connection in everyone:
            connection.close(why)

    def has_new_round_trip(self, seat: int) -> bool:
        """Whether a seat's lag has moved by a whole step since it was last told to everyone."""
        told = self._told_round_trips[seat]
        return told is None or abs(self._table.lag.seats[seat].mean - told) >= _ROUND_TRIP_STEP_MS

    def has_new_player(self) -> bool:
        """Whether someone has played their first card since everyone was last told."""
        told = self._told_played
        return told < 2 and len(seats_that_played(self._table.game.actions)) > told

    def introduce(self, game: StoredGame, *, invites_watchers: bool = False) -> None:
        """Tells everyone who is at the table, if the game is between people.

        An invitation's code lets one take a seat, so spectators get it only if they are invited.
        """
        if not game.setup.traits.between_people:
            return
        played = seats_that_played(self._table.game.actions)
        self._told_played = len(played)
        self._told_round_trips = [self._round_trip(0), self._round_trip(1)]
        people = (self._person(game, 0, 0 in played), self._person(game, 1, 1 in played))
        lapses_ms = None
        if game.code and not self._table.game.actions:
            lasts_s = codes.CALL_LASTS_S if game.called and not people[1] else codes.LASTS_S
            lapses_ms = 1000 * max(game.started_at + lasts_s - seconds(self._clock), 0)
        watchers = len(self.watchers)
        company = Company(people, watchers, game.code, game.is_rated, lapses_ms)
        for seat, connection in self.seated.items():
            named = _with_names(company, game, self.reader_in(game, seat, connection.language))
            connection.send(_between_the_seats(named, game, seat))
        company = structs.replace(company, code=game.code if invites_watchers else None)
        texts: dict[Reader, bytes] = {}
        for connection, reader in self.watchers.items():
            if reader not in texts:
                texts[reader] = encode(_with_names(company, game, reader))
            connection.write(texts[reader])

    def _round_trip(self, seat: int) -> int | None:
        timed = self._table.lag.seats[seat]
        return _in_steps(timed.mean) if timed.is_known else None

    def _person(self, game: StoredGame, seat: int, has_played: bool) -> Person | None:
        occupant = game.occupants.get(seat)
        if occupant is None or occupant.player is None:
            return None
        player, offer, is_present = occupant.player, self.offers.get(seat), seat in self.seated
        has_rating = game.setup.traits.rated
        is_timed = None not in self._told_round_trips
        return Person(
            name=None,
            face=player.face,
            rating=round(player.rating) if has_rating else None,
            present=is_present,
            round_trip_ms=self._round_trip(seat),
            wants_rematch=offer is not None,
            bot=occupant.bot is not None,
            provisional=has_rating and player.is_provisional,
            visible=seat not in self.looking_away,
            has_arrived=self._table.attendance.has_arrived[seat],
            has_played=has_played,
            has_left=game.ended_at is not None and not is_present and seat not in game.at_result,
            pauses_left=self._table.attendance.pauses_left(seat),
            held_ms=_in_steps(self._table.lag.hold(seat)) if is_timed else 0,
            offer_ms=None if offer is None else max(round(offer - self._clock.now()), 0),
        )


def _with_names(company: Company, game: StoredGame, reader: Reader) -> Company:
    people = (
        person and structs.replace(person, name=reader.name_at(game, seat))
        for seat, person in enumerate(company.people)
    )
    return structs.replace(company, people=tuple(people))


def _between_the_seats(company: Company, game: StoredGame, seat: int) -> Company:
    """Adds what only the players are told."""
    pair = game.pair
    return structs.replace(
        company,
        link=game.link if game.code else None,
        called=game.called,
        bond=(pair.turned() if seat else pair).bond if pair else "none",
        score=(pair.wins, pair.losses) if pair and pair.are_friends else None,
    )


def _in_steps(ms: float) -> int:
    return round(ms / _ROUND_TRIP_STEP_MS) * _ROUND_TRIP_STEP_MS
