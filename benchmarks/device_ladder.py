"""The ladder of the page's engine: python -m benchmarks.device_ladder [GAMES].

It plays in Node, and tests each figure against the Python's in docs/measurements.md.
"""

import re
import sys
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import NormalDist, mean, stdev

from spit.bots.levels import HIGHEST, LOWEST
from spit.sim.series import on_all_cores
from tests.support.engine.port import ask

DOCUMENTED = Path(__file__).parent.parent / "docs/measurements.md"
DOCUMENTED_GAMES, DOCUMENTED_PACE_GAMES = 400, 10
PACE_GAMES = 50
ROUNDING_S = 0.01
FALSE_ALARMS = 0.05
"""How often two equal engines would be said to differ, over all the tests together."""


def documented():
    """Each level's measured pace in seconds, and its share of wins against the level below."""
    row = r"^\| (\d+) \| ([\d.]+) \| (\d*)%? \|$"
    rows = re.findall(row, DOCUMENTED.read_text(encoding="utf-8"), re.MULTILINE)
    return {int(level): (float(s), int(wins) / 100 if wins else None) for level, s, wins in rows}


def higher_wins(level, games):
    """The higher level takes each seat in turn."""
    seatings = ((level, level - 1), (level - 1, level))
    duels = [{"seed": f"ladder/{level}/{i}", "levels": seatings[i % 2]} for i in range(games)]
    return mean(duel["winner"] == index % 2 for index, duel in enumerate(ask("duel", duels)))


def measured_pace(level):
    """The mean in seconds, and the standard deviation that it would have over one game."""
    duels = [{"seed": f"pace/{level}/{i}", "levels": (level, level)} for i in range(PACE_GAMES)]
    games = [(duel["ms"] / 1000, duel["decisions"]) for duel in ask("duel", duels)]
    decisions = mean(count for _, count in games)
    pace = mean(seconds for seconds, _ in games) / decisions
    return pace, stdev(seconds - pace * count for seconds, count in games) / decisions


def measure(games, index):
    level = LOWEST + index
    return *measured_pace(level), higher_wins(level, games) if index else None


def z_of_paces(port, spread, python):
    variance = spread**2 * (1 / PACE_GAMES + 1 / DOCUMENTED_PACE_GAMES) + ROUNDING_S**2 / 12
    return (port - python) / sqrt(variance)


def z_of_shares(port, games, python, python_games):
    pooled = (port * games + python * python_games) / (games + python_games)
    return (port - python) / sqrt(pooled * (1 - pooled) * (1 / games + 1 / python_games))


def main(games):
    python, scores, shares = documented(), [], []
    print("| Level | Pace, s | Documented | z | Beats the level below | Documented | z |")
    print("|---|---|---|---|---|---|---|")
    measured = on_all_cores(partial(measure, games), HIGHEST - LOWEST + 1)
    for level, (pace, spread, wins) in enumerate(measured, LOWEST):
        python_pace, python_wins = python[level]
        scores.append(z_of_paces(pace, spread, python_pace))
        row = f"| {level} | {pace:.3f} | {python_pace:.2f} | {scores[-1]:+.1f} |"
        if wins is not None:
            scores.append(z_of_shares(wins, games, python_wins, DOCUMENTED_GAMES))
            shares.append((wins, python_wins))
            row += f" {wins:.1%} | {python_wins:.0%} | {scores[-1]:+.1f} |"
        print(row, flush=True)
    wins, python_wins = map(mean, zip(*shares, strict=True))
    steps = len(shares)
    scores.append(z_of_shares(wins, steps * games, python_wins, steps * DOCUMENTED_GAMES))
    print(f"Over all levels: {wins:.1%} against {python_wins:.1%}, z = {scores[-1]:+.1f}")
    largest = max(map(abs, scores))
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / len(scores))
    print(f"The largest of {len(scores)} z is {largest:.1f}; Bonferroni's limit is {limit:.1f}")
    return largest <= limit


if __name__ == "__main__":
    agrees = main(int(sys.argv[1]) if sys.argv[1:] else 800)
    sys.exit(0 if agrees else "The port's ladder differs from the documented one.")
