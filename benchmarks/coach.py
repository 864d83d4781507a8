"""The coach on planted weaknesses: python -m benchmarks.coach [GAMES [SEED [PLAYER...]]].

Prints a table for docs/coach.md. GAMES is for each player at each level.
"""

import sys
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from spit.coach.review import review
from spit.sim.learners import against_computer
from spit.sim.series import on_all_cores
from spit.sim.weaknesses import WITH_WEAKNESS, WITHOUT_WEAKNESS

LEVELS = (3, 10, 17)


class Verdict(NamedTuple):
    right: bool
    invented: bool
    review_ms: float


def verdict(player, level, seed, index):
    """Right is the planted weakness named first, with its ranks; or nothing, if there is none."""
    seed, seat = f"{seed}/{player.__name__}/{level}/{index}", index % 2
    record = against_computer(player(seat, level, Random(f"{seed}/player")), level, seed).record
    began = process_time()
    named = [(finding.kind, finding.ranks) for finding in review(record, seat).findings]
    review_ms = 1000 * (process_time() - began)
    planted = [(player.weakness, player.ranks)] if player.weakness else []
    return Verdict(named[:1] == planted, any(one not in planted for one in named), review_ms)


def main(games=60, seed=1, *names):
    print(f"| Player | {' | '.join(f'Level {n}' for n in LEVELS)} | All | Names another |")
    print("|---" * (len(LEVELS) + 3) + "|")
    times = []
    for player in (*WITH_WEAKNESS, *WITHOUT_WEAKNESS):
        if names and player.__name__ not in names:
            continue
        rows = [
            list(on_all_cores(partial(verdict, player, level, seed), games)) for level in LEVELS
        ]
        whole = [one for row in rows for one in row]
        times += [one.review_ms for one in whole]
        shares = " | ".join(f"{mean(one.right for one in row):.1%}" for row in (*rows, whole))
        invented = mean(one.invented for one in whole)
        print(f"| `{player.__name__}` | {shares} | {invented:.1%} |", flush=True)
    print(f"A review takes a median {median(times):.0f} ms, and at most {max(times):.0f} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
