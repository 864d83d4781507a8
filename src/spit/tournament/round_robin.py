"""A round robin's fixtures, and which of them can begin."""

from collections.abc import Collection, Iterator, Sequence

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


def unplayed(tournament: Tournament) -> Iterator[Pair]:
    begun = {each.players for each in (*tournament.played, *tournament.playing)}
    return (pair for pair in fixtures(tournament.draw) if pair not in begun)


def next_pairs(tournament: Tournament, here: Collection[int], free: Collection[int]) -> list[Pair]:
    """Each player takes their fixtures in order, and puts off those with someone who is away."""
    pairs, unclaimed = [], set(free)
    for first, second in unplayed(tournament) if len(free) > 1 else ():
        if first in here and second in here:
            if first in unclaimed and second in unclaimed:
                pairs.append((first, second))
            unclaimed -= {first, second}
        if len(unclaimed) < 2:
            break
    return pairs
