"""Auto level on simulated players: python -m benchmarks.auto_level [PLAYERS [SEED [ROW...]]].

PLAYERS is for each row. Each plays 25 games, at a pace that varies by 0.3 of a level from game to
game. The aim is that they win 40% to 60% of games 6 to 25.
"""

import sys
from functools import partial
from statistics import mean

from spit.sim.series import on_all_cores
from tests.support.learners import Learner, career
from tests.support.weaknesses import CutsRunsShort, TakesTheLargerPile

GAMES = 25
SETTLING_GAMES = 5
LEARNERS = {
    **{f"Plays like level {level}": Learner(level) for level in (1, 4, 8, 12, 16, 20)},
    "Pace of 4, always thinks ahead": Learner(4, foresight=1),
    "Pace of 17, never thinks ahead": Learner(17, foresight=0),
    "Pace of 12, cuts runs short": Learner(12, habit=CutsRunsShort),
    "Pace of 12, takes the larger pile": Learner(12, habit=TakesTheLargerPile),
    "Improves from 3 to 9": Learner(3, gain=0.25),
}


def settled_games(name, seed, index):
    return career(LEARNERS[name], GAMES, f"{seed}/{name}/{index}")[SETTLING_GAMES:]


def main(players=8, seed=1, *rows):
    print(f"| Player | Wins, games {SETTLING_GAMES + 1} to {GAMES} | Mean level set |")
    print("|---|---|---|")
    for row, name in enumerate(LEARNERS, 1):
        if rows and row not in rows:
            continue
        careers = on_all_cores(partial(settled_games, name, seed), players)
        games = [game for played in careers for game in played]
        wins, level = mean(game.won for game in games), mean(game.level for game in games)
        print(f"| {name} | {wins:.0%} | {level:.1f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
