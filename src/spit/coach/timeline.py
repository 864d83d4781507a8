"""A record, replayed into the steps that the rest of the coach reads."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spit.records.record import Record
from spit.rules.actions import Action, Play, Refusal
from spit.rules.judge import apply
from spit.rules.position import Position


class Step(NamedTuple):
    at: int
    """The action's index, which is also how many actions lead to `before`."""
    since: int
    """The time at which the position `before` came about."""
    ms: int
    action: Action
    before: Position
    after: Position


def steps_of(record: Record) -> Iterator[Step]:
    """A step for each action, up to the first one that the rules refuse."""
    position, since = record.start, 0
    for index, (ms, action) in enumerate(record.actions):
        after = apply(position, action)
        if isinstance(after, Refusal):
            return
        yield Step(index, since, ms, action, position, after)
        position, since = after, ms


class Rests:
    """The times when a handicap kept a player from playing, which are not blamed on them."""

    def __init__(self, steps: Sequence[Step], seat: int) -> None:
        self._gap_ms = steps[0].before.rules.least_gap_ms[seat] if steps else 0
        self._plays = [
            step.ms
            for step in (steps if self._gap_ms else ())
            if isinstance(step.action, Play) and step.action.seat == seat
        ]

    def free_from(self, ms: int) -> int:
        """When the player may play again, after their last play up to `ms`."""
        count = bisect_right(self._plays, ms)
        return self._plays[count - 1] + self._gap_ms if count else 0
