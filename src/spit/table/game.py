"""A game's position together with the log that led to it."""

from collections.abc import Iterable

from spit.records.record import MAX_ACTIONS, Note, Record, Timed
from spit.records.replay import replay
from spit.rules import actions
from spit.rules.actions import Action, Refusal
from spit.rules.judge import apply
from spit.rules.position import Position
from spit.rules.rounds import match_winner
from spit.table.events import events_of
from spit.table.log import ActionLog
from spit.table.messages import Event, Finished, Result, Setup

WHOLE_GAME = Setup()
MAX_NOTES = 10_000
OVERLONG_ACTIONS = MAX_ACTIONS - 1000


class Game:
    def __init__(
        self, record: Record, setup: Setup = WHOLE_GAME, position: Position | None = None
    ) -> None:
        """`position` is where the record leads, if that is known already."""
        self.setup = setup
        self.position = position or replay(record).position
        self.actions = ActionLog(record.actions)
        self.notes: list[Note] = list(record.notes)
        self._opening = record.opening

    @property
    def record(self) -> Record:
        return Record(self._opening, ActionLog(self.actions), tuple(self.notes))

    @property
    def result(self) -> Result | None:
        """How the game ended, or `None` while it goes on."""
        if self.position.winner is None:
            return None
        ms, last = self.actions[-1]
        reason = last.reason if isinstance(last, actions.End) else "cards"
        # A short match is decided after the next round has been dealt.
        rounds = self.position.round - (reason == "rounds" and not self.position.opened)
        return Result(self.position.winner, reason, rounds, ms)

    @property
    def is_overlong(self) -> bool:
        """Whether the record is nearly too long to be read. Only endless shuffling gets there."""
        return len(self.actions) >= OVERLONG_ACTIONS

    def deal_again(self, record: Record) -> None:
        """Swaps the cards of a game that has not begun."""
        assert not self.actions
        self._opening, self.position = record.opening, record.start

    def note(self, note: Note) -> None:
        """Adds a note to the record, unless it holds too many already."""
        if len(self.notes) < MAX_NOTES:
            self.notes.append(note)

    def act(self, action: Action, ms: int) -> tuple[Event, ...] | Refusal:
        """Applies and logs an action, and gives what happened. It also ends a short game."""
        before = self.position
        after = apply(before, action)
        if isinstance(after, Refusal):
            return after
        self.position = after
        self.actions.add(ms, action)
        events = events_of(action, before, after)
        winner = None
        if not after.racing and self.setup.traits.one_round:
            winner = next((event.seat for event in events if isinstance(event, Finished)), None)
        elif after.round != before.round and self.setup.rounds is not None:
            winner = match_winner(after, self.setup.rounds)
        if winner is not None:
            self.act(actions.End(winner, "rounds"), ms)
        return events


def seats_that_played(timed: Iterable[Timed]) -> set[int]:
    """The seats that have joined in, by playing a card."""
    if isinstance(timed, ActionLog):
        return timed.seats_that_played
    return {action.seat for _, action in timed if isinstance(action, actions.Play)}
