"""Writing a record."""

import json

import msgspec

from spit.records.record import ACTION_TYPES, FORMAT, Note, Record, Timed
from spit.rules.position import Player, Position
from spit.rules.ruleset import Rules

_ACTION_NAMES = {kind: name for name, kind in ACTION_TYPES.items()}


def record_text(record: Record) -> str:
    """JSON with one key a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(v)}" for key, v in record_value(record).items())
    return "{" + ",\n ".join(lines) + "}\n"


def record_json(record: Record) -> str:
    return compact_json(record_value(record))


def compact_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def record_value(record: Record) -> dict[str, object]:
    value: dict[str, object] = {"format": FORMAT, "rules": record.rules.name}
    if record.rules.shuffles:
        value["seed"] = record.opening.seed
    if isinstance(record.opening, Position):
        value["start"] = position_value(record.opening)
    else:
        value["deal"] = list(record.opening.pack)
    value["actions"] = [action_value(timed) for timed in record.actions]
    if record.notes:
        value["notes"] = {"events": [note_value(note) for note in record.notes]}
    return value


def action_value(timed: Timed) -> list[object]:
    ms, action = timed
    return [ms, _ACTION_NAMES[type(action)], *msgspec.structs.astuple(action)]


def note_value(note: Note) -> list[object]:
    return [part for part in note if part is not None]


def position_value(position: Position) -> dict[str, object]:
    return {
        "round": position.round,
        "players": [_player_value(player, position.rules) for player in position.players],
        "piles": [list(pile) for pile in position.piles],
        "chooser": position.chooser,
        "winner": position.winner,
    }


def _player_value(player: Player, rules: Rules) -> dict[str, object]:
    stacks = [{"down": list(s.down), "up": list(s.up)} for s in player.stacks]
    value: dict[str, object] = {"stacks": stacks, "deck": list(player.deck)}
    return value | {"draw": list(player.draw)} if rules.in_hand else value
