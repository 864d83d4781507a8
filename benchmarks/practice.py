"""The figures of docs/measurements.md: python -m benchmarks.practice [stars|sprint|puzzles ...]

The players are the computer's own, and everything runs in the page's engine, in Node.

The aim for the sprint is that a player who is 20% faster outscores another in 80% of sprints on
different deals, where a tie is no win. The tapper who tries the puzzles plays any card that fits,
and is granted the best merge when none does.
"""

import sys
from statistics import mean, median

from spit.bots.levels import HIGHEST
from spit.coach.stars import stars_for_a_win
from tests.support.drills import PUZZLE_LEVELS, THEMES, faults_in, luck_of, share_outscored
from tests.support.engine.port import ask

MATCHES = 400
SPRINTS = 500
PUZZLES = 25
"""For each theme of each level."""


def stars():
    print("| Rung | The player's level | ★ | ★★ | ★★★ |\n|---|---|---|---|---|")
    for rung in (1, 5, 10, 15, 20):
        for level in sorted({rung, min(rung + 3, HIGHEST)}):
            seeds = range(1000 * level + 1, 1000 * level + 1 + MATCHES)
            games = ask("duel", [{"seed": s, "levels": [level, rung], "rounds": 3} for s in seeds])
            won = [stars_for_a_win(rung, g["lead"], g["speed"]) for g in games if g["winner"] == 0]
            shares = (f"{sum(got >= count for got in won) / MATCHES:.0%}" for count in (1, 2, 3))
            print(f"| {rung} | {level} | {' | '.join(shares)} |", flush=True)


def sprint():
    print("| Level | Median score | 20% faster | The faster outscores |\n|---|---|---|---|")
    for level in (1, 5, 10, 15, 20):
        slower, faster = (
            ask(
                "sprint", [{"seed": at + n, "level": level, "speed": speed} for n in range(SPRINTS)]
            )
            for at, speed in ((1, 1), (1 + SPRINTS, 1.2))
        )
        share = share_outscored(faster, slower)
        print(
            f"| {level} | {median(slower):.0f} | {median(faster):.0f} | {share:.0%} |", flush=True
        )


def puzzles():
    print("| Level | To shed | Solved by tapping | Faulty | Made in ms: median, most |")
    print("|---" * 5 + "|")
    for level in PUZZLE_LEVELS:
        themes = THEMES * PUZZLES
        cases = [
            {"seed": 1000 * level + n, "level": level, "theme": t} for n, t in enumerate(themes)
        ]
        made = ask("puzzle", cases)
        faulty = sum(bool(faults_in(*pair)) for pair in zip(made, themes, strict=True))
        shed, ms = (median(puzzle[key] for puzzle in made) for key in ("shed", "ms"))
        luck, most = mean(map(luck_of, made)), max(puzzle["ms"] for puzzle in made)
        print(
            f"| {level} | {shed:.0f} | {luck:.0%} | {faulty} | {ms:.0f}, {most:.0f} |", flush=True
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (stars, sprint, puzzles)}
    for name in sys.argv[1:] or parts:
        parts[name]()
