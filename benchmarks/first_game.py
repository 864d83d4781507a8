"""A newcomer's first game: python -m benchmarks.first_game [GAMES [SEED]].

The players are the computer's own, at each level's pace, and they know only real time. The first
table is played in the page's engine. The second, with lag, is played at the server's table, each
deal with and without skipping. It fails if a target is missed.
"""

import sys
from functools import partial
from math import sqrt
from statistics import NormalDist, mean, median

from spit.sim.series import on_all_cores
from tests.support.engine.port import ask
from tests.support.real_time import play_in_real_time

LEVELS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16)
LENGTHS = {"whole": (None, 1), "short": (3, 4)}
"""The rounds of each length, and how many times GAMES are played at it."""
MOST_WAITING, LONGEST_WAIT_MS, WITHIN_LEVELS, WINS = 0.12, 6000, 2, (0.6, 0.85)
LAGGED = [(level, link) for level in (1, 8, 16) for link in ((0, 0), (110, 60), (400, 100))]
"""Each level, and a link's round trip and jitter in ms."""


def first_games(games, seed, length, index):
    """One row of the first table, and whether it meets every target."""
    level, (rounds, times) = LEVELS[index], LENGTHS[length]
    case, games = {"level": level, "rounds": rounds}, games * times
    played = ask("firstGame", [case | {"seed": f"{seed}/{level}/{n}"} for n in range(games)])
    waiting = sum(sum(game["waits"]) for game in played) / sum(game["ms"] for game in played)
    longest = median(max(game["waits"], default=0) for game in played)
    gaps = [each - level for game in played for each in game["levels"][2:]]
    near, wins = mean(abs(gap) <= WITHIN_LEVELS for gap in gaps), mean(g["won"] for g in played)
    minutes = median(game["ms"] for game in played) / 60_000
    row = (
        f"| {length} | {level} | {waiting:.1%} | {longest / 1000:.1f} | {mean(gaps):+.1f} "
        f"| {near:.1%} | {wins:.0%} | {minutes:.1f} |"
    )
    is_met = waiting <= MOST_WAITING and longest <= LONGEST_WAIT_MS and near >= 0.95
    return row, is_met and (level <= 2 or WINS[0] <= wins <= WINS[1])


def lagged_matches(games, seed, index):
    """One row of the second table, and McNemar's z for the deals whose winner changed."""
    level, (round_trip, jitter) = LAGGED[index]

    def wins(number, skips):
        name = f"{seed}/{index}/{number}"
        played = play_in_real_time(name, level, level, round_trip, jitter_ms=jitter, skips=skips)
        return played.result.winner == 0

    pairs = [(wins(number, False), wins(number, True)) for number in range(games)]
    gained, lost = pairs.count((False, True)), pairs.count((True, False))
    z = (gained - lost) / sqrt(max(gained + lost, 1))
    without, skipping = (mean(column) for column in zip(*pairs, strict=True))
    return f"| {level} | {round_trip + jitter} | {without:.1%} | {skipping:.1%} | {z:+.1f} |", z


def main(games=300, seed=1):
    verdicts = []
    print("| Length | Pace | No move | Longest, s | Level's gap | Within 2 | Wins | Minutes |")
    print("|---" * 8 + "|")
    for length in LENGTHS:
        for row, is_met in on_all_cores(partial(first_games, games, seed, length), len(LEVELS)):
            print(row, "" if is_met else "missed", flush=True)
            verdicts.append(is_met)
    print("\n| Level | Round trip, ms | Wins without | With skipping | z |\n" + "|---" * 5 + "|")
    limit = NormalDist().inv_cdf(1 - 0.05 / 2 / len(LAGGED))
    for row, z in on_all_cores(partial(lagged_matches, games, seed), len(LAGGED)):
        print(row, flush=True)
        verdicts.append(abs(z) <= limit)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else "A target was missed.")
