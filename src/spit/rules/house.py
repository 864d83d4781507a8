"""Every game and house rule: its name, and what it changes. See docs/players/rules.md."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from spit.rules.cards import JOKERS
from spit.rules.ruleset import CLASSIC, Rules

LONGEST_NAME = 200

GAMES = {
    "spit": CLASSIC,
    "speed": Rules("speed", "speed", in_rounds=False, in_hand=True, shuffles=True),
}

NAMED_SETS = {
    "classic": "spit",
    "playground": "spit+shuffle+slap",
    "little-hands": "spit+doubles+jokers+four-stacks",
}


def _fitting(rules: Rules, **changes: bool) -> Rules:
    return replace(rules, fitting=replace(rules.fitting, **changes))


class HouseRule(NamedTuple):
    amend: Callable[[Rules], Rules]
    not_in_speed_because: str | None = None


HOUSE_RULES = {
    "shuffle": HouseRule(lambda r: replace(r, shuffles=True), "it has no rounds"),
    "slap": HouseRule(lambda r: replace(r, either_chooses=True), "nobody takes a pile in it"),
    "doubles": HouseRule(lambda r: _fitting(r, own_rank=True)),
    "jokers": HouseRule(lambda r: replace(r, pack=r.pack + JOKERS)),
    "alternate": HouseRule(lambda r: _fitting(r, other_colour_only=True)),
    "no-wrap": HouseRule(lambda r: _fitting(r, king_joins_ace=False)),
    "four-stacks": HouseRule(lambda r: replace(r, stack_count=4), "it has a hand, not stacks"),
}


class Handicap(NamedTuple):
    """Written as `name=SEAT:AMOUNT`, where the seat is the stronger player's."""

    amend: Callable[[Rules, tuple[int, int]], Rules]
    least: int
    most: int


HANDICAPS = {
    "extra-cards": Handicap(lambda r, amounts: replace(r, extra_cards=amounts), 1, 10),
    "least-gap": Handicap(lambda r, amounts: replace(r, least_gap_ms=amounts), 250, 5000),
}

_KNOWN = ", ".join((*GAMES, *HOUSE_RULES, *HANDICAPS))
_SEAT_AND_AMOUNT = re.compile(r"([01]):([0-9]{1,9})")


class RulesError(ValueError):
    """Rules that are unknown, or cannot work together. The message says why."""

    def __init__(self, message: str, cause: str, **values: object) -> None:
        """`cause` and `values` say the same as the message, for putting into other languages."""
        super().__init__(message)
        self.cause, self.values = cause, values


@lru_cache(maxsize=512)
def rules_named(name: str) -> Rules:
    """From a name such as "spit+doubles+least-gap=0:1500", with its parts in any order."""
    parts = _parts(name)
    games = [game for game in GAMES if game in parts] or ["spit"]
    if len(games) > 1:
        raise RulesError("a game is either spit or speed, not both", "two_games")
    rules, names = GAMES[games[0]], games
    for key, (amend, objection) in HOUSE_RULES.items():
        if key in parts:
            if objection and rules.game == "speed":
                raise RulesError(
                    f"{key} cannot work in Speed, because {objection}", "not_in_speed", rule=key
                )
            rules, names = replace(amend(rules), house=(*rules.house, key)), [*names, key]
    stronger = set()
    for key, handicap in HANDICAPS.items():
        if key in parts:
            seat, amount = _seat_and_amount(key, parts[key], handicap)
            rules = handicap.amend(rules, (0, amount) if seat else (amount, 0))
            names.append(f"{key}={seat}:{amount}")
            stronger.add(seat)
    if len(stronger) > 1:
        raise RulesError("both handicaps must be for one seat, the stronger player's", "two_seats")
    return replace(rules, name="+".join(names)) if len(names) > 1 else rules


def _parts(name: str) -> dict[str, str]:
    if len(name) > LONGEST_NAME:
        raise RulesError(f"the name is longer than {LONGEST_NAME} characters", "too_long")
    written = re.split("[+,]", re.sub(r"\s", "", name.lower()).replace("_", "-"))
    parts: dict[str, str] = {}
    for part in "+".join(NAMED_SETS.get(part, part) for part in written).split("+"):
        key, _, value = part.partition("=")
        if key not in HANDICAPS and part not in (*GAMES, *HOUSE_RULES):
            message = f"{part[:40]!a} is unknown (known: {_KNOWN})"
            raise RulesError(message, "unknown", rule=ascii(part[:40]), known=_KNOWN)
        if parts.setdefault(key, value) != value:
            raise RulesError(f"{key} is given twice", "twice", rule=key)
    return parts


def _seat_and_amount(key: str, value: str, handicap: Handicap) -> tuple[int, int]:
    found = _SEAT_AND_AMOUNT.fullmatch(value)
    if not found or not handicap.least <= int(found[2]) <= handicap.most:
        raise RulesError(
            f"write {key}=SEAT:AMOUNT, with seat 0 or 1 and an amount "
            f"from {handicap.least} to {handicap.most}",
            "handicap",
            rule=key,
            least=handicap.least,
            most=handicap.most,
        )
    return int(found[1]), int(found[2])
