"""Reading how a record's game begins: its rules, and its deal or position."""

import re

from msgspec.structs import replace

from spit.records import values
from spit.records.causes import WHOLE, Phrase, Unreadable
from spit.records.text import plain
from spit.rules.deal import Deal
from spit.rules.house import LONGEST_NAME, RulesError, rules_named
from spit.rules.position import Player, Position, Stack
from spit.rules.ruleset import Rules

SEED = re.compile("[0-9a-z]{1,64}")
_DASHES = str.maketrans("‐‑–—", "----")


def read_opening(fields: dict[str, object]) -> Deal | Position:
    rules = _rules(values.required(fields, "rules", WHOLE))
    if "deal" in fields and "start" in fields:
        raise Unreadable("both_openings")
    seed = _seed(fields, rules) if rules.shuffles else ""
    if "start" in fields:
        return replace(_position(fields["start"], "start", rules), seed=seed)
    if "deal" not in fields:
        raise Unreadable("no_opening")
    pack = values.cards(fields["deal"], "deal")
    values.check_whole_pack(pack, rules.pack, "deal")
    return Deal(pack, rules, seed)


def _rules(value: object) -> Rules:
    if not isinstance(value, str):
        raise Unreadable("rules_not_name", value=values.shown(value))
    try:
        return rules_named(plain(value.strip()[: 2 * LONGEST_NAME]).translate(_DASHES))
    except RulesError as error:
        cause = Phrase(f"rules.{error.cause}", **error.values)
        raise Unreadable("rules", cause=cause) from None


def _seed(fields: dict[str, object], rules: Rules) -> str:
    if "seed" not in fields:
        raise Unreadable("no_seed", rules=rules.name)
    value = fields["seed"]
    seed = plain(value.strip()[:200]) if isinstance(value, str) else ""
    if not SEED.fullmatch(seed):
        raise Unreadable("bad_seed", value=values.shown(value))
    return seed


def _position(value: object, place: str, rules: Rules) -> Position:
    fields = values.mapping(value, place, ("round", "players", "piles", "chooser", "winner"))
    players = values.sequence(values.required(fields, "players", place), f"{place}.players", 2)
    piles = values.sequence(values.required(fields, "piles", place), f"{place}.piles", 2)
    chooser, winner = (
        values.number(fields[key], f"{place}.{key}", most=1) if key in fields else None
        for key in ("chooser", "winner")
    )
    if chooser is not None and not rules.in_rounds:
        raise Unreadable("chooser", place=place, game=rules.game)
    first, second = (_player(players[seat], f"{place}.players[{seat}]", rules) for seat in (0, 1))
    position = Position(
        values.number(fields.get("round", 1), f"{place}.round", least=1),
        (first, second),
        (values.cards(piles[0], f"{place}.piles[0]"), values.cards(piles[1], f"{place}.piles[1]")),
        chooser,
        winner,
        rules,
    )
    values.check_whole_pack(position.cards, rules.pack, place)
    return position


def _player(value: object, place: str, rules: Rules) -> Player:
    fields = values.mapping(value, place, ("stacks", "deck", "draw"))
    stacks = values.required(fields, "stacks", place)
    stacks = values.sequence(stacks, f"{place}.stacks", rules.stack_count)
    return Player(
        tuple(_stack(stack, f"{place}.stacks[{i}]", rules) for i, stack in enumerate(stacks)),
        values.cards(fields.get("deck", []), f"{place}.deck"),
        values.cards(fields.get("draw", []), f"{place}.draw") if rules.in_hand else (),
    )


def _stack(value: object, place: str, rules: Rules) -> Stack:
    fields = values.mapping(value, place, ("down", "up"))
    down, up = (values.cards(fields.get(key, []), f"{place}.{key}") for key in ("down", "up"))
    if rules.in_hand and (down or len(up) > 1):
        raise Unreadable("hand", place=place)
    if len({card[0] for card in up}) > 1:
        raise Unreadable("mixed_ranks", place=place, cards=" ".join(up))
    return Stack(down, up)
