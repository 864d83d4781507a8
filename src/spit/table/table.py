"""The state machine that runs one game: it orders what arrives, and says what to send."""

from math import inf

from spit.rules import actions
from spit.rules.actions import Refusal
from spit.rules.position import SEATS
from spit.table import messages
from spit.table.flow import Flow
from spit.table.game import Game
from spit.table.lag import Lag
from spit.table.messages import Code, Error, Event, Moved, Phase, Refused, Request, Update
from spit.table.referee import Referee
from spit.table.seat import Seat
from spit.table.timeouts import NEVER, Attendance, Patience

Outgoing = tuple[int | None, messages.ServerMessage]
"""A message and the seat it is for; `None` is everyone at the table."""
WATCHERS = 2
"""In place of a seat: the spectators, when they and the seats each see something else."""


class Table:
    """After each call, send what `drain` gives, and call `advance` at `next_wakeup`."""

    def __init__(self, game: Game, *, paused: bool = False, lag: Lag | None = None) -> None:
        self.game = game
        self.setup = game.setup
        self.seats = (Seat(), Seat())
        self.lag = lag or Lag(evens_out=not game.setup.traits.shared_screen)
        self._between_people = game.setup.traits.between_people
        self._flow = Flow(game, paused=paused or self._between_people)
        self._referee = Referee(game, self.seats, self.lag)
        self._attendance = Attendance()
        self._patience = Patience()
        self._due = NEVER
        self._outbox: list[Outgoing] = []
        self._seq = 0
        self.next_wakeup = inf
        """Infinity when only a message can change anything."""

    @property
    def phase(self) -> Phase:
        return self._flow.phase

    def drain(self) -> list[Outgoing]:
        outgoing, self._outbox = self._outbox, []
        return outgoing

    def greeting(self, seat: int | None, now: float) -> tuple[messages.Welcome, Update]:
        """For a seat, or for `None`, a spectator."""
        last_n = 0 if seat is None else self.seats[seat].last_n
        setup, rules = self.setup, messages.rules_data(self.game.position.rules)
        welcome = messages.Welcome(messages.VERSION, seat, setup, last_n, setup.traits, rules)
        return welcome, self._update(seat, now)

    def join(self, seat: int, now: float) -> None:
        self.advance(now)
        self.lag.seats[seat].restart()
        if self.phase == "race":
            self._flow.stopwatch.start(now)
        self._outbox += [(seat, message) for message in self.greeting(seat, now)]
        if self._between_people and self.phase != "over":
            self._attendance.arrive(seat, now, at_stake=self._is_at_stake)
            if self.phase == "paused" and not self._attendance.is_waiting:
                self._flow.resume(now)
            self._publish(now)

    def leave(self, seat: int, now: float) -> None:
        self.advance(now)
        if self.phase == "over":
            return
        if self._between_people:
            self._attendance.drop(seat, now, at_stake=self._is_at_stake)
            self._flow.ready[seat] &= self._is_at_stake
        if self.phase != "paused" and (not self._between_people or self._attendance.is_waiting):
            self._flow.pause(seat, now)
        self._publish(now)

    def receive(self, seat: int, message: messages.SeatMessage, now: float) -> None:
        if self.next_wakeup <= now:
            self.advance(now)
        match message:
            case messages.Numbered():
                self._enqueue(seat, message, now)
            case messages.Seen():
                self.lag.heard(seat, message.seq, now)
            case messages.Sync():
                self._outbox.append((seat, self._update(seat, now)))
            case messages.Options():
                self._set_options(seat, message, now)
            case _ if self.phase == "over":
                self._outbox.append((seat, Error(Code.GAME_OVER)))
            case messages.Resign():
                self._act(actions.End(1 - seat, "resigned"), now)
            case _ if self._between_people:
                self._outbox.append(
                    (seat, Error(Code.WRONG_PHASE, "people cannot pause each other"))
                )
            case messages.Pause() if self.phase != "paused":
                self.leave(seat, now)
            case messages.Resume() if self.phase == "paused":
                self._flow.resume(now)
                self._publish(now)
            case messages.Resume():
                self._outbox.append((seat, Error(Code.WRONG_PHASE, "the game is not paused")))

    def advance(self, now: float) -> None:
        while (due := self.next_wakeup) <= now:
            if due == self._flow.countdown_ends:
                events = self._flow.finish_countdown(now)
                self._publish(now, events + self._turn_up(0, now) + self._turn_up(1, now))
            elif due == self._due.at:
                self._stop_waiting(now)
            else:
                seat = int(self.seats[0].next_due != due)
                self._answer(seat, self.seats[seat].take(), now)

    @property
    def _is_at_stake(self) -> bool:
        """Friends may come and go until the first spit of their first game."""
        return self.setup.traits.rated or any(self.setup.score) or bool(self.game.actions)

    def _enqueue(self, seat: int, request: Request, now: float) -> None:
        sender = self.seats[seat]
        if request.n <= sender.last_n:
            self._outbox.append((seat, Error(Code.REPEATED, f"{request.n} was already received")))
            return
        sender.last_n = request.n
        self._referee.notice(seat, request, now)
        if self._between_people:
            self._patience.heard(seat, now)
        slowed = sender.is_slowed(now)
        if (
            slowed
            and isinstance(request, messages.Play)
            and self._referee.is_hopeless(seat, request)
        ):
            # A wrong tap on top of a wrong tap: the lucky hits in between go back too.
            while sender.waiting:
                self._outbox.append((seat, Refused(sender.take().n, Code.TOO_FAST)))
            self._answer(seat, request, now)
        elif not (hold := self.lag.hold(seat)) and sender.is_free(now):
            self._answer(seat, request, now)
        elif sender.offer(request, now + hold):
            self._plan()
            self.advance(now)
        else:
            self._outbox.append((seat, Refused(request.n, Code.TOO_FAST)))

    def _answer(self, seat: int, request: Request, now: float) -> None:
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
        self._outbox.append((seat, verdict))
        self._plan()
        if self._due.kind == "idle" and self._due.seat == seat:
            self._publish(now)  # even a refused move shows that the seat is still there

    def _stop_waiting(self, now: float) -> None:
        kind, seat = self._due.kind, self._due.seat
        if kind == "choose":
            assert seat is not None
            self._act(actions.Choose(seat, pile=seat), now)
        elif kind in ("away", "idle"):
            assert seat is not None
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
        self.seats[seat].device = options.device or self.seats[seat].device
        if self.phase == "race" and (events := self._turn_up(seat, now)):
            self._publish(now, events)

    def _publish(
        self, now: float, events: tuple[Event, ...] = (), accepted: tuple[int, int] | None = None
    ) -> None:
        flow = self._flow
        flow.take_stock()
        if self._between_people:
            # A move comes first, and is followed by more only if it uncovered a card.
            progress = bool(events) and not isinstance(events[-1], Moved)
            first = flow.phase == "ready" and not self.game.actions
            due = self._patience.review(flow.phase, flow.owing, now, progress=progress, first=first)
            self._due = self._attendance.due if flow.phase == "paused" else due
        self._plan()
        self._seq += 1
        self.lag.sent(self._seq, now)
        for audience in (None,) if flow.is_same_for_all else (*SEATS, WATCHERS):
            self._outbox.append((audience, self._update(audience, now, events, accepted)))

    def _plan(self) -> None:
        first, second = self.seats
        self.next_wakeup = min(
            self._flow.countdown_ends, self._due.at, first.next_due, second.next_due
        )

    def _update(
        self,
        seat: int | None,
        now: float,
        events: tuple[Event, ...] = (),
        accepted: tuple[int, int] | None = None,
    ) -> Update:
        flow, due = self._flow, self._due
        view, stuck = flow.showing(seat)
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
            if due.at == inf
            else messages.Deadline(due.kind, due.seat, round(due.at - now)),
        )
