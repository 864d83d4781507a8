"""The coach's claims against a brute force: python -m benchmarks.claims [GAMES [SEED]]

It checks every moment of both players, in short matches under several sets of rules. It also reads
each sentence in each language, and checks its words alone against the position in the replay.
"""

import sys
from collections import Counter
from functools import partial

from spit.sim.series import on_all_cores
from tests.support.claims import claims_in_a_game


def main(games=2000, seed=1):
    counts = Counter()
    for claims in on_all_cores(partial(claims_in_a_game, seed), games):
        counts.update(claims)
    print("| Kind | Claims | False |\n|---|---|---|")
    for kind in sorted({kind for kind, _ in counts}):
        false = counts[kind, False]
        print(f"| `{kind}` | {counts[kind, True] + false:,} | {false} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
