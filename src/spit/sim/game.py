"""One game between two simulated seats."""

from math import inf
from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.records.record import MAX_ACTIONS, Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.rules.position import SEATS
from spit.sim.checks import Inspector
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table


def play_game(seed: str, levels: tuple[float, float], rules: str = "spit") -> Game:
    table = Table(Game(Record(shuffled(Random(seed), rules_named(rules))), Setup(rules=rules)))
    seats = [Computer(s, Bot(s, skill_at(levels[s]), Random(f"{seed}/{s}"))) for s in SEATS]
    run(table, seats)
    return table.game


def run(table: Table, seats: list[Computer]) -> None:
    """Jump from one wake-up to the next until nothing is left to happen."""
    inspector = Inspector(table)
    now = 0.0
    for seat in SEATS:
        table.join(seat, now)
    while len(table.game.actions) < MAX_ACTIONS:
        outgoing = table.drain()
        inspector.sent(outgoing)
        for recipients, message in outgoing:
            for computer in seats:
                if computer.seat in recipients.seats:
                    computer.hear(message, now)
        speaker = seats[seats[1].next_wakeup < seats[0].next_wakeup]
        table_wakes = table.next_wakeup
        now = min(table_wakes, speaker.next_wakeup)
        if now == inf:
            break
        if now == table_wakes:
            table.advance(now)
        else:
            request = speaker.speak(now)
            inspector.arrived(speaker.seat, request)
            table.receive(speaker.seat, request, now)
    inspector.finished()
