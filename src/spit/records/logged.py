"""A record as the database keeps it. Reading a long one is slow, so that is a step of its own."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from spit.records.read import read_value
from spit.records.record import Record, RecordError, Timed
from spit.records.write import action_value, compact_json, note_value, record_json


class Logged(NamedTuple):
    """A record's JSON, and what was added to it: in lists of JSON, or packed once it has ended."""

    opening: str
    actions: Sequence[str] = ()
    notes: Sequence[str] = ()
    packed: bytes | None = None
    """`[actions, notes]` as JSON, through zlib. Each action has the ms since the one before."""
    unpacked_size: int = 0

    @property
    def size(self) -> int:
        """How much JSON it holds, by which to judge the cost of reading it."""
        return self.unpacked_size + sum(map(len, (self.opening, *self.actions, *self.notes)))

    def read(self) -> Record:
        """Raises `RecordError` if it is damaged."""
        try:
            value = json.loads(self.opening)
            actions, notes = self._actions_and_notes()
            value.setdefault("actions", []).extend(actions)
            if notes:
                value["notes"] = {"events": notes}
        except (ValueError, TypeError, AttributeError, RecursionError, zlib.error) as error:
            raise RecordError(str(error)) from None
        return read_value(value)

    def _actions_and_notes(self) -> tuple[list[object], list[object]]:
        if self.packed is None:
            return _joined(self.actions), _joined(self.notes)
        spaced, notes = json.loads(zlib.decompress(self.packed))
        ms = 0
        return [[ms := ms + gap, *action] for gap, *action in spaced], notes


def logged(record: Record) -> Logged:
    """The whole record, packed. Gaps in place of times make it over a third smaller."""
    spaced, before = [], 0
    for ms, action in record.actions:
        spaced.append(action_value(Timed(ms - before, action)))
        before = ms
    text = compact_json([spaced, [*map(note_value, record.notes)]])
    opening = record_json(Record(record.opening))
    return Logged(opening, packed=zlib.compress(text.encode()), unpacked_size=len(text))


def _joined(lists: Sequence[str]) -> list[object]:
    return [item for text in lists for item in json.loads(text)]
