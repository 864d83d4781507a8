from random import Random

from spit.rules.house import LONGEST_NAME, NAMED_SETS, RulesError, rules_named
from tests.support.engine.port import ENGINE, ask, compare
from tests.support.rule_sets import EVERY_RULE_SET

PARTS = [
    *NAMED_SETS,
    *["spit", "speed", "shuffle", "slap", "doubles", "jokers", "alternate", "four-stacks"],
    *["No_Wrap", " slap ", "", "bogus", "constructor", "__proto__", "slap=", "slap=0:1"],
    *(f"extra-cards={value}" for value in ("0:0", "0:1", "1:10", "1:11", "0:03", "2:1", "0:1=")),
    *(f"least-gap={value}" for value in ("0:249", "0:250", "1:5000", "1:5001", "", "0:1e3")),
    "least-gap",
]


def resolved(name):
    try:
        return rules_named(name)
    except RulesError:
        return "RulesError"


def test_a_name_gives_the_same_rules_or_is_refused_by_both():
    random = Random(0)
    typed = [random.choice("+,").join(random.choices(PARTS, k=1 + i % 4)) for i in range(3000)]
    names = [*EVERY_RULE_SET, *typed, "spit".ljust(LONGEST_NAME), "spit".ljust(LONGEST_NAME + 1)]
    assert 0.1 < sum(resolved(name) == "RulesError" for name in typed) / len(typed) < 0.9
    compare("call", {name: (("rules/house", "rulesNamed", name), resolved(name)) for name in names})


def test_the_same_rules_are_even():
    every = map(rules_named, EVERY_RULE_SET)
    compare("call", {rules: (("rules/ruleset", "isEven", rules), rules.is_even) for rules in every})


def test_the_rules_form_reads_and_writes_every_name_as_the_server_spells_it():
    module = (ENGINE.parent / "screens/home/rules-name.js").as_uri()
    names = [*EVERY_RULE_SET, "spit+unheard-of"]
    assert ask("throughTheForm", [(module, name) for name in names]) == [*EVERY_RULE_SET, "spit"]
