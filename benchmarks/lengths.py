"""How long a game against an equal computer lasts: python -m benchmarks.lengths [GAMES]

It prints `MINUTES` of scripts/engine_constants.py. The times are real ones, with the countdowns and
with skipping ahead.
"""

import sys
from functools import partial
from statistics import median

from spit.bots.levels import PRESETS
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.sim.series import on_all_cores
from tests.support.real_time import play_in_real_time

LENGTHS = {"whole": ("spit", None), "short": ("spit", SHORT_MATCH_ROUNDS), "speed": ("speed", None)}


def minutes(length, level, index):
    seed, (rules, rounds) = f"lengths/{length}/{level}/{index}", LENGTHS[length]
    played = play_in_real_time(seed, level, level, 0, skips=True, rules=rules, rounds=rounds)
    return played.real_ms / 60_000


def main(games):
    for length in LENGTHS:
        medians = {
            level: round(median(on_all_cores(partial(minutes, length, level), games)), 1)
            for level in PRESETS.values()
        }
        print(f'"{length}": {medians},', flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
