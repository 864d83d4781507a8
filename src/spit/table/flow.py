"""The phases of a game: who is ready, the countdown, and pauses."""

from math import inf

from spit.records.record import Note
from spit.rules import actions
from spit.rules.actions import Refusal
from spit.rules.race import is_stuck
from spit.rules.view import View, covered, is_same_for_all, piles_covered, view_of, view_since
from spit.table.game import Game
from spit.table.messages import Event, Phase, Recipients

OPENING_COUNTDOWN_MS = 1800
STUCK_COUNTDOWN_MS = 1050


class Stopwatch:
    """A game's own time, which leaves pauses out."""

    def __init__(self, elapsed_ms: float = 0) -> None:
        self._elapsed = elapsed_ms
        self._since: float | None = None

    def start(self, now: float) -> None:
        if self._since is None:
            self._since = now

    def stop(self, now: float) -> None:
        if self._since is not None:
            self._elapsed += now - self._since
            self._since = None

    def add(self, ms: int) -> None:
        self._elapsed += ms

    def read(self, now: float) -> int:
        """The whole milliseconds for which it has run."""
        return int(self._elapsed if self._since is None else self._elapsed + (now - self._since))


class Flow:
    def __init__(self, game: Game, *, paused: bool) -> None:
        self.stopwatch = Stopwatch(game.actions[-1].ms if game.actions else 0)
        self.ready = [False, False]
        self.countdown_ends = inf
        self._game = game
        self._paused = paused
        self._forced = False
        self.is_same_for_all = is_same_for_all(game.position)
        self._viewed, self._view = game.position, view_of(game.position)
        self.update_phase()

    def update_phase(self) -> None:
        """Works out the phase and who is stuck. Call it after every change, spits included."""
        position = self._game.position
        racing = position.racing
        self.stuck = (racing and is_stuck(position, 0), racing and is_stuck(position, 1))
        self._spit_is_due = all(self.stuck) if racing else not position.opened
        self.phase: Phase = "ready" if self._spit_is_due else "race"
        if position.winner is not None:
            self.phase, self.countdown_ends = "over", inf
        elif self._paused:
            self.phase = "paused"
        elif self.countdown_ends != inf:
            self.phase = "countdown"
        elif position.chooser is not None:
            self.phase = "choose"

    @property
    def owing(self) -> tuple[bool, bool]:
        """Which seats have something to do."""
        if self.phase == "race":
            return (not self.stuck[0], not self.stuck[1])
        if self.phase == "choose":
            return (self._game.position.chooser == 0, self._game.position.chooser == 1)
        return (not self.ready[0], not self.ready[1]) if self.phase == "ready" else (False, False)

    def showing(self, recipients: Recipients) -> tuple[View, tuple[bool, bool]]:
        """The view and who is stuck. Cards are covered around a pause, so nobody plans in it."""
        view = self._view_for(recipients)
        if self.phase == "paused":
            return covered(view), (False, False)
        if self.phase == "countdown" and not self._spit_is_due and not self._forced:
            return piles_covered(view), (False, False)
        return view, self.stuck

    def get_ready(self, seat: int, now: float) -> None:
        """Notes a click on the deck. The second one starts the countdown."""
        self.ready[seat] = True
        if all(self.ready):
            opened = self._game.position.opened
            self.countdown_ends = now + (STUCK_COUNTDOWN_MS if opened else OPENING_COUNTDOWN_MS)

    def force_spit(self, now: float) -> None:
        """Starts the countdown to a spit, though someone could still move."""
        self._forced = True
        self.countdown_ends = now + STUCK_COUNTDOWN_MS

    def finish_countdown(self, now: float) -> tuple[Event, ...]:
        """Starts the race, with a spit unless the countdown only ended a pause."""
        forced, self._forced = self._forced, False
        self.countdown_ends = inf
        self.ready = [False, False]
        self.stopwatch.start(now)
        if not self._spit_is_due and not forced:
            return ()
        spit = actions.Spit() if self._spit_is_due else actions.ForcedSpit()
        events = self._game.act(spit, self.stopwatch.read(now))
        assert not isinstance(events, Refusal)
        return events

    def pause(self, seat: int, now: float) -> None:
        """Stops the game's time, and notes in the record whose pause it is."""
        self._paused = True
        self.countdown_ends = inf
        self.stopwatch.stop(now)
        self._game.note(Note(self.stopwatch.read(now), "pause", seat))

    def resume(self, now: float) -> None:
        """Ends a pause. A race goes on only after a countdown."""
        self._paused = False
        self.update_phase()
        if self.phase == "race" or (self.phase == "ready" and all(self.ready)):
            self.countdown_ends = now + OPENING_COUNTDOWN_MS
        elif self._game.position.opened or self._game.actions:
            self.stopwatch.start(now)

    def _view_for(self, recipients: Recipients) -> View:
        position = self._game.position
        if not self.is_same_for_all:
            return view_of(position, *recipients.seats)
        self._viewed, self._view = position, view_since(position, self._viewed, self._view)
        return self._view
