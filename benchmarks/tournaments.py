"""How well each format finds the best, and how long it takes: python -m benchmarks.tournaments

The real pairing and scoring run on paper. Each game is drawn from a bank of simulated ones.
"""

from collections import defaultdict
from itertools import combinations_with_replacement
from random import Random
from statistics import mean, median

from spit.tournament.messages import estimated_minutes
from spit.tournament.standings import standings
from tests.support.engine.port import ask
from tests.support.tournaments import begun, play_out

FORMATS = ("timed", "round-robin", "knockout")
GAMES = {"one round": ("spit", 1), "three rounds": ("spit", 3), "Speed": ("speed", None)}
CLASS = [7] + [6] * 2 + [5] * 3 + [4] * 5 + [3] * 6 + [2] * 6 + [1] * 7
"""Each player's level. The first is the best, by one level."""
GAMES_A_PAIR = 100
TOURNAMENTS = 400
TIMED_FOR_LENGTH = 20


def bank_of(rules, rounds):
    """For two levels, games as whether the first won and how long they lasted."""
    pairs = [*combinations_with_replacement(sorted(set(CLASS)), 2)] * GAMES_A_PAIR
    cases = [
        {"seed": seed, "levels": pair, "rounds": rounds, "rules": rules}
        for seed, pair in enumerate(pairs, 1)
    ]
    bank = defaultdict(list)
    for (low, high), game in zip(pairs, ask("duel", cases), strict=True):
        bank[low, high].append((game["winner"] == 0, game["lasted"]))
        bank[high, low].append((game["winner"] == 1, game["lasted"]))
    return bank


def play(bank, format, levels, seed, **terms):
    tournament, random = begun(format, len(levels), seed, **terms), Random(seed)

    def game(pair):
        has_first_won, ms = random.choice(bank[levels[pair[0]], levels[pair[1]]])
        return pair[not has_first_won], ms

    play_out(tournament, game)
    return tournament


def finding_the_best(bank):
    print("| Format | The best is in the top three | The best is first | Minutes |")
    print("|---" * 4 + "|")
    for format in FORMATS:
        places, minutes = [], []
        for seed in range(TOURNAMENTS):
            levels = Random(-seed).sample(CLASS, len(CLASS))
            ended = play(bank, format, levels, seed)
            places.append([levels[number] for number in standings(ended)].index(CLASS[0]))
            minutes.append(ended.clock.ms / 60_000)
        shares = (f"{mean(place < top for place in places):.0%}" for top in (3, 1))
        print(f"| {format} | {' | '.join(shares)} | {median(minutes):.0f} |", flush=True)


def lengths(name, bank, rules, rounds):
    for format in FORMATS:
        cells = []
        for count in (4, 9, 30):
            terms = {"rules": rules, "rounds": rounds or 1}
            ended = [
                play(bank, format, Random(seed).sample(CLASS, count), seed, **terms)
                for seed in range(TIMED_FOR_LENGTH)
            ]
            said = estimated_minutes(ended[0].terms, format, count)
            cells.append(f"{said} / {median(each.clock.ms for each in ended) / 60_000:.1f}")
        print(f"| {name} | {format} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    banks = {name: bank_of(*game) for name, game in GAMES.items()}
    print("| Game | Format | Minutes said / taken: 4 players | 9 | 30 |\n" + "|---" * 5 + "|")
    for name, game in GAMES.items():
        lengths(name, banks[name], *game)
    finding_the_best(banks["one round"])
