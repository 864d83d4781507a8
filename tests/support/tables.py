"""A real table on a clock that the test turns."""

from itertools import count
from random import Random

from spit.records.record import Record
from spit.table import messages
from spit.table.game import Game
from spit.table.messages import Setup, Update
from spit.table.room import Room
from spit.table.table import Table
from tests.support.diagram import position


class Sitting:
    """With a `level`, seat 1 is the computer; otherwise the test speaks for both seats."""

    def __init__(self, start, level=None, rounds=None, seed=0, kind="computer", rules="spit"):
        opening = position(start, rules) if isinstance(start, str) else start
        self.table = Table(
            Game(Record(opening), Setup(kind, level or 1, rounds, rules=opening.rules.name))
        )
        self.room = Room(self.table, Random(seed), 0) if level else None
        self.now = 0
        self.heard = []
        self._numbers = count(1)
        for seat in (0,) if self.table.setup.traits.has_computer else (0, 1):
            self.table.join(seat, 0)
        self._collect()

    @property
    def phase(self):
        return self.table.phase

    @property
    def position(self):
        return self.table.game.position

    @property
    def actions(self):
        return list(self.table.game.actions)

    @property
    def update(self):
        return next(m for m in reversed(self.heard) if isinstance(m, Update))

    def send(self, seat, message):
        """Gives the last thing that the table said in answer, if anything."""
        before = len(self.heard)
        (self.room or self.table).receive(seat, message, self.now)
        self._collect()
        return self.heard[-1] if len(self.heard) > before else None

    def ask(self, seat, kind, *fields):
        return self.send(seat, kind(next(self._numbers), *fields))

    def play(self, seat, stack, card, pile=None):
        return self.ask(seat, messages.Play, stack, card, pile)

    def spit(self):
        for seat in (0,) if self.room else (0, 1):
            self.ask(seat, messages.Ready)
        self.wait(self.table.next_wakeup - self.now)

    def wait(self, ms):
        end = self.now + ms
        while (due := (self.room or self.table).next_wakeup) <= end:
            self.now = max(self.now, due)
            self._collect()
        self.now = end
        self._collect()

    def _collect(self):
        if self.room:
            outgoing = self.room.advance(self.now)
        else:
            self.table.advance(self.now)
            outgoing = self.table.drain()
        self.heard += [message for _, message in outgoing]
