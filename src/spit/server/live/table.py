"""A table joined to the real clock, its sockets and the journal."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from spit.clock import Clock, seconds
from spit.lobby.ratings import Conduct
from spit.server.live.alarm import Alarm
from spit.server.live.audience import Audience
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership
from spit.server.live.snapshots import Answer, Ending, Progress, Snapshot
from spit.server.sockets.connection import Connection
from spit.store.games import Batch, Occupant, StoredGame
from spit.table.messages import Code, Error, FromSeat, Pong
from spit.table.outgoing import Outgoing
from spit.table.room import Room

_MOST_WITHHELD = 100


class Services(NamedTuple):
    """What all the live tables of a server share."""

    clock: Clock
    ownership: Ownership
    journal: Journal
    on_close: Callable[["LiveTable"], None]


class LiveTable:
    def __init__(self, stored: StoredGame, room: Room, services: Services) -> None:
        self.id = stored.id
        self.stored = stored
        """The game's row and occupants. Its record is as it was when the game was loaded."""
        self.room = room
        self.table = room.table
        self.is_kept = stored.setup.traits.kept
        self.audience = Audience(room.table.lag)
        self._clock, self._ownership, self._journal, self._on_close = services
        self.last_used = self._clock.now()
        self._alarm = Alarm(self._clock, self._wake)
        self._is_closed = False
        self._saved_actions = len(stored.record.actions)
        self._saved_notes = len(stored.record.notes)
        self._withheld: list[Outgoing] = []
        """Messages that wait for the result to be stored, so that nobody sees one that is lost."""

    # Seats and spectators

    def attach(self, seat: int, connection: Connection) -> None:
        """Gives a seat to a socket, in place of any that had it."""
        # Between people a second tab takes over unnoticed, so it does not count as a drop.
        self._put_out(seat, as_a_drop=not self.table.setup.traits.between_people)
        now = self.last_used = self._clock.now()
        if not self._may_act(now):
            connection.close()
            return
        self.audience.seated[seat] = connection
        self.table.join(seat, now)
        self._advance(now)
        self.introduce()

    def detach(self, seat: int, connection: Connection, *, as_a_drop: bool = True) -> None:
        """Notes that a seat's socket has gone. It does nothing if another has the seat by now."""
        now = self._clock.now()
        if self.audience.seated.get(seat) is connection and self._may_act(now):
            self.audience.remove_seated(seat)
            self.introduce()
            self.last_used = now
            if as_a_drop:
                self.table.leave(seat, now)
                self._advance(now)

    def vacate(self, seat: int) -> None:
        """Takes a seat away from its occupant, and closes their socket."""
        others = {at: each for at, each in self.stored.occupants.items() if at != seat}
        self.stored = replace(self.stored, occupants=others)
        self._put_out(seat, as_a_drop=True)

    def occupy(self, seat: int, occupant: Occupant) -> None:
        """Gives a seat to a new occupant, who has yet to connect."""
        self.vacate(seat)
        self.stored = replace(self.stored, occupants={**self.stored.occupants, seat: occupant})
        self.introduce()

    def add_watcher(self, connection: Connection) -> None:
        if not self._may_act(self._clock.now()):
            connection.close()
            return
        self.audience.watchers.add(connection)
        self.greet_watcher(connection)
        self.introduce()

    def remove_watcher(self, connection: Connection) -> None:
        self.audience.watchers.discard(connection)
        self.introduce()

    def greet_watcher(self, connection: Connection) -> None:
        """Sends a spectator the game as it stands, unless its result has yet to be stored."""
        now = self._clock.now()
        if self._may_act(now) and not self._has_unsaved_result:
            for message in self.table.greet_watcher(now):
                connection.send(message)

    def introduce(self) -> None:
        """Tells everyone who is at the table."""
        self.audience.introduce(self.stored)

    # Play

    def receive(self, seat: int, message: FromSeat) -> None:
        """Passes a seat's message to the table, and sends out what follows from it."""
        now = self._clock.now()
        if self._may_act(now):
            self.room.receive(seat, message, now)
            if not isinstance(message, Pong):
                self._advance(now)
            elif self.audience.has_new_round_trip(seat):
                self.introduce()

    def close(self, why: Code | None) -> None:
        """Takes the table out of memory. With no reason, its clients are meant to join again."""
        self._is_closed = True
        self._alarm.stop()
        self.audience.dismiss(why)
        self._on_close(self)

    # The journal's side

    def snapshot(self) -> Snapshot | None:
        """What has yet to be stored, if anything."""
        game, stored, relaxed = self.table.game, self.stored, self.room.was_relaxed
        if stored.ended_at is not None:
            return None
        if result := game.result:
            seats = zip(self.table.seats, self.table.lag.seats, strict=True)
            conduct = tuple(Conduct(seat.device, lag.distrusted) for seat, lag in seats)
            whole = replace(stored, record=game.record, relaxed=stored.relaxed or relaxed)
            return Ending(whole, result, conduct, seconds(self._clock))
        actions, notes = game.actions[self._saved_actions :], game.notes[self._saved_notes :]
        batch = Batch(self.id, self._saved_actions + self._saved_notes, actions, notes)
        return Progress(batch, stored.epoch, relaxed) if actions or notes else None

    def settle(self, snapshot: Snapshot, answer: Answer) -> None:
        """Takes the journal's answer to a snapshot. A result is shown once it is stored."""
        if answer is Answer.TAKEN_OVER:
            self.close(None)
        elif answer is Answer.POSTPONED:
            if self._has_unsaved_result:
                self.audience.tell(Error(Code.NOT_SAVED))
        elif isinstance(snapshot, Progress):
            self._saved_actions += len(snapshot.batch.actions)
            self._saved_notes += len(snapshot.batch.notes)
        else:
            self.stored = replace(self.stored, ended_at=snapshot.at, code=None)
            self._wake()
            for watcher in tuple(self.audience.watchers):
                self.greet_watcher(watcher)

    @property
    def _has_unsaved_result(self) -> bool:
        return self.is_kept and self.table.phase == "over" and self.stored.ended_at is None

    def _may_act(self, now: float) -> bool:
        """Whether the table is still open. If the ownership has run out, this closes it first."""
        return self._ownership.enforce(now) and not self._is_closed

    def _put_out(self, seat: int, *, as_a_drop: bool) -> None:
        self._wake()
        if earlier := self.audience.seated.get(seat):
            earlier.close(Code.REPLACED)
            self.detach(seat, earlier, as_a_drop=as_a_drop)

    def _wake(self) -> None:
        if self._may_act(now := self._clock.now()):
            self._advance(now)

    def _advance(self, now: float) -> None:
        """Runs what is due, sends what the table has to say, and sets the alarm."""
        outgoing = self.room.advance(now)
        if outgoing or self._withheld:
            self._deliver(outgoing, now)
        self._alarm.ring_by(self.room.next_wakeup)

    def _deliver(self, outgoing: list[Outgoing], now: float) -> None:
        for recipients, _ in outgoing:
            if recipients.watchers:  # spectators are sent every change to the game, and no more
                self._mark_changed(now)
                break
        if self._has_unsaved_result:
            self._withheld += outgoing[: max(0, _MOST_WITHHELD - len(self._withheld))]
            return
        if self._withheld:
            outgoing, self._withheld = self._withheld + outgoing, []
        for recipients, message in outgoing:
            self.audience.tell(message, recipients)

    def _mark_changed(self, now: float) -> None:
        self.last_used = now
        if self.is_kept:
            self._journal.mark_changed(self, urgent=self.table.phase in ("over", "paused"))
