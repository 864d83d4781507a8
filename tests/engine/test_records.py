"""Reading and writing records, and starting anew from the middle of one."""

import json
import re
from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from spit.records.read import read_value
from spit.records.record import MAX_ACTIONS, Note, Record, RecordError
from spit.records.replay import replay
from spit.records.write import record_value
from spit.rules.cards import PACK
from spit.rules.house import rules_named
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.tutorial import tutorial_start
from tests.support.engine.games import playout
from tests.support.engine.port import ask, compare, require_same
from tests.support.rule_sets import EVERY_RULE_SET

NOTES = [Note(5, "pause", 1), Note(7, "wrong-tap", 0, 3), Note(9, "lost-race", 1, 0, 120)]
WRONG_VALUES = [None, True, -1, 0, 1, 2, 4, 5, 1.5, "", "0", "7H", "XR", "play", "speed"]
WRONG_VALUES += ["constructor", [], [[]], ["7H"], {}, {"length": 2}]


@pytest.fixture(scope="module")
def records():
    return [playout(number).record for number in range(0, len(EVERY_RULE_SET), 11)]


def from_action(record, count, length=None):
    """The rest of a game, as a record that begins with a position."""
    start = replay(Record(record.opening, record.actions[:count])).position
    return Record(start, record.actions[count:][:length], NOTES)


def reread(record):
    return {"record": record_value(record), "result": Game(record).result}


def question(value, kind="computer"):
    return {"record": value, "setup": Setup(kind)}


def test_a_record_is_written_back_as_it_was_read(records):
    every = [*records, *(from_action(each, len(each.actions) // 2) for each in records)]
    every.append(Record(tutorial_start()))
    compare("reread", {n: (question(record_value(r)), reread(r)) for n, r in enumerate(every)})


def from_the_other_side(position):
    """The same game with the seats, and so their piles and handicaps, changed over."""
    name = re.sub("=([01]):", lambda seat: f"={1 - int(seat[1])}:", position.rules.name)
    return replace(
        position,
        players=position.players[::-1],
        piles=position.piles[::-1],
        chooser=None if position.chooser is None else 1 - position.chooser,
        winner=None if position.winner is None else 1 - position.winner,
        rules=rules_named(name),
    )


def test_trying_again_starts_from_the_same_position(records):
    random, cases = Random(0), {}
    for number, record in enumerate(records):
        for count in (0, *random.choices(range(len(record.actions)), k=6), MAX_ACTIONS):
            start, seat = from_action(record, count).start, random.randrange(2)
            expected = record_value(Record(from_the_other_side(start) if seat else start))
            asked = ("records", "recordFrom", record_value(record), count, seat)
            cases[number, count] = (asked, expected)
    compare("call", cases)


def test_a_new_record_is_one_that_the_python_reads_and_writes_alike():
    values = ask("newRecord", [{"rules": name, "seed": name} for name in EVERY_RULE_SET])
    assert [value["rules"] for value in values] == EVERY_RULE_SET
    assert [record_value(read_value(value)) for value in values] == values
    seeds = [value["seed"] for value in values if "seed" in value]
    assert len(set(seeds)) == len(seeds) > 0


def test_each_card_is_as_likely_to_be_dealt_to_each_place():
    each = 40
    values = ask("newRecord", [{"rules": "spit", "seed": n} for n in range(each * len(PACK))])
    counts = Counter(pair for value in values for pair in enumerate(value["deal"]))
    cells = [(place, card) for place in range(len(PACK)) for card in PACK]
    chi_squared = sum((counts[cell] - each) ** 2 / each for cell in cells)
    expected = len(PACK) * (len(PACK) - 1)
    assert abs(chi_squared - expected) < 4 * (2 * expected) ** 0.5


def damaged(value, random):
    """A copy in which one part, at any depth, is replaced, dropped or repeated."""
    holder = root = [deepcopy(value)]
    key = 0
    while isinstance(holder[key], list | dict) and holder[key] and random.random() < 0.9:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    how = random.random()
    if how < 0.7 or holder is root:
        holder[key] = random.choice(WRONG_VALUES)
    elif how < 0.85 and isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        del holder[key]
    return root[0]


def clean_reading(value):
    """The Python's reading, if it is legal, and needs none of the Python's leniency."""
    try:
        record = read_value(value)
    except RecordError:
        return None
    is_won_already = record.start.winner is not None
    is_clean = json.dumps(record_value(record)) == json.dumps(value)
    return record if is_clean and not is_won_already and not replay(record).refused else None


def test_a_damaged_record_is_refused_unless_it_is_still_a_legal_one(records):
    random = Random(0)
    sound = [Record(each.opening, each.actions[:12], NOTES) for each in records]
    sound += [from_action(each, len(each.actions) // 2, 12) for each in records]
    sound += [from_action(each, len(each.actions) // 2, 0) for each in records]
    values = [damaged(record_value(random.choice(sound)), random) for _ in range(4000)]
    answers = ask("reread", [question(value) for value in values])
    assert 100 < answers.count("RecordError") < len(answers) - 100
    for value, answer in zip(values, answers, strict=True):
        if answer == "RecordError":
            assert clean_reading(value) is None, value
        else:
            record = read_value(value)
            assert replay(record).refused is None, value
            require_same(reread(record), answer, str(value))


def test_a_record_that_is_too_long_or_of_an_unknown_kind_of_game_is_refused():
    value = record_value(Record(tutorial_start()))
    too_long = value | {"actions": [[0, "forced-spit"]] * (MAX_ACTIONS + 1)}
    assert ask("call", [("records", "readValue", too_long)]) == ["RecordError"]
    assert ask("reread", [question(value, "chess")]) == ["RecordError"]
