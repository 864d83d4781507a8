"""The top strategy against any legal play: python -m benchmarks.strategy [GAMES].

Both have the same pace, each deal is played from both seats, and the opponent judges piles
perfectly. The aim is to win 65% by the classic rules, with under a millisecond for a decision.
"""

import sys
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean, quantiles
from time import thread_time
from unittest.mock import patch

from spit.arena.contenders import ANY_LEGAL_PLAY, contender_named
from spit.bots import bot as bots
from spit.bots.bot import Bot
from spit.bots.levels import HIGHEST, Look, skill_at, thinking_ms
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.sim.game import run
from spit.sim.series import on_all_cores
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table

PACE_MS = skill_at(10).pace_ms


class Timed(Bot):
    """Remembering is charged to the next decision."""

    def __init__(self, seat, seed, remembers):
        super().__init__(seat, replace(skill_at(HIGHEST), pace_ms=PACE_MS), Random(seed))
        self.remembers, self.ms, self._owed = remembers, [], 0

    def see(self, view):
        began = thread_time()
        if self.remembers:
            super().see(view)
        self._owed += thread_time() - began

    def pick(self, view, plays, moves):
        began = thread_time()
        action = super().pick(view, plays, moves)
        self.ms.append(1000 * (thread_time() - began + self._owed))
        self._owed = 0
        return action


def flat_thinking_ms(pace_ms, _look, _choices, random):
    return thinking_ms(pace_ms, Look.FRESH_LOOK, 1, random)


def play(rules, remembers, flat, index):
    seed, seat = f"strategy/{index // 2}", index % 2
    game = Game(Record(shuffled(Random(seed), rules_named(rules))), Setup(rules=rules))
    plain = replace(contender_named(ANY_LEGAL_PLAY).source, pace_ms=PACE_MS)
    top = Timed(seat, f"{seed}/{seat}", remembers)
    seated = {seat: top, 1 - seat: Bot(1 - seat, plain, Random(f"{seed}/{1 - seat}"))}
    with patch.object(bots, "thinking_ms", flat_thinking_ms if flat else thinking_ms):
        run(Table(game), [Computer(each, seated[each]) for each in (0, 1)])
    return game.position.winner == seat, top.ms


def main(games):
    print("| Top strategy | Wins | Mean decision, ms | 99.9th percentile, ms |\n|---|---|---|---|")
    for name, *how in (
        ("as it plays", "spit", True, False),
        ("without its memory", "spit", False, False),
        ("with every action as slow as any other", "spit", True, True),
        ("in Playground", "spit+shuffle+slap", True, False),
        ("in Speed", "speed", True, False),
    ):
        played = list(on_all_cores(partial(play, *how), games))
        ms = [one for _, times in played for one in times]
        wins, slow = mean(won for won, _ in played), quantiles(ms, n=1000)[-1]
        print(f"| {name} | {wins:.1%} | {mean(ms):.3f} | {slow:.2f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
