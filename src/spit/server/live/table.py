"""A table joined to the real clock, its sockets and the journal."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import NamedTuple

from spit.clock import Clock, seconds
from spit.lobby.appearance import Reader
from spit.lobby.ratings import Conduct
from spit.records.record import Record
from spit.server.live.alarm import Alarm
from spit.server.live.audience import Audience
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership
from spit.server.live.snapshots import Ending, Progress, SaveResult, Snapshot
from spit.server.sockets.connection import Connection
from spit.store.games import Batch, Seating, StoredGame
from spit.store.invitations import INVITED_SEAT
from spit.table.messages import Code, Error, FromSeat, Next, Outcome, Outgoing, Pong, Reason, Resign
from spit.table.room import Room

_MOST_WITHHELD = 100


class Services(NamedTuple):
    """What all the live tables of a server share."""

    clock: Clock
    ownership: Ownership
    journal: Journal
    on_close: Callable[["LiveTable"], None]
    on_news: Callable[[set[str]], None]
    """Is given a table's players when one of them may be wanted there, or no longer."""
    has_open_names: bool


class LiveTable:
    def __init__(self, stored: StoredGame, room: Room, services: Services) -> None:
        self.id = stored.id
        self.stored = stored
        """The game's row and occupants. Its record is as it was when the game was loaded."""
        self.room = room
        self.table = room.table
        self.is_kept = stored.setup.traits.kept
        self._clock, self._ownership, self._journal, self._on_close, self._on_news, _ = services
        self.audience = Audience(room.table, self._clock, has_open_names=services.has_open_names)
        self.seat_promised_until = -inf
        """Until when the invited seat is kept for someone who has taken it and is on their way."""
        self.opened_from: str | None = None
        """The address whose share of the tables this one counts in."""
        self.last_used = self._clock.now()
        self._alarm = Alarm(self._clock, self._wake)
        self._is_closed = False
        self._saved_actions = len(stored.record.actions)
        self._saved_notes = len(stored.record.notes)
        self._withheld: list[Outgoing] = []
        """Messages that wait for the result to be stored, so that nobody sees one that is lost."""
        is_on = stored.setup.traits.between_people and stored.ended_at is None
        if is_on and not self.is_open_invitation:
            self.table.expect_both(self.last_used)
            self._alarm.ring_by(room.next_wakeup)

    @property
    def is_open_invitation(self) -> bool:
        return self.stored.code is not None and not self.table.game.actions

    # Seats and spectators

    def attach(self, seat: int, connection: Connection) -> None:
        """Gives a seat to a socket, in place of any that had it."""
        # Between people a second tab takes over unnoticed, so it does not count as a drop.
        self.put_out(seat, Code.REPLACED, as_a_drop=not self.table.setup.traits.between_people)
        now = self.last_used = self._clock.now()
        if not self._may_act(now):
            connection.close()
            return
        self.audience.seated[seat] = connection
        connection.ping_schedule.round_trip = self.table.lag.seats[seat]
        if seat == INVITED_SEAT:
            self.seat_promised_until = -inf
        self.table.join(seat, now)
        self.audience.came_at[seat] = now
        self.spread_news()
        self._advance(now)
        self.introduce()
        self._tell_what_followed(connection)

    def detach(self, seat: int, connection: Connection, *, as_a_drop: bool = True) -> None:
        """Notes that a seat's socket has gone. It does nothing if another has the seat by now."""
        now = self._clock.now()
        if self.audience.seated.get(seat) is connection and self._may_act(now):
            self.audience.remove_seated(seat)
            self.last_used = now
            self.spread_news()
            if as_a_drop:
                self.table.leave(seat, now)
                self.introduce()
                self._advance(now)

    def put_out(
        self, seat: int, why: Code | None, reason: Reason | None = None, *, as_a_drop: bool = True
    ) -> None:
        """Closes a seat's socket, if it has one."""
        self._wake()
        if earlier := self.audience.seated.get(seat):
            earlier.close(why, reason)
            self.detach(seat, earlier, as_a_drop=as_a_drop)

    def note_visible(self, seat: int, *, visible: bool) -> None:
        """Has an invitation wait while a player's page is hidden, as when they send the link."""
        now, audience = self._clock.now(), self.audience
        if self._may_act(now):
            self._advance(now)
        if visible == audience.is_there(seat) or self._is_closed:
            return
        if visible or self.is_open_invitation:
            audience.note_looking(seat, away=not visible)
            audience.came_at[seat] = now
            self.spread_news()
            (self.table.join if visible else self.table.leave)(seat, now)
            self.introduce()
            self._advance(now)

    @property
    def players_waiting(self) -> list[str]:
        """Those who have a seat, while this is an open invitation."""
        seated = self.stored.occupants.values() if self.is_open_invitation else ()
        return [each.player.id for each in seated if each.player]

    def turn_away(self, barred: set[str]) -> None:
        for seat, occupant in self.stored.occupants.items():
            if occupant.player and occupant.player.id in barred:
                self.put_out(seat, Code.BARRED)

    def reseat(self, seating: Seating) -> None:
        """Follows what the database says of the game: who sits here, and whether it is off."""
        before = self.stored
        self.stored = replace(before, **seating._asdict())
        if seating.outcome and before.ended_at is None:
            self._end_with(seating.outcome)
        for seat, was in before.occupants.items():
            now = seating.occupants.get(seat)
            if now is None or (now.player and was.player and now.player.id != was.player.id):
                self.put_out(seat, Code.NO_SUCH_GAME, "unseated")
            elif now.key_hash != was.key_hash:
                self.put_out(seat, None)
        for seat in set(before.at_result) - set(seating.at_result):
            self.audience.offers.pop(seat, None)
        self.introduce()
        if before.ended_at is None:
            self.spread_news()
        if seating.rematch and not before.rematch:
            self.audience.tell(Next(seating.rematch, key=None))

    def deal_again(self, record: Record) -> None:
        self.stored = replace(self.stored, record=record)
        self.table.game.deal_again(record)

    def add_watcher(self, connection: Connection, reader: Reader) -> None:
        if not self._may_act(self._clock.now()):
            connection.close()
            return
        self.audience.watchers[connection] = reader
        self.greet_watcher(connection)
        self.introduce()
        self._tell_what_followed(connection)

    def remove_watcher(self, connection: Connection) -> None:
        self.audience.watchers.pop(connection, None)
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

    def spread_news(self) -> None:
        """Has the players' other pages look at this table again."""
        if self.stored.setup.traits.between_people:
            self._on_news({o.player.id for o in self.stored.occupants.values() if o.player})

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
        if self.stored.ended_at is None:
            self.spread_news()

    # The journal's side

    def snapshot(self) -> Snapshot | None:
        """What has yet to be stored, if anything."""
        game, stored, relaxed = self.table.game, self.stored, self.room.was_relaxed
        if stored.ended_at is not None:
            return None
        if result := game.result:
            table = self.table
            seats = zip(table.seats, table.lag.seats, table.attendance.has_arrived, strict=True)
            conduct = tuple(
                Conduct(seat.input_kind, lag.distrusted, came) for seat, lag, came in seats
            )
            whole = replace(stored, record=game.record, relaxed=stored.relaxed or relaxed)
            return Ending(whole, result, conduct, seconds(self._clock), table.was_interrupted)
        actions, notes = game.actions[self._saved_actions :], game.notes[self._saved_notes :]
        batch = Batch(self.id, self._saved_actions + self._saved_notes, actions, notes)
        return (
            Progress(batch, stored.epoch, relaxed, stored.setup.traits.daily)
            if actions or notes
            else None
        )

    def settle(self, snapshot: Snapshot, answer: SaveResult | Seating) -> None:
        """Takes the journal's answer to a snapshot. A result is shown once it is stored."""
        if answer is SaveResult.TAKEN_OVER:
            self.close(None)
        elif answer is SaveResult.POSTPONED:
            if self._has_unsaved_result:
                self.audience.tell(Error(Code.NOT_SAVED))
        elif isinstance(snapshot, Progress):
            self._saved_actions += len(snapshot.batch.actions)
            self._saved_notes += len(snapshot.batch.notes)
        elif isinstance(answer, Seating):
            self.reseat(answer)
        else:
            self.stored = replace(self.stored, ended_at=snapshot.at, code=None)
            self._wake()

    def _end_with(self, outcome: Outcome) -> None:
        """Shows a stored outcome, and ends the game first if that was not this table's doing."""
        self.audience.tell(outcome)
        if self.table.phase != "over":
            self.receive(1 - (outcome.winner or 0), Resign())
        self._wake()
        for watcher in tuple(self.audience.watchers):
            self.greet_watcher(watcher)

    def _tell_what_followed(self, connection: Connection) -> None:
        """Tells someone who has come to a finished game its outcome, and where its rematch is."""
        stored = self.stored
        if stored.outcome and stored.setup.traits.between_people:
            connection.send(stored.outcome)
        if stored.rematch:
            connection.send(Next(stored.rematch, key=None))

    @property
    def _has_unsaved_result(self) -> bool:
        return self.is_kept and self.table.phase == "over" and self.stored.ended_at is None

    def _may_act(self, now: float) -> bool:
        """Whether the table is still open. If the ownership has run out, this closes it first."""
        return self._ownership.enforce(now) and not self._is_closed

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
        if self.audience.has_new_player():
            self.introduce()

    def _mark_changed(self, now: float) -> None:
        self.last_used = now
        if self.is_kept:
            self._journal.mark_changed(self, urgent=self.table.phase in ("over", "paused"))
