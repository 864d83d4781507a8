from tests.support.rule_sets import EVERY_RULE_SET
from tests.support.sources import SOURCES, with_sources


def test_the_rules_form_reads_and_writes_every_name_as_the_server_spells_it(arrive):
    module = f"{SOURCES}/panels/rules-name.js"
    ask = f"all => import('{module}').then(m => all.map(n => m.nameOfChoice(m.choiceNamed(n))))"
    assert with_sources(arrive().page).evaluate(ask, EVERY_RULE_SET) == EVERY_RULE_SET
