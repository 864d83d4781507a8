"""The coach across games: python -m benchmarks.habits [PLAYERS [SEED]]

Each simulated player has one planted weakness or none, and plays short matches at their own level.
"""

import sys
from functools import partial
from random import Random
from statistics import mean

from spit.coach.habits import GAMES_READ, costliest_habit
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.sim.series import on_all_cores
from tests.support.coaching import evidence_in
from tests.support.learners import against_computer
from tests.support.weaknesses import WITH_WEAKNESS, WITHOUT_WEAKNESS

AFTER = (3, 6, GAMES_READ)


def verdicts(player, seed, index):
    """What is named after so many games."""
    level, games = (3, 10, 17)[index % 3], []
    for number in range(GAMES_READ):
        own = f"habits/{seed}/{player.__name__}/{index}/{number}"
        bot = player(0, level, Random(f"{own}/player"))
        games.append(
            evidence_in(against_computer(bot, level, own, rounds=SHORT_MATCH_ROUNDS).record, 0)
        )
    habits = [costliest_habit(games[:count]) for count in AFTER]
    return [habit and (habit.kind, habit.ranks) for habit in habits]


def main(players=15, seed=1):
    print(f"| Player | {' | '.join(f'Right after {count}' for count in AFTER)} | Names another |")
    print("|---" * (len(AFTER) + 2) + "|")
    for player in (*WITH_WEAKNESS, *WITHOUT_WEAKNESS):
        planted = player.weakness and (player.weakness, player.ranks)
        rows = list(on_all_cores(partial(verdicts, player, seed), players))
        right = (mean(named == planted for named in column) for column in zip(*rows, strict=True))
        other = mean(named not in (None, planted) for row in rows for named in row)
        shares = " | ".join(f"{share:.0%}" for share in (*right, other))
        print(f"| `{player.__name__}` | {shares} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
