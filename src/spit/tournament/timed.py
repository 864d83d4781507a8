"""Pairing those who are free in a timed tournament."""

from collections.abc import Collection, Sequence
from math import inf

from spit.tournament.standings import standings
from spit.tournament.state import Pair, Score, Tournament

WAIT_FOR_ANOTHER_MS = 7000
"""Two who have just met wait this long for anyone else, before they meet again."""
CROWD, WAIT_IN_A_CROWD_MS = 8, 30_000
"""With so many players some game will soon end, and the short wait would lock pairs together."""
_NEIGHBOURS = 12
_PLACES_FOR_EACH_MEETING = 4
"""Having met counts against a pair as much as standing this many places further apart."""
_PLACES_FOR_THE_LAST_OPPONENT = 50
_SITTERS_TRIED = 3


def next_pairs(
    tournament: Tournament, here: Collection[int], free: Collection[int]
) -> tuple[list[Pair], int | None]:
    """The pairs, and the one who sits out if their number is odd."""
    if len(free) < 2:
        return [], None
    costs = _Costs(tournament, len(here))
    ranked = sorted(free, key=costs.places.__getitem__)
    if len(ranked) % 2 == 0:
        return _pair_off(ranked, costs), None

    def turns_sat(number: int) -> tuple[bool, int]:
        return tournament.entrants[number].is_sitting_out, tournament.entrants[number].sat_out

    def demerit(choice: tuple[list[Pair], int]) -> tuple[int, float]:
        return -len(choice[0]), sum(costs.of(*pair) for pair in choice[0])

    fewest = min(map(turns_sat, ranked))
    sitters = [number for number in ranked if turns_sat(number) == fewest][:_SITTERS_TRIED]
    choices = [(_pair_off([n for n in ranked if n != one], costs), one) for one in sitters]
    pairs, sitter = min(choices, key=demerit)
    return pairs, sitter if pairs else None


class _Costs:
    """How badly two players suit each other."""

    def __init__(self, tournament: Tournament, players_here: int) -> None:
        self.places = {number: at for at, number in enumerate(standings(tournament))}
        self._tournament = tournament
        wait_ms = WAIT_IN_A_CROWD_MS if players_here >= CROWD else WAIT_FOR_ANOTHER_MS
        self._wait_ms = wait_ms if players_here > 2 else 0

    def of(self, first: int, second: int) -> float:
        one, other = (self._tournament.entrants[number].score for number in (first, second))
        repeats = _last_met(one, second) + _last_met(other, first)
        since = self._tournament.entrants[first].free_since or 0
        if repeats == 2 and self._tournament.clock.ms - since < self._wait_ms:
            return inf
        meetings = one.opponents.count(second)
        apart = abs(self.places[first] - self.places[second])
        return apart + _PLACES_FOR_EACH_MEETING * meetings + _PLACES_FOR_THE_LAST_OPPONENT * repeats


def _last_met(score: Score, opponent: int) -> bool:
    return score.last is not None and opponent in score.last.players


def _pair_off(ranked: Sequence[int], costs: _Costs) -> list[Pair]:
    """From the top, each takes the neighbour who suits them best."""
    pairs: list[Pair] = []
    left = list(ranked)
    while left:
        first = left.pop(0)
        second = min(left[:_NEIGHBOURS], key=lambda other: costs.of(first, other))
        left.remove(second)
        pairs.append((first, second))
    # The last two had no choice, so they change partners with their neighbours if that is better.
    if len(pairs) > 1:
        (a, b), (c, d) = pairs[-2:]
        ways = ([(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)])
        pairs[-2:] = min(ways, key=lambda way: sum(costs.of(*pair) for pair in way))
    return [pair for pair in pairs if costs.of(*pair) < inf]
