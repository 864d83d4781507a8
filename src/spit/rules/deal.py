"""A shuffled pack, and the position that it deals."""

from random import Random
from typing import NamedTuple

from spit.rules.cards import Cards
from spit.rules.position import Position
from spit.rules.ruleset import CLASSIC, Rules
from spit.rules.variants import VARIANTS


class Deal(NamedTuple):
    pack: Cards
    rules: Rules = CLASSIC
    seed: str = ""


def shuffled(random: Random, rules: Rules = CLASSIC) -> Deal:
    pack = tuple(random.sample(rules.pack, len(rules.pack)))
    return Deal(pack, rules, f"{random.getrandbits(128):032x}" if rules.shuffles else "")


def deal(dealt: Deal) -> Position:
    pack, rules, seed = dealt
    return Position(1, VARIANTS[rules.game].share_out(pack, rules), rules=rules, seed=seed)
