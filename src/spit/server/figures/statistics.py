"""A player's statistics: their totals, and how their figures change from game to game."""

from collections.abc import Callable
from datetime import datetime
from math import ceil
from statistics import median_low
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from spit.lobby.appearance import Reader, with_opponents
from spit.rules.house import rules_named
from spit.server.figures import charts
from spit.server.figures.trophies import Trophy, on_show, trophies_of
from spit.store import daily, drills, history
from spit.store.history import Past
from spit.store.players import Player

_FAMILIES = ("spit", "speed", "house")
_GAMES_LISTED, _GAMES_CHARTED = 5, 100
_POINTS, _FEWEST_POINTS = 12, 3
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


class Speed(NamedTuple):
    """Cards a minute."""

    lately: int
    gain: int
    games: int
    """How many the gain took."""
    points: str | None


class Statistics(NamedTuple):
    """What a player's page shows."""

    recent: list[Past]
    totals: list[Row[Any]]
    today: daily.Today
    dailies: daily.Totals
    days_in_a_row: int
    best_sprint: int | None
    trophies: list[Trophy]
    families: list[str]
    """The families of rules that the player has played."""
    family: str
    """The one that the rest are of."""
    speed: Speed | None
    trends: dict[str, Trend]
    latest: list[tuple[str, float]]
    """The label's key and the last value of each figure that has too few for a trend."""

    @property
    def wins(self) -> int:
        return sum(row.wins for row in self.totals) + self.dailies.won

    @property
    def stars(self) -> int:
        return sum(row.stars for row in self.totals)

    @property
    def trophies_on_show(self) -> list[Trophy]:
        return on_show(self.trophies)


def statistics_of(
    db: Connection, player: Player | None, reader: Reader, now: datetime, family: str = ""
) -> Statistics:
    """`now` is the reader's local time.

    For a `family` that the player has not played, that of their latest game stands in.
    """
    id, best_streak = (player.id, player.best_streak) if player else ("", 0)
    counted = history.finished(db, id, _GAMES_LISTED)
    listed = history.with_walkovers(db, id, counted, _GAMES_LISTED)[:_GAMES_LISTED]
    recent = with_opponents(db, reader, id, listed)
    totals, today = history.by_level(db, id), daily.today(db, id, now)
    dailies, practice = daily.totals(db, id), drills.totals(db, id)
    last_played = rules_named(counted[0].setup.rules).family if counted else _FAMILIES[0]
    played = {last_played, *(row.family for row in totals)}
    family = family if family in played else last_played
    series = _series_of(history.finished(db, id, _GAMES_CHARTED, family=family)[::-1])
    if player and player.is_provisional:
        del series["rating"]
    return Statistics(
        recent,
        totals,
        today,
        dailies,
        daily.streak(db, today, id),
        practice["sprint"].best if "sprint" in practice else None,
        trophies_of(totals, best_streak, dailies, practice),
        [each for each in _FAMILIES if each in played],
        family,
        _speed(series["speed"]) if series["speed"] else None,
        {name: _trend(values) for name, values in series.items() if len(values) >= FEWEST},
        [(f"stats.{name}", few[-1][1]) for name, few in series.items() if 0 < len(few) < FEWEST],
    )


def _speed(values: list[tuple[int, float]]) -> Speed:
    """Its line has a point for each few games, so that one odd game makes no peak."""
    figures = [figure for _, figure in values]
    each = ceil(len(figures) / _POINTS)
    ends = reversed(range(len(figures), 0, -each))
    medians = [median_low(figures[max(end - each, 0) : end]) for end in ends]
    points = charts.outline(medians) if len(medians) >= _FEWEST_POINTS else None
    if len(figures) < FEWEST:
        return Speed(round(figures[-1]), 0, len(figures), points)
    trend = _trend(values)
    lately = round(trend.lately)
    return Speed(lately, lately - round(trend.earlier), len(figures), points)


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
