"""A game's position together with the log that led to it."""

from spit.records.record import Note, Record, Timed
from spit.records.replay import replay
from spit.rules import actions
from spit.rules.actions import Action, Refusal
from spit.rules.judge import apply
from spit.rules.match import match_winner
from spit.table.events import events_of
from spit.table.messages import Event, Result


class Game:
    def __init__(self, record: Record, rounds: int | None = None) -> None:
        self.position = replay(record).position
        self.actions = list(record.actions)
        self.notes: list[Note] = list(record.notes)
        self._opening = record.opening
        self._rounds = rounds

    @property
    def record(self) -> Record:
        return Record(self._opening, tuple(self.actions), tuple(self.notes))

    @property
    def result(self) -> Result | None:
        if self.position.winner is None:
            return None
        ms, last = self.actions[-1]
        reason = last.reason if isinstance(last, actions.End) else "cards"
        # A short match is decided after the next round has been dealt.
        rounds = self.position.round - (reason == "rounds")
        return Result(self.position.winner, reason, rounds, ms)

    def act(self, action: Action, ms: int) -> tuple[Event, ...] | Refusal:
        before = self.position
        after = apply(before, action)
        if isinstance(after, Refusal):
            return after
        self.position = after
        self.actions.append(Timed(ms, action))
        if after.round != before.round and self._rounds is not None:
            winner = match_winner(after, self._rounds)
            if winner is not None:
                self.act(actions.End(winner, "rounds"), ms)
        return events_of(action, before, after)

    def turn_up(self, seat: int, ms: int) -> tuple[Event, ...]:
        """Turn every card that `seat` has uncovered."""
        events: tuple[Event, ...] = ()
        for index, (down, up) in enumerate(self.position.players[seat].stacks):
            if down and not up:
                turned = self.act(actions.Turn(seat, index), ms)
                if not isinstance(turned, Refusal):
                    events += turned
        return events
