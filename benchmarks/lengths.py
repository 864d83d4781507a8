"""How long a game between equals lasts: python -m benchmarks.lengths [GAMES]

It prints `MINUTES` of scripts/engine_constants.py. The times include the countdowns.
"""

import sys
from functools import partial
from random import Random
from statistics import median

from spit.bots.bot import Bot
from spit.bots.levels import PRESETS, skill_at
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.sim.game import run
from spit.sim.series import on_all_cores
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table

LENGTHS = {
    "whole": Setup(),
    "short": Setup(rounds=SHORT_MATCH_ROUNDS),
    "speed": Setup(rules="speed"),
}


class Timed(Table):
    ended_at = 0.0

    def receive(self, seat, message, now):
        if not self.game.result:
            self.ended_at = now
        super().receive(seat, message, now)


def minutes(length, level, index):
    setup, seed = LENGTHS[length], f"lengths/{length}/{level}/{index}"
    table = Timed(Game(Record(shuffled(Random(seed), rules_named(setup.rules))), setup))
    run(table, [Computer(s, Bot(s, skill_at(level), Random(f"{seed}/{s}"))) for s in (0, 1)])
    return table.ended_at / 60_000


def main(games):
    for length in LENGTHS:
        medians = {
            level: round(median(on_all_cores(partial(minutes, length, level), games)), 1)
            for level in PRESETS.values()
        }
        print(f'"{length}": {medians},', flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
