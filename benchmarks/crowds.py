"""Crowds: python -m benchmarks.crowds [VISITS] [--tournaments | --friends] [--trace SEED]

docs/measurements.md gives the method.
"""

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.support.crowd.crowd import VISITORS
from tests.support.crowd.friends import AmongFriends
from tests.support.crowd.lobby import AtTheLobby
from tests.support.crowd.run import Crowds
from tests.support.crowd.tournament import InATournament


def run(crowd, seeds):
    with Crowds() as crowds:
        return [(seed, crowds.run(seed, crowd=crowd)) for seed in seeds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("visits", nargs="?", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=1, help="The first crowd's seed.")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--trace", type=int, metavar="SEED", help="Print one crowd's traffic.")
    parser.add_argument("--tournaments", action="store_true", help="Each crowd plays one.")
    parser.add_argument("--friends", action="store_true", help="They call each other.")
    wanted = parser.parse_args()
    crowd = InATournament if wanted.tournaments else AmongFriends if wanted.friends else AtTheLobby
    if wanted.trace:
        with Crowds() as crowds:
            print(*crowds.run(wanted.trace, print, crowd).faults, sep="\n")
        return
    seeds = range(wanted.first, wanted.first + wanted.visits // VISITORS)
    counts, broken = Counter(), Counter()
    with ProcessPoolExecutor(wanted.jobs) as pool:
        for share in pool.map(
            partial(run, crowd), [seeds[at : at + 10] for at in range(0, len(seeds), 10)]
        ):
            for seed, story in share:
                counts += story.counts
                broken.update({promise for promise, _ in story.faults})
                for promise, how in story.faults:
                    print(f"seed {seed}: {promise}: {how}", flush=True)
    print(f"{len(seeds) * VISITORS} visits in {len(seeds)} crowds")
    print(", ".join(f"{what} {count}" for what, count in sorted(counts.items())))
    print(f"Crowds in which a promise was broken: {dict(broken) or 'none'}")
    raise SystemExit(bool(broken))


if __name__ == "__main__":
    main()
