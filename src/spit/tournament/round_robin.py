"""A round robin's fixtures, and which of them can begin."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from spit.tournament.state import Pair, Tournament


def fixtures(drawn: Sequence[int | None]) -> Iterator[Pair]:
    """Every pair once, round by round. With an odd number, each sits one round out.

    One place stays still, and the rest turn about it like a wheel.
    """
    ring = [None] * (len(drawn) % 2) + list(drawn)
    for _ in range(len(ring) - 1):
        for first, second in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            if first is not None and second is not None:
                yield first, second
        ring.insert(1, ring.pop())


def unplayed(tournament: Tournament) -> list[Pair]:
    """The fixtures that have no result."""
    met = [set(each.score.opponents) for each in tournament.entrants]
    return [(one, other) for one, other in fixtures(tournament.draw) if other not in met[one]]


def next_pairs(tournament: Tournament, here: set[int], free: Collection[int]) -> list[Pair]:
    """Each player takes their fixtures in order, and puts off those with someone who is away.

    Two who are free sit down when each is the other's next opponent.
    """
    due: list[Pair] = []
    for number in sorted(free) if len(free) > 1 else ():
        theirs = _fixtures_by_player(tuple(tournament.draw))[number]
        possible = here.difference(tournament.entrants[number].score.opponents)
        if (opponent := next(filter(possible.__contains__, theirs), None)) is not None:
            due.append(theirs[opponent])
    return [pair for pair, players in Counter(due).items() if players == 2]


@lru_cache(maxsize=8)
def _fixtures_by_player(drawn: tuple[int | None, ...]) -> dict[int, dict[int, Pair]]:
    """Each player's fixtures in order, by the opponent."""
    by_player: dict[int, dict[int, Pair]] = defaultdict(dict)
    for pair in fixtures(drawn):
        first, second = pair
        by_player[first][second] = by_player[second][first] = pair
    return by_player
