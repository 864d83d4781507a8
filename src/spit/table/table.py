"""The state machine that runs one game: phases, countdowns and pauses."""

from math import inf

from spit.records.record import Note
from spit.rules import actions
from spit.rules.actions import Refusal
from spit.rules.position import SEATS
from spit.rules.stuck import is_stuck
from spit.rules.view import covered, piles_covered, view_of
from spit.table import messages
from spit.table.game import Game
from spit.table.messages import Code, Error, Event, Phase, Refused, Request, Setup, Update
from spit.table.referee import Referee
from spit.table.seat import Seat
from spit.table.stopwatch import Stopwatch

OPENING_COUNTDOWN_MS = 1800
STUCK_COUNTDOWN_MS = 1050

Outgoing = tuple[int | None, messages.ServerMessage]
"""A message and the seat it is for; `None` is everyone at the table."""


class Table:
    """After each call, send what `drain` gives, and call `advance` at `next_wakeup`."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self.game = game
        self.setup = setup
        self.seats = (Seat(), Seat())
        self._referee = Referee(game, self.seats)
        self._stopwatch = Stopwatch(game.actions[-1].ms if game.actions else 0)
        self._outbox: list[Outgoing] = []
        self._seq = 0
        self._paused = False
        self._countdown_ends = inf
        self._stuck = self._who_is_stuck()

    @property
    def phase(self) -> Phase:
        position = self.game.position
        if position.winner is not None:
            return "over"
        if self._paused:
            return "paused"
        if self._countdown_ends != inf:
            return "countdown"
        if position.chooser is not None:
            return "choose"
        return "ready" if self._spit_is_due else "race"

    @property
    def next_wakeup(self) -> float:
        """Infinity when only a message can change anything."""
        return min(self._countdown_ends, self.seats[0].next_due, self.seats[1].next_due)

    def drain(self) -> list[Outgoing]:
        outgoing, self._outbox = self._outbox, []
        return outgoing

    def join(self, seat: int, now: float) -> None:
        self.advance(now)
        if self.phase == "race":
            self._stopwatch.start(now)
        welcome = messages.Welcome(messages.VERSION, seat, self.setup, self.seats[seat].last_n)
        self._outbox += [(seat, welcome), (seat, self._update(now))]

    def leave(self, seat: int, now: float) -> None:
        self.advance(now)
        self._pause(seat, now)

    def receive(self, seat: int, message: messages.SeatMessage, now: float) -> None:
        self.advance(now)
        match message:
            case messages.Sync():
                self._outbox.append((seat, self._update(now)))
            case messages.Options():
                self._set_options(seat, message, now)
            case messages.Pause() | messages.Resume() | messages.Resign() if self.phase == "over":
                self._outbox.append((seat, Error(Code.GAME_OVER)))
            case messages.Pause():
                self._pause(seat, now)
            case messages.Resume():
                self._resume(seat, now)
            case messages.Resign():
                self.end(actions.End(1 - seat, "resigned"), now)
            case _:
                self._enqueue(seat, message, now)

    def advance(self, now: float) -> None:
        while (due := self.next_wakeup) <= now:
            if due == self._countdown_ends:
                self._finish_countdown(now)
            else:
                seat = int(self.seats[0].next_due != due)
                self._answer(seat, self.seats[seat].take(), now)

    def end(self, ending: actions.End, now: float) -> None:
        if not isinstance(self.game.act(ending, self._stopwatch.read(now)), Refusal):
            self._countdown_ends = inf
            self._publish(now)

    @property
    def _spit_is_due(self) -> bool:
        return self._stuck == (True, True) or not self.game.position.opened

    def _who_is_stuck(self) -> tuple[bool, bool]:
        position = self.game.position
        return (is_stuck(position, 0), is_stuck(position, 1)) if position.racing else (False, False)

    def _enqueue(self, seat: int, request: Request, now: float) -> None:
        sender = self.seats[seat]
        if request.n <= sender.last_n:
            self._outbox.append((seat, Error(Code.REPEATED, f"{request.n} was already received")))
            return
        sender.last_n = request.n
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
        elif sender.offer(request, now):
            self.advance(now)
        else:
            self._outbox.append((seat, Refused(request.n, Code.TOO_FAST)))

    def _answer(self, seat: int, request: Request, now: float) -> None:
        phase = self.phase
        verdict: tuple[Event, ...] | Refused
        if phase != messages.PHASE_OF[type(request)]:
            code = Code.GAME_OVER if phase == "over" else Code.WRONG_PHASE
            verdict = Refused(request.n, code)
        elif isinstance(request, messages.Ready):
            self.seats[seat].ready = True
            self._count_down_if_ready(now)
            verdict = ()
        else:
            verdict = self._referee.judge(seat, request, now, self._stopwatch.read(now))
        if isinstance(verdict, Refused):
            self._outbox.append((seat, verdict))
        else:
            self._publish(now, verdict, accepted=(seat, request.n))

    def _count_down_if_ready(self, now: float) -> None:
        if self.seats[0].ready and self.seats[1].ready:
            opened = self.game.position.opened
            self._countdown_ends = now + (STUCK_COUNTDOWN_MS if opened else OPENING_COUNTDOWN_MS)

    def _finish_countdown(self, now: float) -> None:
        self._countdown_ends = inf
        self._stopwatch.start(now)
        ms = self._stopwatch.read(now)
        events: tuple[Event, ...] = ()
        if self._spit_is_due:
            spat = self.game.act(actions.Spit(), ms)
            assert not isinstance(spat, Refusal)
            events = spat
        for seat in SEATS:
            self.seats[seat].ready = False
            if not self.seats[seat].turns_by_hand:
                events += self.game.turn_up(seat, ms)
        self._publish(now, events)

    def _pause(self, seat: int, now: float) -> None:
        if self.phase not in ("paused", "over"):
            self._paused = True
            self._countdown_ends = inf
            self._stopwatch.stop(now)
            self.game.notes.append(Note(self._stopwatch.read(now), "pause", seat))
            self._publish(now)

    def _resume(self, seat: int, now: float) -> None:
        if not self._paused:
            self._outbox.append((seat, Error(Code.WRONG_PHASE, "the game is not paused")))
            return
        self._paused = False
        if self.phase == "race":
            self._countdown_ends = now + OPENING_COUNTDOWN_MS
        else:
            self._count_down_if_ready(now)
            if self.game.actions:
                self._stopwatch.start(now)
        self._publish(now)

    def _set_options(self, seat: int, options: messages.Options, now: float) -> None:
        self.seats[seat].turns_by_hand = options.turn_by_hand
        turns_now = self.phase == "race" and not options.turn_by_hand
        if turns_now and (events := self.game.turn_up(seat, self._stopwatch.read(now))):
            self._publish(now, events)

    def _publish(
        self, now: float, events: tuple[Event, ...] = (), accepted: tuple[int, int] | None = None
    ) -> None:
        self._stuck = self._who_is_stuck()
        self._seq += 1
        self._outbox.append((None, self._update(now, events, accepted)))

    def _update(
        self, now: float, events: tuple[Event, ...] = (), accepted: tuple[int, int] | None = None
    ) -> Update:
        phase, view, stuck = self.phase, view_of(self.game.position), self._stuck
        if phase == "paused":
            view, stuck = covered(view), (False, False)
        elif phase == "countdown" and not self._spit_is_due:
            view, stuck = piles_covered(view), (False, False)
        countdown_ms = round(self._countdown_ends - now) if phase == "countdown" else None
        ready = (self.seats[0].ready, self.seats[1].ready)
        return Update(
            self._seq, phase, view, events, accepted, ready, stuck, countdown_ms, self.game.result
        )
