"""What a match adds up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance

from spit.arena.faults import FaultKind
from spit.arena.match import Match, Pair

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Forfeits:
    """The games that one contender lost by one kind of fault, with the first as an example."""

    by: str
    kind: FaultKind
    first_game: int
    message: str
    games: int = 0


@dataclass(frozen=True)
class Score:
    """The result of a match, from the first contender's side."""

    opponent: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    ms_a_decision: float | None
    forfeits: list[Forfeits]


def score(match: Match, pairs: Sequence[Pair]) -> Score:
    games = [game for pair in pairs for game in pair]
    forfeits: dict[tuple[int, FaultKind], Forfeits] = {}
    for game in games:
        if game.fault:
            loser, (kind, message) = 1 - game.winner, game.fault
            first = Forfeits(match.contenders[loser].name, kind, game.number, message)
            forfeits.setdefault((loser, kind), first).games += 1
    wins = [sum(game.winner == 0 for game in pair) for pair in pairs]
    decisions = sum(game.decisions for game in games)
    return Score(
        opponent=match.contenders[1].name,
        games=len(games),
        wins=sum(wins),
        win_rate=sum(wins) / len(games),
        interval=interval(wins),
        ms_a_decision=sum(game.cpu_ms for game in games) / decisions if decisions else None,
        forfeits=list(forfeits.values()),
    )


def interval(wins: Sequence[int]) -> tuple[float, float]:
    """Wilson's 95% interval of a win rate, from the games won of each pair.

    A pair's games are not independent. If they tend to go alike it counts as less than two games.
    It never counts as more, because a few even pairs would otherwise claim certainty.
    """
    shares = [won / 2 for won in wins]
    rate = fmean(shares)
    if rate in (0, 1) or len(shares) < 2:
        games_a_pair = 1.0
    else:
        of_one_game = rate * (1 - rate)
        games_a_pair = max(1, of_one_game / max(variance(shares), of_one_game / 2))
    pull = _Z**2 / (games_a_pair * len(shares))
    middle, half = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return max(0.0, (middle - half) / (1 + pull)), min(1.0, (middle + half) / (1 + pull))
