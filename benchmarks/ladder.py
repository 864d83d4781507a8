"""The table of levels in docs/measurements.md: python -m benchmarks.ladder [GAMES]"""

import sys
from functools import partial
from statistics import mean

from spit.bots.bot import Bot
from spit.bots.levels import HIGHEST, LOWEST
from spit.sim.game import play_game
from spit.sim.series import Series, on_all_cores, play_series


def higher_wins(level, index):
    """The higher level takes each seat in turn."""
    seat = index % 2
    levels = (level, level - 1) if seat == 0 else (level - 1, level)
    return play_game(f"ladder/{level}/{index}", levels).result.winner == seat


def measured_pace(level):
    """From the last thing that made it think to its play or move, over ten games."""
    look, delays = Bot._consider_race, []

    def timed(bot, view, now, moment):
        look(bot, view, now, moment)
        if bot.intent:
            delays.append(bot.intent.due - now)

    Bot._consider_race = timed
    for index in range(10):
        play_game(f"pace/{index}", (level, level))
    Bot._consider_race = look
    return mean(delays)


def main(games):
    print("| Level | An action, s | Beats the level below |")
    print("|---|---|---|")
    for level in range(LOWEST, HIGHEST + 1):
        wins = (
            ""
            if level == LOWEST
            else f"{mean(on_all_cores(partial(higher_wins, level), games)):.0%}"
        )
        print(f"| {level} | {measured_pace(level) / 1000:.2f} | {wins} |", flush=True)
    for level in (1, 10, 20):
        share = mean(o.winner == 0 for o in play_series(Series(5 * games, level, (level, level))))
        print(f"Level {level} against itself, {5 * games} games: seat 0 wins {share:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
