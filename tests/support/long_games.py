"""Legal records of any length, in which one card goes to and fro."""

from spit.records.record import Record, Timed
from spit.rules.actions import End, Move, Play
from tests.support.diagram import position

START = """
    seat 0: 7H | 2H | - | KH | QH; deck 8S 8D
    seat 1: 7C | JC | TC | KC | QC; deck 9S 9D
    piles: 6S | … 8C"""


def long_record(actions, *, is_over=True):
    moves = [Move(0, 1 + at % 2, 2 - at % 2) for at in range(actions - 2 - is_over)]
    all_of_them = [Play(0, 0, 0), Play(1, 0, 1), *moves, *[End(1, "resigned")] * is_over]
    timed = [Timed(20 * at, action) for at, action in enumerate(all_of_them)]
    return Record(position(START), timed)
