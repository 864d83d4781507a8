"""The coach on planted weaknesses: python -m benchmarks.coach [GAMES [SEED [PLAYER...]]].

Each player meets the computer of its own level, for GAMES games at each of levels 3, 10 and 17. The
aim is that the coach names the planted weakness first in 90% of them. A weakness with few chances
to show is mostly missed where the player made the fault once or never, which one table counts.
"""

import sys
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from spit.coach.piles import larger_piles
from spit.coach.review import review
from spit.coach.runs import fault, prospects_in
from spit.coach.timeline import steps_of
from spit.coach.waits import waits_of
from spit.sim.series import on_all_cores
from tests.support.learners import against_computer
from tests.support.weaknesses import WITH_WEAKNESS, WITHOUT_WEAKNESS

LEVELS = (3, 10, 17)
RARE_KINDS = ("opened_run", "larger_pile")
TIMES_SHOWN = ("Never showed", "Showed once", "Twice", "More often")


class Verdict(NamedTuple):
    right: bool
    invented: bool
    review_ms: float
    shown: int | None
    """How often a weakness with few chances to show did so, in a game where it was missed."""


def times_shown(kind, record, seat):
    steps = list(steps_of(record))
    if kind == "larger_pile":
        return len(larger_piles(steps, seat, pace=1)[1])
    count = 0
    for wait in waits_of(steps, record.notes, seat):
        prospects = prospects_in(wait)
        if wait.done in prospects:
            best = max(prospects.values(), key=lambda one: one.worth)
            count += fault(prospects[wait.done], best) == kind
    return count


def verdict(player, level, seed, index):
    """Right is the planted weakness named first, with its ranks; or nothing, if there is none."""
    seed, seat = f"{seed}/{player.__name__}/{level}/{index}", index % 2
    record = against_computer(player(seat, level, Random(f"{seed}/player")), level, seed).record
    began = process_time()
    named = [(finding.kind, finding.ranks) for finding in review(record, seat).findings]
    review_ms = 1000 * (process_time() - began)
    planted = [(player.weakness, player.ranks)] if player.weakness else []
    right = named[:1] == planted
    rare_miss = not right and player.weakness in RARE_KINDS
    shown = times_shown(player.weakness, record, seat) if rare_miss else None
    return Verdict(right, any(one not in planted for one in named), review_ms, shown)


def print_misses(misses):
    print(f"\n| Player | Games missed | {' | '.join(TIMES_SHOWN)} |")
    print("|---" * (len(TIMES_SHOWN) + 2) + "|")
    for name, shown in misses.items():
        capped = [min(count, len(TIMES_SHOWN) - 1) for count in shown]
        counts = " | ".join(str(capped.count(count)) for count in range(len(TIMES_SHOWN)))
        print(f"| `{name}` | {len(shown)} | {counts} |")
    print()


def main(games=60, seed=1, *names):
    print(f"| Player | {' | '.join(f'Level {n}' for n in LEVELS)} | All | Names another |")
    print("|---" * (len(LEVELS) + 3) + "|")
    times, misses = [], {}
    for player in (*WITH_WEAKNESS, *WITHOUT_WEAKNESS):
        if names and player.__name__ not in names:
            continue
        rows = [
            list(on_all_cores(partial(verdict, player, level, seed), games)) for level in LEVELS
        ]
        whole = [one for row in rows for one in row]
        times += [one.review_ms for one in whole]
        if player.weakness in RARE_KINDS:
            misses[player.__name__] = [one.shown for one in whole if not one.right]
        shares = " | ".join(f"{mean(one.right for one in row):.1%}" for row in (*rows, whole))
        invented = mean(one.invented for one in whole)
        print(f"| `{player.__name__}` | {shares} | {invented:.1%} |", flush=True)
    print_misses(misses)
    print(f"A review takes a median {median(times):.0f} ms, and at most {max(times):.0f} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
