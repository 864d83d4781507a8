"""Every combination of house rules that is allowed, with each handicap and without."""

from contextlib import suppress
from itertools import combinations, product

from spit.rules.house import GAMES, HOUSE_RULES, RulesError, rules_named

HANDICAPS = (
    (),
    ("extra-cards=1:10",),
    ("least-gap=0:750",),
    ("extra-cards=0:4", "least-gap=0:250"),
)


def _allowed():
    chosen = [
        some for count in range(len(HOUSE_RULES) + 1) for some in combinations(HOUSE_RULES, count)
    ]
    for game, house, handicaps in product(GAMES, chosen, HANDICAPS):
        with suppress(RulesError):
            yield rules_named("+".join((game, *house, *handicaps))).name


EVERY_RULE_SET = list(_allowed())
