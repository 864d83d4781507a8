"""A record, replayed into the steps that the rest of the coach reads."""

from collections.abc import Iterator
from typing import NamedTuple

from spit.records.record import Record
from spit.rules.actions import Action, Refusal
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
