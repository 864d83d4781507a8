"""A player's statistics: their totals, and how their figures change from game to game."""

from collections.abc import Callable
from datetime import datetime
from statistics import median_low
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from spit.rules.house import rules_named
from spit.server.figures import charts
from spit.store import daily, history
from spit.store.history import Past

_FAMILIES = ("spit", "speed", "house")
_GAMES_LISTED, _GAMES_CHARTED = 5, 100
_LATELY = 10
"""A trend compares so many of the latest games with as many of the earliest."""
FEWEST = 10
"""With fewer values than this, a change says more about chance than about the player."""

_MEASURES: dict[str, Callable[[Past], float | None]] = {
    "speed": lambda past: round(past.cards_a_minute or 0, 1),
    "speed_with_waits": lambda past: round(past.cards_a_minute_with_waits or 0, 1),
    "reaction": lambda past: past.reaction_ms and round(past.reaction_ms / 1000, 2),
    "round_time": lambda past: (
        round(past.ms / past.rounds / 1000) if past.won and past.is_played_out else None
    ),
    "level": lambda past: past.setup.last_level if past.setup.traits.sets_level else None,
    "rating": lambda past: past.rating_after and round(past.rating_after),
}


class Trend(NamedTuple):
    """One figure over a player's games, with its medians over the first few and the last few."""

    values: list[tuple[int, float]]
    """Each game's number, and its figure."""
    line: charts.Line
    earlier: float
    lately: float


class Statistics(NamedTuple):
    """What stats.html shows."""

    recent: list[Past]
    totals: list[Row[Any]]
    today: daily.Today
    dailies: daily.Totals
    days_in_a_row: int
    families: list[str]
    """The families of rules that the player has played."""
    family: str
    """The one that `trends` and `latest` are of."""
    trends: dict[str, Trend]
    latest: list[tuple[str, float]]
    """The label's key and the last value of each figure that has too few for a trend."""


def statistics_of(db: Connection, player: str, family: str, now: datetime) -> Statistics | None:
    """There are none until a game has ended. `now` is the player's local time.

    For a `family` that they have not played, that of their latest game stands in.
    """
    if not (recent := history.finished(db, player, _GAMES_LISTED)):
        return None
    totals, today = history.by_level(db, player), daily.today(db, player, now)
    last_played = rules_named(recent[0].setup.rules).family
    played = {last_played, *(row.family for row in totals)}
    family = family if family in played else last_played
    series = _series_of(history.finished(db, player, _GAMES_CHARTED, family=family)[::-1])
    return Statistics(
        recent,
        totals,
        today,
        daily.totals(db, player),
        daily.streak(db, today, player),
        [each for each in _FAMILIES if each in played],
        family,
        {name: _trend(values) for name, values in series.items() if len(values) >= FEWEST},
        [(f"stats.{name}", few[-1][1]) for name, few in series.items() if 0 < len(few) < FEWEST],
    )


def _series_of(oldest_first: list[Past]) -> dict[str, list[tuple[int, float]]]:
    """Each figure's values, with the numbers of the games that have it."""
    counted = [past for past in oldest_first if past.is_counted]
    series = {
        name: [(past.number, value) for past in counted if (value := measure(past))]
        for name, measure in _MEASURES.items()
    }
    series["win_rate"] = _win_rates([past for past in counted if not past.day])
    return series


def _win_rates(games: list[Past]) -> list[tuple[int, float]]:
    """The wins in each run of ten games, under the number of its last game."""
    spans = (games[end - _LATELY : end] for end in range(_LATELY, len(games) + 1))
    return [(span[-1].number, sum(past.won for past in span)) for span in spans]


def _trend(values: list[tuple[int, float]]) -> Trend:
    figures = [figure for _, figure in values]
    few = min(len(figures) // 2, _LATELY)
    return Trend(values, charts.line(values), median_low(figures[:few]), median_low(figures[-few:]))
