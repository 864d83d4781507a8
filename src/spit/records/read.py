"""Reading a record."""

from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from spit.records import values
from spit.records.causes import WHOLE, Phrase, Unreadable
from spit.records.opening import read_opening
from spit.records.record import (
    ACTION_TYPES,
    FORMAT,
    MAX_ACTIONS,
    MAX_BYTES,
    Note,
    Record,
    RecordError,
    Timed,
)
from spit.records.text import parse
from spit.rules.actions import EndReason

_KEYS = ("format", "rules", "seed", "deal", "start", "actions", "notes")
_NOTE_KINDS = get_args(Note.__annotations__["kind"])


def read_file(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(
            f"cannot be opened: {(error.strerror or 'unknown cause').lower()}"
        ) from None
    return read_bytes(data)


def read_bytes(data: bytes) -> Record:
    return read_value(parse(data))


def read_value(value: object) -> Record:
    fields = values.mapping(value, WHOLE, _KEYS)
    version = values.number(values.required(fields, "format", WHOLE), "format")
    if version != FORMAT:
        raise Unreadable("format", found=version, wanted=FORMAT)
    opening = read_opening(fields)
    last_stack = opening.rules.stack_count - 1
    actions = _actions(values.required(fields, "actions", WHOLE), last_stack)
    return Record(opening, actions, _notes(fields, last_stack))


def _actions(value: object, last_stack: int) -> list[Timed]:
    items = values.sequence(value, "actions")
    if len(items) > MAX_ACTIONS:
        raise Unreadable("too_many_actions", found=f"{len(items):,}", most=f"{MAX_ACTIONS:,}")
    actions: list[Timed] = []
    for index, item in enumerate(items):
        place = f"actions[{index}]"
        timed = _action(item, place, last_stack)
        if actions and timed.ms < actions[-1].ms:
            raise Unreadable("backwards", place=place, ms=timed.ms, before=actions[-1].ms)
        actions.append(timed)
    return actions


def _action(value: object, place: str, last_stack: int) -> Timed:
    parts = values.sequence(value, place)
    if len(parts) < 2:
        raise Unreadable("action_start", place=place)
    ms = values.number(parts[0], Phrase("part.time", place=place))
    name = values.name(parts[1], Phrase("part.action", place=place), ACTION_TYPES)
    fields = ACTION_TYPES[name].__struct_fields__
    if len(parts) != 2 + len(fields):
        shape = ", ".join(("ms", f'"{name}"', *fields))
        raise Unreadable("action_shape", place=place, shape=shape, found=len(parts))
    arguments: list[Any] = [
        values.name(part, Phrase("part.reason", place=place), get_args(EndReason))
        if field == "reason"
        else values.number(
            part,
            Phrase(f"part.{field}", place=place),
            most=last_stack if field in ("stack", "to") else 1,
        )
        for field, part in zip(fields, parts[2:], strict=True)
    ]
    return Timed(ms, ACTION_TYPES[name](*arguments))


def _notes(fields: dict[str, object], last_stack: int) -> list[Note]:
    """The record's notes. They never change play, so one that cannot be understood is skipped."""
    notes = fields.get("notes")
    events = notes.get("events") if isinstance(notes, dict) else None
    found = []
    for event in events[:MAX_ACTIONS] if isinstance(events, list) else ():
        with suppress(RecordError, ValueError):
            ms, kind, seat, *details = values.sequence(event, "")
            known: Any = values.name(kind, "", _NOTE_KINDS)
            stack = values.number(details[0], "", most=last_stack) if details else None
            late_ms = values.number(details[1], "") if len(details) > 1 else None
            found.append(
                Note(values.number(ms, ""), known, values.number(seat, "", most=1), stack, late_ms)
            )
    return found
