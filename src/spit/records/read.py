"""Reading a record."""

from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from spit.records import values
from spit.records.record import (
    ACTION_TYPES,
    FORMAT,
    MAX_ACTIONS,
    MAX_BYTES,
    RULES,
    Note,
    Record,
    RecordError,
    Timed,
)
from spit.records.text import parse
from spit.rules.actions import EndReason
from spit.rules.cards import Cards
from spit.rules.position import STACK_COUNT, Player, Position, Stack

_LARGEST = {"seat": 1, "winner": 1, "pile": 1, "stack": STACK_COUNT - 1, "to": STACK_COUNT - 1}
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
    place = "the record"
    fields = values.mapping(value, place, ("format", "rules", "deal", "start", "actions", "notes"))
    version = values.number(values.required(fields, "format", place), "format")
    if version != FORMAT:
        raise RecordError(
            f"format {version} is unknown; this version of Spit reads format {FORMAT}"
        )
    values.name(values.required(fields, "rules", place), "rules", (RULES,))
    opening = _opening(fields)
    return Record(opening, _actions(values.required(fields, "actions", place)), _notes(fields))


def _opening(fields: dict[str, object]) -> Cards | Position:
    if "deal" in fields and "start" in fields:
        raise RecordError('the record has both "deal" and "start"; keep one')
    if "start" in fields:
        return _position(fields["start"], "start")
    if "deal" not in fields:
        raise RecordError('the record has neither "deal" nor "start"')
    pack = values.cards(fields["deal"], "deal")
    values.check_whole_pack(pack, "deal")
    return pack


def _position(value: object, place: str) -> Position:
    fields = values.mapping(value, place, ("round", "players", "piles", "chooser", "winner"))
    players = values.sequence(values.required(fields, "players", place), f"{place}.players", 2)
    piles = values.sequence(values.required(fields, "piles", place), f"{place}.piles", 2)
    chooser, winner = (
        values.number(fields[key], f"{place}.{key}", most=1) if key in fields else None
        for key in ("chooser", "winner")
    )
    position = Position(
        values.number(fields.get("round", 1), f"{place}.round", least=1),
        (_player(players[0], f"{place}.players[0]"), _player(players[1], f"{place}.players[1]")),
        (values.cards(piles[0], f"{place}.piles[0]"), values.cards(piles[1], f"{place}.piles[1]")),
        chooser,
        winner,
    )
    values.check_whole_pack(position.cards, place)
    return position


def _player(value: object, place: str) -> Player:
    fields = values.mapping(value, place, ("stacks", "deck"))
    stacks = values.required(fields, "stacks", place)
    return Player(
        tuple(
            _stack(stack, f"{place}.stacks[{index}]")
            for index, stack in enumerate(values.sequence(stacks, f"{place}.stacks", STACK_COUNT))
        ),
        values.cards(fields.get("deck", []), f"{place}.deck"),
    )


def _stack(value: object, place: str) -> Stack:
    fields = values.mapping(value, place, ("down", "up"))
    down, up = (values.cards(fields.get(key, []), f"{place}.{key}") for key in ("down", "up"))
    if len({card[0] for card in up}) > 1:
        raise RecordError(f"{place}.up mixes ranks ({' '.join(up)}); face-up cards share one rank")
    return Stack(down, up)


def _actions(value: object) -> list[Timed]:
    items = values.sequence(value, "actions")
    if len(items) > MAX_ACTIONS:
        raise RecordError(f"actions holds {len(items):,} items; the limit is {MAX_ACTIONS:,}")
    actions: list[Timed] = []
    for index, item in enumerate(items):
        timed = _action(item, f"actions[{index}]")
        if actions and timed.ms < actions[-1].ms:
            raise RecordError(
                f"actions[{index}]: time {timed.ms} is earlier than the {actions[-1].ms} before it"
            )
        actions.append(timed)
    return actions


def _action(value: object, place: str) -> Timed:
    parts = values.sequence(value, place)
    if len(parts) < 2:
        raise RecordError(f'{place} must start with a time and a name, like [0, "spit"]')
    ms = values.number(parts[0], f"{place}: the time")
    name = values.name(parts[1], f"{place}: the action", ACTION_TYPES)
    fields = ACTION_TYPES[name].__match_args__
    if len(parts) != 2 + len(fields):
        shape = ", ".join(("ms", f'"{name}"', *fields))
        raise RecordError(f"{place} must be [{shape}], but holds {len(parts)} items")
    arguments: list[Any] = [
        values.name(part, f"{place}: the reason", get_args(EndReason))
        if field == "reason"
        else values.number(
            part, f"{place}: {field.replace('to', 'to-stack')}", most=_LARGEST[field]
        )
        for field, part in zip(fields, parts[2:], strict=True)
    ]
    return Timed(ms, ACTION_TYPES[name](*arguments))


def _notes(fields: dict[str, object]) -> list[Note]:
    """Notes never change play, so one that cannot be understood is passed over."""
    notes = fields.get("notes")
    events = notes.get("events") if isinstance(notes, dict) else None
    found = []
    for event in events[:MAX_ACTIONS] if isinstance(events, list) else ():
        with suppress(RecordError, ValueError):
            ms, kind, seat, *details = values.sequence(event, "")
            known: Any = values.name(kind, "", _NOTE_KINDS)
            stack = values.number(details[0], "", most=STACK_COUNT - 1) if details else None
            late_ms = values.number(details[1], "") if len(details) > 1 else None
            found.append(
                Note(values.number(ms, ""), known, values.number(seat, "", most=1), stack, late_ms)
            )
    return found
