"""How a player's figures change from game to game."""

from collections.abc import Callable
from statistics import median_low
from typing import NamedTuple

from spit.server.figures import charts
from spit.store.history import Past

_LATELY = 10
FEWEST = 10
"""With fewer values than this, a change says more about chance than about the player."""

_MEASURES: dict[str, Callable[[Past], float | None]] = {
    "speed": lambda past: past.cards_a_minute and round(past.cards_a_minute, 1),
    "reaction": lambda past: past.reaction_ms and round(past.reaction_ms / 1000, 2),
    "round_time": lambda past: (
        round(past.ms / past.rounds / 1000) if past.won and past.is_played_out else None
    ),
    "level": lambda past: past.setup.level if past.setup.traits.sets_level else None,
    "rating": lambda past: past.rating_after and round(past.rating_after),
}


class Trend(NamedTuple):
    """One figure over a player's games, with its medians over the first few and the last few."""

    values: list[tuple[int, float]]
    """Each game's number, and its figure."""
    line: charts.Line
    earlier: float
    lately: float

    @property
    def is_telling(self) -> bool:
        return len(self.values) >= FEWEST


def trends_of(oldest_first: list[Past]) -> dict[str, Trend]:
    """The trend of each figure that any of these games has."""
    telling = [past for past in oldest_first if past.is_counted]
    series = {
        name: [(past.number, value) for past in telling if (value := measure(past))]
        for name, measure in _MEASURES.items()
    }
    series["win_rate"] = _win_rates([past for past in telling if not past.day])
    return {name: _trend(values) for name, values in series.items() if values}


def _win_rates(games: list[Past]) -> list[tuple[int, float]]:
    """The wins in each run of ten games, under the number of its last game."""
    spans = (games[end - _LATELY : end] for end in range(_LATELY, len(games) + 1))
    return [(span[-1].number, sum(past.won for past in span)) for span in spans]


def _trend(values: list[tuple[int, float]]) -> Trend:
    figures = [figure for _, figure in values]
    few = max(min(len(figures) // 2, _LATELY), 1)
    return Trend(values, charts.line(values), median_low(figures[:few]), median_low(figures[-few:]))
