"""Playing a record's actions through the rules."""

from typing import NamedTuple

from spit.records.record import Record
from spit.rules.actions import Refusal
from spit.rules.judge import apply
from spit.rules.position import Position


class RefusedAction(NamedTuple):
    at: int
    code: Refusal


class Replay(NamedTuple):
    position: Position
    refused: RefusedAction | None


def replay(record: Record) -> Replay:
    """The position after the record's actions, or before the first one that the rules refuse."""
    position = record.start
    for index, (_, action) in enumerate(record.actions):
        result = apply(position, action)
        if isinstance(result, Refusal):
            return Replay(position, RefusedAction(index, result))
        position = result
    return Replay(position, None)
