"""Seeded sittings of careless people at a room, to compare the table. sittings.js replays them."""

from math import ceil, inf
from random import Random

from spit.records.record import Record
from spit.records.write import record_value
from spit.rules import legal_moves
from spit.rules.actions import Choose
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.rules.position import PILES, SEATS
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.rules.ruleset import MOST_STACKS
from spit.table import messages
from spit.table.computer import request_for
from spit.table.game import Game
from spit.table.kinds import KINDS
from spit.table.room import Room
from spit.table.table import Table
from spit.table.tutorial import tutorial_start
from tests.support.diagram import position as drawn
from tests.support.engine.chance import SharedChance
from tests.support.engine.games import playout
from tests.support.engine.port import ENGINE, compare
from tests.support.rule_sets import EVERY_RULE_SET

DEVICE_KINDS = [name for name, kind in KINDS.items() if not kind.between_people and not kind.daily]

_MOST_STEPS = 1500
_TICK_MS = 0.5
"""All times are whole ticks, so that the edges of waits are hit, and halves get rounded."""
_GAPS_MS = (0, 0, 0.5, 20, 50, 100, 100, 150.5, 200, 250, 400, 400, 500, 900)
_OFTEN_PLAYED = ("spit", "speed", "playground", "spit+slap+least-gap=0:1500", "speed+alternate")

_NEARLY_BLOCKED = """
    seat 0: 7H | 2C | 3D | JS | -; deck -
    seat 1: 2D | 3C | JD | QS | -; deck -
    piles: 6H | … 9S"""


class Sitting:
    """A Python room, with a log of each call that was made on it and of what came of it."""

    def __init__(self, name, record, setup, *, paused=False):
        self.name = name
        self.chance = SharedChance(name)
        self.room = Room(Table(Game(record, setup), paused=paused), self.chance, 0)
        self.now = 0
        self.calls, self.outcomes = [], []
        self.updates = ([], [])
        self._opening = {"record": record_value(record), "setup": setup, "paused": paused}

    @property
    def game(self):
        return self.room.table.game

    @property
    def question(self):
        return self._opening | {"chance": self.chance.drawn, "calls": self.calls}

    @property
    def answer(self):
        return {
            "calls": self.outcomes,
            "record": record_value(self.game.record),
            "devices": [seat.input_kind for seat in self.room.table.seats],
            "draws": len(self.chance.drawn),
        }

    def call(self, name, *args):
        """Calls `join`, `leave`, `receive` or only `advance`, at the present time."""
        room = self.room
        if name != "advance":
            getattr(room if name == "receive" else room.table, name)(*args, self.now)
        sent = [
            {"seats": recipients.seats, "message": message}
            for recipients, message in room.advance(self.now)
            if recipients.seats
        ]
        for each in sent:
            for seat in each["seats"] if isinstance(each["message"], messages.Update) else ():
                self.updates[seat].append(each["message"])
        wakeup = "Infinity" if room.next_wakeup == inf else room.next_wakeup
        self.calls.append([self.now, name, *args])
        self.outcomes.append({"sent": sent, "wakeup": wakeup, "was_relaxed": room.was_relaxed})

    def wait(self, ms, *, punctual=True):
        """Lets time pass. A timer that is not punctual fires only with the next call."""
        until = self.now + ms
        while punctual and self.room.next_wakeup <= until:
            self.now = max(self.now, ceil(self.room.next_wakeup / _TICK_MS) * _TICK_MS)
            self.call("advance")
        self.now = until


class Person:
    """Mostly plays well, but also slips, hammers, acts on an old view, pauses and resigns."""

    def __init__(self, sitting, seat, random):
        self._sitting, self._seat, self._random = sitting, seat, random
        self._n = 0
        self._slips = random.choice((0.02, 0.1, 0.25))

    def act(self):
        random, updates = self._random, self._sitting.updates[self._seat]
        if updates[-1].phase == "paused" and random.random() < 0.6:
            self._send(messages.Resume())
        elif random.random() < 0.025:
            random.choice((self._fiddle, self._fiddle, self._fiddle, self._reload, self._flood))()
        elif random.random() < self._slips:
            for _ in range(random.choice((1, 1, 2, 4))):
                self._send(self._anything(updates[-1]))
        elif any(each.phase == "choose" for each in updates[-3:]) and random.random() < 0.5:
            self._send(messages.Choose(self._next_n(), random.choice(PILES)))
        else:
            late = min(random.choice((1, 1, 1, 1, 2, 3)), len(updates))
            if request := self._sensible(updates[-late]):
                self._send(request)

    def set_options(self):
        random = self._random
        device = random.choice((None, "touch", "keys"))
        by_hand, relaxed, skips = (random.random() < share for share in (0.3, 0.25, 0.6))
        self._send(messages.Options(by_hand, relaxed, device, skips))

    def _send(self, message):
        self._sitting.call("receive", self._seat, message)

    def _next_n(self):
        self._n += 1
        return self._n

    def _sensible(self, update):
        view, seat, random = update.view, self._seat, self._random
        if update.phase == "ready":
            return messages.Ready(self._next_n(), seen=update.seq)
        if update.phase == "choose":
            return request_for(Choose(seat, random.choice(PILES)), update, self._next_n())
        for find in (legal_moves.turns, legal_moves.plays, legal_moves.uncovering_moves):
            if update.phase == "race" and (found := find(view, seat)):
                request = request_for(random.choice(found), update, self._next_n())
                if isinstance(request, messages.Play) and random.random() < 0.3:
                    return messages.Play(request.n, request.stack, request.card)
                return request
        return None

    def _anything(self, update):
        random, n = self._random, self._next_n()
        stack, stacks = random.randrange(MOST_STACKS), update.view.sides[self._seat].stacks
        up = stacks[stack].up if stack < len(stacks) and random.random() < 0.9 else ()
        card = up[-1] if up else random.choice(self._sitting.game.position.rules.pack)
        return random.choice(
            (
                *(messages.Play(n, stack, card, pile) for pile in (0, 0, 1, 1, None)),
                messages.Move(n, stack, card, random.randrange(MOST_STACKS)),
                messages.Turn(n, stack),
                messages.Choose(n, random.choice(PILES)),
                messages.Ready(n),
            )
        )

    def _fiddle(self):
        random = self._random
        if random.random() < 0.3:
            self.set_options()
        elif random.random() < 0.03:
            self._send(messages.Resign())
        else:
            repeat = messages.Ready(max(self._n - random.randrange(2), 1))
            others = (messages.Resume(), messages.Sync(), messages.Seen(1), repeat)
            self._send(random.choice((messages.Pause(), messages.Pause(), *others)))

    def _reload(self):
        self._sitting.call("leave", self._seat)
        self._sitting.wait(self._random.choice(_GAPS_MS))
        self._sitting.call("join", self._seat)

    def _flood(self):
        update = self._sitting.updates[self._seat][-1]
        self._send(self._anything(update))
        for _ in range(14):
            self._send(self._sensible(update) or messages.Turn(self._next_n(), 0))


def sitting(kind, number, rules=None):
    name = f"{kind} {number}"
    random, traits = Random(name), KINDS[kind]
    record = _record(traits, rules, random)
    rounds = random.choice((None, 1, SHORT_MATCH_ROUNDS))
    level = random.choice((1, 7.5, 12, 16.3, 20, 20))
    setup = messages.Setup(kind, level, rounds, rules=record.rules.name)
    paused = traits.starts_paused or (bool(record.actions) and random.random() < 0.7)
    found = Sitting(name, record, setup, paused=paused)
    seats = SEATS if traits.shared_screen else (0,)
    people = [Person(found, seat, random) for seat in seats]
    for seat, person in zip(seats, people, strict=True):
        found.call("join", seat)
        person.set_options()
    while len(found.calls) < _MOST_STEPS and found.game.result is None:
        gap = 3000 if random.random() < 0.02 else random.choice(_GAPS_MS)
        found.wait(gap, punctual=random.random() < 0.9)
        random.choice(people).act()
    for message in (messages.Pause(), messages.Resign(), messages.Ready(2**31), messages.Sync()):
        found.call("receive", 0, message)
    found.call("leave", 0)
    return found


def compare_table(sittings, engine=ENGINE):
    compare("sitting", {each.name: (each.question, each.answer) for each in sittings}, engine)


def _record(traits, rules, random):
    """A new game, or one that is resumed or tried again from somewhere in its course."""
    if traits.scripted:
        return Record(tutorial_start())
    if rules is None and random.random() < 0.08:
        return Record(drawn(_NEARLY_BLOCKED, random.choice(("spit", "playground"))))
    rules = rules or random.choice(random.choice((_OFTEN_PLAYED, EVERY_RULE_SET)))
    if not traits.starts_paused and random.random() < 0.6:
        return Record(shuffled(random, rules_named(rules)))
    whole = playout(random.getrandbits(32), rules)
    unfinished = list(enumerate(whole.positions[:-1], 1)) or [(0, whole.record.start)]
    out_of_decks = [(count, each) for count, each in unfinished if each.decks_are_empty]
    count, position = random.choice(random.choice((unfinished, out_of_decks or unfinished)))
    if traits.starts_paused:
        return Record(position)
    return Record(whole.deal, whole.record.actions[:count])
