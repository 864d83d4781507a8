"""A record as the database keeps it. Reading a long one is slow, so that is a step of its own."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from spit.records.read import read_value
from spit.records.record import Record, RecordError
from spit.records.write import action_value, compact_json, note_value, record_value


class Logged(NamedTuple):
    """JSON texts: a record, and the lists of actions and of notes that were added to it."""

    opening: str
    actions: Sequence[str] = ()
    notes: Sequence[str] = ()

    def read(self) -> Record:
        """Raises `RecordError` if it is damaged."""
        try:
            value = json.loads(self.opening)
            value.setdefault("actions", []).extend(_joined(self.actions))
            if self.notes:
                value["notes"] = {"events": _joined(self.notes)}
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise RecordError(str(error)) from None
        return read_value(value)


def logged(record: Record) -> Logged:
    actions, notes = [*map(action_value, record.actions)], [*map(note_value, record.notes)]
    return Logged(
        compact_json(record_value(Record(record.opening))),
        (compact_json(actions),),
        (compact_json(notes),),
    )


def _joined(lists: Sequence[str]) -> list[object]:
    return [item for text in lists for item in json.loads(text)]
