"""The state machine that runs one game: it orders what arrives, and says what to send."""

from math import inf

from spit.rules import actions
from spit.rules.actions import Refusal
from spit.rules.position import SEATS
from spit.table import messages
from spit.table.flow import Flow
from spit.table.game import Game
from spit.table.lag import Lag
from spit.table.messages import (
    EVERYONE,
    ONLY_SEAT,
    WATCHERS,
    Code,
    Event,
    Moved,
    Outgoing,
    Phase,
    Recipients,
    Refused,
    Request,
    Update,
    refuse,
)
from spit.table.referee import Referee
from spit.table.seat import Seat
from spit.table.timeouts import IN_A_TOURNAMENT, NEVER, USUAL, Attendance, Patience


class Table:
    """One game's referee, with no clock and no I/O.

    After each call, send what `drain` gives, and call `advance` at `next_wakeup`.
    """

    def __init__(self, game: Game, *, paused: bool = False, lag: Lag | None = None) -> None:
        self.game = game
        self.setup = game.setup
        self.seats = (Seat(), Seat())
        self.lag = lag or Lag.of_kind(game.setup.traits)
        self._between_people = game.setup.traits.between_people
        self._flow = Flow(game, paused=paused or self._between_people)
        self._referee = Referee(game, self.seats, self.lag)
        allowance = IN_A_TOURNAMENT if game.setup.traits.in_tournament else USUAL
        self.attendance = Attendance(allowance)
        self.was_interrupted = False
        """Whether the game ended for an absence that may have been the server's doing."""
        self._is_agreed = game.setup.traits.rated
        self._patience = Patience(allowance)
        self._was_loaded = paused
        self._timeout = NEVER
        self._outbox: list[Outgoing] = []
        self._seq = 0

    @property
    def phase(self) -> Phase:
        return self._flow.phase

    @property
    def next_wakeup(self) -> float:
        """When the next timer is due. It is infinity if only a message can change anything."""
        first, second = self.seats
        return min(self._flow.countdown_ends, self._timeout.at, first.next_due, second.next_due)

    def drain(self) -> list[Outgoing]:
        """Hands over what is to be sent, oldest first."""
        outgoing, self._outbox = self._outbox, []
        return outgoing

    def greet_watcher(self, now: float) -> tuple[messages.Welcome, Update]:
        """The first two messages for a spectator. The table does not keep track of those."""
        return self._welcome(seat=None, last_n=0), self._update(WATCHERS, now)

    def expect_both(self, now: float) -> None:
        """Limits the wait for two people who have agreed to play now."""
        self._is_agreed = True
        self.attendance.expect_both(now, after_a_restart=self._was_loaded)
        self._timeout = self.attendance.timeout

    def wait_for(self, seat: int, now: float) -> tuple[float, int]:
        """When the game ends if this absent seat stays away, and how long that wait is in all."""
        if (away := self.attendance.timeout).seat is not None:
            return away.at, self.attendance.wait_ms(away.seat)
        return self._patience.wait_for(seat, now)

    def join(self, seat: int, now: float) -> None:
        """Greets a seat that has connected. A game that waited for it goes on."""
        self.advance(now)
        self.lag.seats[seat].restart()
        self.seats[seat].skips_ahead = False  # each client has to ask for itself
        if self.phase == "race":
            self._flow.stopwatch.start(now)
        self._tell(seat, self._welcome(seat, self.seats[seat].last_n))
        self._tell(seat, self._update(ONLY_SEAT[seat], now))
        if self._between_people and self.phase != "over":
            self.attendance.arrive(seat, now)
            if self.phase == "paused" and not self.attendance.is_waiting:
                self._flow.resume(now)
            self._publish(now)

    def leave(self, seat: int, now: float) -> None:
        """Pauses for a seat that has disconnected, unless it has dropped too often."""
        self.advance(now)
        if self.phase == "over":
            return
        if self._between_people:
            self.attendance.drop(seat, now, at_stake=self._is_at_stake)
            self._flow.ready[seat] &= self._is_at_stake
        if self.phase != "paused" and (not self._between_people or self.attendance.is_waiting):
            self._flow.pause(seat, now)
        self._publish(now)

    def receive(self, seat: int, message: messages.FromSeat, now: float) -> None:
        """Handles one message from a seat, after whatever was due before it.

        A pong is only timed. It sends nothing and moves no timer.
        """
        if isinstance(message, messages.Pong):
            self.lag.seats[seat].pong(message.round_trip_ms)
            return
        self.advance(now)
        match message:
            case messages.Numbered():
                self._enqueue(seat, message, now)
            case messages.Seen():
                self.lag.heard(seat, message.seq, now)
            case messages.Sync():
                self._tell(seat, self._update(ONLY_SEAT[seat], now))
            case messages.Options():
                self._set_options(seat, message, now)
            case _ if self.phase == "over":
                self._tell(seat, refuse(message, Code.GAME_OVER))
            case messages.Resign():
                self._act(actions.End(1 - seat, "resigned"), now)
            case _ if self._between_people:
                self._tell(
                    seat, refuse(message, Code.WRONG_PHASE, "people cannot pause each other")
                )
            case messages.Pause() if self.phase != "paused":
                self.leave(seat, now)
            case messages.Resume() if self.phase == "paused":
                self._flow.resume(now)
                self._publish(now)
            case messages.Resume():
                self._tell(seat, refuse(message, Code.WRONG_PHASE, "the game is not paused"))

    def advance(self, now: float) -> None:
        """Runs every timer that is due, the earliest first. On a tie they run in this order."""
        while (due := self.next_wakeup) <= now:
            if self._flow.countdown_ends == due:
                self._end_countdown(now)
            elif self._timeout.at == due:
                self._time_out(now)
            else:
                seat = 0 if self.seats[0].next_due == due else 1
                self._answer(seat, self.seats[seat].take(), now)

    def skip(self, ms: int) -> None:
        """Moves the game's time on. Lag and the grace for a lost race stay in real time."""
        self._flow.stopwatch.add(ms)
        for seat in self.seats:
            seat.skip(ms)

    @property
    def _is_at_stake(self) -> bool:
        """Whether leaving can end the game. Invited friends come and go until their first spit."""
        return self._is_agreed or bool(self.game.actions)

    def _enqueue(self, seat: int, request: Request, now: float) -> None:
        """Answers a request now, or queues it behind a lag hold, a slowdown or a handicap."""
        sender = self.seats[seat]
        if request.n <= sender.last_n:
            self._tell(seat, refuse(request, Code.REPEATED, f"{request.n} was already received"))
            return
        sender.last_n = request.n
        self._referee.check_lag(seat, request, now)
        if self._between_people:
            self._patience.heard(seat, now)
        if (
            sender.is_slowed(now)
            and isinstance(request, messages.Play)
            and self._referee.is_hopeless(seat, request)
        ):
            # A second wrong tap during a slowdown is hammering, so the queued moves go back too.
            while sender.waiting:
                self._tell(seat, Refused(sender.take().n, Code.TOO_FAST))
            self._answer(seat, request, now)
        elif not (hold := self.lag.hold(seat)) and sender.is_free(now):
            self._answer(seat, request, now)
        elif sender.offer(request, now + hold):
            self.advance(now)
        else:
            self._tell(seat, Refused(request.n, Code.TOO_FAST))

    def _answer(self, seat: int, request: Request, now: float) -> None:
        """Gives a request its one verdict: an update that accepts it, or a refusal."""
        verdict: tuple[Event, ...] | Refused
        if self._flow.phase != messages.PHASE_OF[type(request)]:
            verdict = self._referee.out_of_phase(seat, request, now)
        elif isinstance(request, messages.Ready):
            self._flow.get_ready(seat, now)
            verdict = ()
        else:
            verdict = self._referee.judge(seat, request, now, self._flow.stopwatch.read(now))
        if not isinstance(verdict, Refused):
            self._publish(now, verdict, accepted=(seat, request.n))
            return
        self._tell(seat, verdict)
        if self._timeout.kind == "idle" and self._timeout.seat == seat:
            self._publish(now)  # even a refused move shows that the seat is still there

    def _end_countdown(self, now: float) -> None:
        events = self._flow.finish_countdown(now)
        self._publish(now, events + self._turn_up(0, now) + self._turn_up(1, now))

    def _time_out(self, now: float) -> None:
        """Does what the table was waiting for a person to do, or ends the game against them."""
        kind, seat = self._timeout.kind, self._timeout.seat
        if kind == "choose":
            assert seat is not None
            self._act(actions.Choose(seat, pile=seat), now)
        elif kind in ("away", "idle"):
            assert seat is not None
            self.was_interrupted = self.attendance.is_excused(seat)
            self._act(actions.End(1 - seat, "left"), now)
        elif kind == "spit":
            self._flow.force_spit(now)
            self._publish(now)
        else:
            for each in SEATS:
                self._flow.get_ready(each, now)
            self._publish(now)

    def _act(self, action: actions.Action, now: float) -> None:
        events = self.game.act(action, self._flow.stopwatch.read(now))
        assert not isinstance(events, Refusal)
        self._publish(now, events)

    def _turn_up(self, seat: int, now: float) -> tuple[Event, ...]:
        return self._referee.turn_up(seat, now, self._flow.stopwatch.read(now))

    def _set_options(self, seat: int, options: messages.Options, now: float) -> None:
        self.seats[seat].turns_by_hand = options.turn_by_hand
        self.seats[seat].skips_ahead = options.skip_ahead
        self.seats[seat].input_kind = options.device or self.seats[seat].input_kind
        if self.phase == "race" and (events := self._turn_up(seat, now)):
            self._publish(now, events)

    def _tell(self, seat: int, message: messages.ServerMessage) -> None:
        self._outbox.append((ONLY_SEAT[seat], message))

    def _publish(
        self, now: float, events: tuple[Event, ...] = (), accepted: tuple[int, int] | None = None
    ) -> None:
        """Works out the phase and the timeout after a change, and sends everyone an update."""
        flow = self._flow
        flow.update_phase()
        if self._between_people:
            # A move between stacks is progress only if a turned card follows it.
            progress = bool(events) and not isinstance(events[-1], Moved)
            first = flow.phase == "ready" and not self.game.actions
            due = self._patience.review(flow.phase, flow.owing, now, progress=progress, first=first)
            self._timeout = self.attendance.timeout if flow.phase == "paused" else due
        self._seq += 1
        self.lag.sent(self._seq, now)
        for recipients in (EVERYONE,) if flow.is_same_for_all else (*ONLY_SEAT, WATCHERS):
            self._outbox.append((recipients, self._update(recipients, now, events, accepted)))

    def _welcome(self, seat: int | None, last_n: int) -> messages.Welcome:
        rules = messages.rules_data(self.game.position.rules)
        return messages.Welcome(
            messages.VERSION, seat, self.setup, last_n, self.setup.traits, rules
        )

    def _update(
        self,
        recipients: Recipients,
        now: float,
        events: tuple[Event, ...] = (),
        accepted: tuple[int, int] | None = None,
    ) -> Update:
        flow, timeout = self._flow, self._timeout
        view, stuck = flow.showing(recipients)
        return Update(
            seq=self._seq,
            phase=flow.phase,
            view=view,
            events=events,
            accepted=accepted,
            ready=(flow.ready[0], flow.ready[1]),
            stuck=stuck,
            countdown_ms=round(flow.countdown_ends - now) if flow.phase == "countdown" else None,
            result=self.game.result,
            ms=flow.stopwatch.read(now),
            deadline=None
            if timeout.at == inf
            else messages.Deadline(timeout.kind, timeout.seat, round(timeout.at - now)),
        )
