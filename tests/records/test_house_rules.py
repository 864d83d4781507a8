import json

import pytest

from spit.records.read import read_bytes, read_value
from spit.records.record import Record, RecordError
from spit.records.replay import replay
from spit.records.write import record_text, record_value
from spit.sim.game import play_game
from tests.support.diagram import position
from tests.support.positions import SPEED

SPEED_START = record_value(Record(position(SPEED, "speed")))


@pytest.mark.parametrize(
    "rules", ["speed+jokers+extra-cards=0:3", "spit+shuffle+slap+jokers+four-stacks"]
)
def test_a_record_keeps_its_rules_and_its_shuffles(rules):
    game = play_game("kept", (20, 8), rules)
    again = read_bytes(record_text(game.record).encode())
    assert (again.rules.name, replay(again)) == (rules, (game.position, None))

    midway = replay(Record(again.opening, again.actions[:30])).position
    rest = read_bytes(record_text(Record(midway, again.actions[30:])).encode())
    assert replay(rest) == (game.position, None)


def test_a_classic_record_has_no_key_that_it_had_not_before():
    value = record_value(play_game("kept", (20, 8)).record)
    assert value.keys() - {"notes"} == {"format", "rules", "deal", "actions"}


def changed(old, new):
    return json.loads(json.dumps(SPEED_START).replace(old, new, 1))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (SPEED_START | {"seed": None}, 'no "seed", which fixes the shuffles of speed'),
        (SPEED_START | {"seed": 7}, "seed must be a text"),
        (SPEED_START | {"rules": "speed+slap"}, "rules: slap cannot work in Speed"),
        (SPEED_START | {"rules": ["speed"]}, "rules must be a name"),
        (SPEED_START | {"rules": "speed+jokers"}, "52 of the 54 cards; missing: XB, XR"),
        (SPEED_START | {"rules": "four-stacks"}, "stacks must hold 4 items, not 5"),
        (changed('"7H"', '"XR"'), "holds the joker XR, but the rules have no jokers"),
        (changed('"down": []', '"down": ["2S"]'), "is a place in a hand"),
        (changed('"chooser": null', '"chooser": 0'), "nobody takes a pile in speed"),
    ],
)
def test_a_broken_one_names_the_cause(value, message):
    with pytest.raises(RecordError, match=message):
        read_value(value)
