"""Tournaments played out on paper: the real pairing and scoring, with games of a made-up length."""

from itertools import islice
from random import Random

from spit.tournament import door, orders, round_robin, running
from spit.tournament.state import Entrant, Terms, Tournament

TURN_MS = 1000


def entered(format, count, **terms):
    tournament = Tournament(Terms(format=format, **terms), ["organiser"])
    for number in range(count):
        door.enter(tournament, Entrant(f"player {number}", f"Player {number}", "owl"))
    return tournament


def begun(format, count, seed=1, **terms):
    orders.start(tournament := entered(format, count, **terms), Random(seed))
    return tournament


def round_robin_after(count, rounds):
    """A round robin of an even number, with so many rounds played and the next in play."""
    tournament, at_once, random = begun("round-robin", count), count // 2, Random(rounds)
    fixtures = islice(round_robin.fixtures(tournament.draw), (rounds + 1) * at_once)
    for number, pair in enumerate(fixtures):
        running.seat(tournament, pair, f"{number:012}")
        if number < rounds * at_once:
            running.settle(tournament, tournament.playing[0], random.choice(pair), played=True)
    return tournament


def play_out(tournament, play, connected=None, each_turn=lambda: None):
    """`play` gives a pair's winner and the game's length. Gives the wait before each game."""
    ends, waits = {}, []
    while tournament.stage != "over":
        assert tournament.clock.ms < 24 * 3600_000, "it never ends"
        now = tournament.clock.ms
        for pairing in [each for each in tournament.playing if ends[each.game][1] <= now]:
            running.settle(tournament, pairing, ends[pairing.game][0], played=True)
        here = connected() if connected else range(len(tournament.entrants))
        for pair in running.advance(tournament, TURN_MS, here):
            (winner, ms), game = play(pair), f"game {len(ends)}"
            waits += [tournament.clock.ms - tournament.entrants[n].free_since for n in pair]
            ends[game] = winner, tournament.clock.ms + ms
            running.seat(tournament, pair, game)
        each_turn()
    return waits
