"""Sittings in which a message comes just before, at and just after the end of each wait."""

from spit.records.record import Record
from spit.table.messages import Choose, Play, Setup
from spit.table.races import MOMENT_MS
from spit.table.seat import FORGIVEN_AFTER_MS, SLOWDOWN_MS
from tests.support.diagram import position
from tests.support.engine.sittings import Sitting
from tests.support.positions import CONTESTED, LAST_CARD

SEVEN, WRONG, WRONG_AGAIN = Play(1, 0, "7H", 0), Play(2, 2, "KH", 0), Play(3, 2, "KH", 0)
HELD_BACK = "spit+least-gap=0:1500"

WAITS = {
    "lost race": (CONTESTED, "spit", [(1, Play(1, 0, "5C", 0))], MOMENT_MS, SEVEN),
    "late slap": (LAST_CARD, "spit+slap", [(0, SEVEN), (1, Choose(1, 0))], MOMENT_MS, Choose(2, 0)),
    "slowdown": (CONTESTED, "spit", [(0, WRONG)], SLOWDOWN_MS, Play(3, 0, "7H", 0)),
    "forgiveness": (CONTESTED, "spit", [(0, WRONG)], SLOWDOWN_MS + FORGIVEN_AFTER_MS, WRONG_AGAIN),
    "least gap": (CONTESTED, HELD_BACK, [(0, SEVEN)], 1500, WRONG),
}
"""The position, the rules, what starts the wait, its length, and what seat 0 then sends."""


def around_the_end_of(wait):
    diagram, rules, causes, ms, message = WAITS[wait]
    for offset in (-0.5, 0, 0.5):
        record = Record(position(diagram, rules))
        found = Sitting(f"{wait} {offset:+}", record, Setup("shared", rules=rules))
        found.call("join", 0)
        for cause in causes:
            found.call("receive", *cause)
        found.wait(ms + offset)
        found.call("receive", 0, message)
        yield found
