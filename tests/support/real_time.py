"""A simulated player who meets the server's computer over a link, and knows only real time."""

from collections import deque
from math import inf
from random import Random
from typing import NamedTuple

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.sim.network import Link, Wire
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Options, Pong, Result, Setup
from spit.table.room import Room
from spit.table.table import Table


class Played(NamedTuple):
    result: Result
    real_ms: float


def play_in_real_time(
    seed, level, against, round_trip_ms, *, skips, jitter_ms=0, rounds=3, **terms
):
    setup = Setup(level=against, rounds=rounds, **terms)
    table = Table(Game(Record(shuffled(Random(seed), rules_named(setup.rules))), setup))
    room = Room(table, Random(f"{seed}/computer"), 0)
    player = Computer(0, Bot(0, skill_at(level), Random(f"{seed}/player")))
    up, down = (Wire(Link(round_trip_ms, jitter_ms), Random(f"{seed}/{way}")) for way in "ud")
    to_table, to_player, now = deque(), deque(), 0.0
    table.join(0, now)
    room.receive(0, Pong(round_trip_ms + jitter_ms), now)
    room.receive(0, Options(skip_ahead=skips), now)
    while True:
        said = [message for whom, message in room.advance(now) if 0 in whom.seats]
        to_player.extend((down.arrival(now), message) for message in said)
        if table.game.result:
            return Played(table.game.result, now)
        sent, heard = (queue[0][0] if queue else inf for queue in (to_table, to_player))
        now = max(now, min(sent, heard, player.next_wakeup, room.next_wakeup))
        assert now < inf
        if sent <= now:
            room.receive(0, to_table.popleft()[1], now)
        elif heard <= now:
            player.hear(to_player.popleft()[1], now)
        elif player.next_wakeup <= now:
            to_table.append((up.arrival(now), player.speak(now)))
