"""How many actions whole games have: python -m benchmarks.longest [GAMES]"""

import sys
from functools import partial
from statistics import median

from spit.sim.game import play_game
from spit.sim.series import on_all_cores

RULES = ("spit", "spit+slap", "spit+alternate", "spit+four-stacks+no-wrap")


def actions(rules, index):
    """Equals make the longest games."""
    level = 1 + index % 20
    return len(play_game(f"longest/{index}", (level, level), rules).actions)


if __name__ == "__main__":
    for rules in RULES:
        found = [*on_all_cores(partial(actions, rules), int(sys.argv[1]) if sys.argv[1:] else 200)]
        print(f"{rules}: median {median(found):,.0f}, most {max(found):,}", flush=True)
