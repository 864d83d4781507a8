"""The table in docs/measurements.md: python -m benchmarks.fairness [GAMES [WORDS [CORES]]]

With WORDS, only the rows whose names hold them. It runs on all cores, or on CORES of them.
"""

import sys
from math import log

from spit.bots.levels import skill_at
from spit.sim.network import Link, Network
from spit.sim.series import Series, play_series

NEAR, FAR, MOBILE, PAST_THE_CAP = Link(20), Link(170), Link(110, 60), Link(300)
UNEVEN = Link(150, 12)
"""About as uneven as a link can be and still be pinged less."""
FAKER = Link(20, pong_delay_ms=150)
CAREFUL_FAKER = Link(20, pong_delay_ms=150, hides_answers=True)
TENTH_FASTER = log(1.1) / log(skill_at(1).pace_ms / skill_at(2).pace_ms)


def rows(games):
    few = games // 4
    for level in (10, 20):
        for name, link in (("170", FAR), ("mobile", MOBILE)):
            yield f"20 against {name}", games, (level, level), Network((NEAR, link))
            yield f"{name} against 20", games, (level, level), Network((link, NEAR))
            unfair = Network((NEAR, link), evens_out=False)
            yield f"20 against {name}, remedy off", few, (level, level), unfair
    for level in (10, 19):
        faster = (level + TENTH_FASTER, level)
        yield "10% faster, no lag", 2 * games, faster, None
        yield "10% faster, 170 against 20", 2 * games, faster, Network((FAR, NEAR))
        yield "10% faster, 20 against 170", 2 * games, faster, Network((NEAR, FAR))
        yield "10% faster, 300 against 20", few, faster, Network((PAST_THE_CAP, NEAR))
    for level in (10, 20):
        yield "20 against 300", few, (level, level), Network((NEAR, PAST_THE_CAP))
        yield "delays its pongs", few, (level, level), Network((FAKER, NEAR))
        yield "also hides what it has seen", few, (level, level), Network((CAREFUL_FAKER, NEAR))
    both_far = Network((FAR, FAR), evens_out=False)
    yield "10% faster, both at 170, remedy off", 2 * games, (19 + TENTH_FASTER, 19), both_far
    for level in (20, 10):
        for links in ((NEAR, PAST_THE_CAP), (PAST_THE_CAP, NEAR)):
            name = "friends, {} against {}".format(*(link.round_trip_ms for link in links))
            yield name, games, (level, level), Network(links, between_friends=True)
    for level in (10, 20):
        yield "20 against uneven", games, (level, level), Network((NEAR, UNEVEN))


def main(size="2000", words="", cores="0"):
    print("| Seat 0 against seat 1 | Level | Games | Seat 0 wins | Seats caught |")
    for seed, (name, games, levels, network) in enumerate(rows(int(size))):
        if words not in name:
            continue
        outcomes = list(play_series(Series(games, seed, levels, network=network), int(cores)))
        wins = sum(outcome.winner == 0 for outcome in outcomes) / games
        caught = [sum(outcome.distrusted[seat] for outcome in outcomes) for seat in (0, 1)]
        print(f"| {name} | {levels[1]} | {games} | {wins:.1%} | {caught} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
