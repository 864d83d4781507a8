from pathlib import Path

import pytest

from spit.records.record import ACTION_TYPES, Record, Timed
from spit.records.replay import replay
from spit.rules.deal import Deal
from tests.support.diagram import position

CASES = Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").split("\n# ")[1:]


@pytest.mark.parametrize("case", CASES, ids=[case.splitlines()[0] for case in CASES])
def test_case(case):
    before, after = case.split("\n", 1)[1].split("\ngives\n")
    start, *lines = before.split("\n> ")
    opening = Deal(tuple(start.split()[1:])) if start.startswith("deal:") else position(start)
    actions, refused = [], None
    for index, line in enumerate(lines):
        words, _, code = line.partition("refused: ")
        name, *arguments = (int(word) if word.isdigit() else word for word in words.split())
        actions.append(Timed(index, ACTION_TYPES[name](*arguments)))
        refused = (index, code) if code else refused

    expected = opening if "the same position" in after else position(after)
    assert replay(Record(opening, actions)) == (expected, refused)
