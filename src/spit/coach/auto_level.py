"""The level at which a player should win half their games.

Strength is the level whose pace the player has, plus an edge for all that pace does not show.
One game tells the pace well. The edge is learnt from wins and losses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

from spit.bots.levels import HIGHEST, LOWEST, rung_of, skill_at

GAMES_REMEMBERED = 25

ODDS_PER_LEVEL = 1.25
"""What one level is worth, in log odds of winning. Half a level is 15 points of win rate."""
FLUKES = 0.02
"""The share of games that are won or lost whatever the level, such as by an interruption."""
NEWEST_PACE_WEIGHT = 0.5
EDGE_SPREAD = 2.0
"""How many levels the edge may plausibly be. One bad habit can cost over two, but with a wider
spread, luck would swing the level."""
EDGE_SPREAD_WITHOUT_PACE = 5.0
EDGE_DRIFT = 0.2
"""The chance, each game, that the edge moves one step up, and likewise down."""
EDGE_TAILS = 5
"""The degrees of freedom of the prior, which is a Student's t."""
EDGES_PER_LEVEL = 4
PACE_BEYOND_LADDER = 3
"""How many levels a pace may count for beyond either end of the ladder."""
_MOST_STEPS = EDGES_PER_LEVEL * HIGHEST
_EDGES = [step / EDGES_PER_LEVEL for step in range(-_MOST_STEPS, _MOST_STEPS + 1)]


@dataclass(frozen=True, slots=True)
class PastGame:
    level: float
    won: bool
    pace_ms: int | None
    on_auto: bool = False


def next_level(history: Sequence[PastGame]) -> int:
    """The level for the next game. `history` runs from the oldest game to the newest."""
    games = history[-GAMES_REMEMBERED:]
    if not games:
        return LOWEST
    first_pace = next((game.pace_ms for game in games if game.pace_ms), None)
    paced = _level_with_pace(first_pace) if first_pace else games[0].level
    spread = EDGE_SPREAD if first_pace else EDGE_SPREAD_WITHOUT_PACE
    # The prior belief in each edge. Its tails are heavy, so that results can overrule the pace.
    beliefs = [
        (1 + (edge / spread) ** 2 / EDGE_TAILS) ** (-(EDGE_TAILS + 1) / 2) for edge in _EDGES
    ]
    for game in games:
        if game.pace_ms:
            paced += NEWEST_PACE_WEIGHT * (_level_with_pace(game.pace_ms) - paced)
        beliefs = [
            belief * _likelihood(game, paced + edge)
            for belief, edge in zip(_drifted(beliefs), _EDGES, strict=True)
        ]
    level, (*earlier, last) = rung_of(paced + _median_edge(beliefs)), games
    rung = rung_of(last.level)
    if last.won and all(rung_of(game.level) < rung for game in earlier if game.won):
        level = max(level, rung + 1)  # a new highest win climbs the ladder
    elif last.on_auto:  # a loss never raises the level, and a win never lowers it
        level = max(level, rung) if last.won else min(level, rung)
    return min(max(level, LOWEST), HIGHEST)


def _level_with_pace(pace_ms: int) -> float:
    slowest, fastest = skill_at(LOWEST).pace_ms, skill_at(HIGHEST).pace_ms
    level = LOWEST + (HIGHEST - LOWEST) * log(max(pace_ms, 1) / slowest) / log(fastest / slowest)
    return min(max(level, LOWEST - PACE_BEYOND_LADDER), HIGHEST + PACE_BEYOND_LADDER)


def _likelihood(game: PastGame, strength: float) -> float:
    wins = 1 / (1 + exp(ODDS_PER_LEVEL * (game.level - strength)))
    return FLUKES + (1 - 2 * FLUKES) * (wins if game.won else 1 - wins)


def _drifted(beliefs: list[float]) -> list[float]:
    """The beliefs, blurred a little. Players change, so old results must count for less."""
    below, above = [beliefs[0], *beliefs[:-1]], [*beliefs[1:], beliefs[-1]]
    return [
        belief + EDGE_DRIFT * (lower + upper - 2 * belief)
        for lower, belief, upper in zip(below, beliefs, above, strict=True)
    ]


def _median_edge(beliefs: list[float]) -> float:
    left, step = sum(beliefs) / 2, _EDGES[1] - _EDGES[0]
    for edge, belief in zip(_EDGES, beliefs, strict=True):
        if left <= belief:
            return edge + step * (left / belief - 0.5)
        left -= belief
    return _EDGES[-1]
