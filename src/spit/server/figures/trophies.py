"""A player's trophies. None is stored: each follows from their totals."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row

from spit.bots.levels import HIGHEST
from spit.store import daily
from spit.store.results import PEOPLE, TOURNAMENTS

_ON_SHOW = 4


class Trophy(NamedTuple):
    name: str
    """Its messages are `trophy.NAME` and `trophy.NAME.text`."""
    icon: str
    needed: int
    reached: int

    @property
    def is_won(self) -> bool:
        return self.reached >= self.needed

    @property
    def share(self) -> float:
        return min(self.reached / self.needed, 1)


def trophies_of(
    totals: Sequence[Row[Any]],
    best_streak: int,
    dailies: daily.Totals,
    drills: Mapping[str, Row[Any]],
) -> list[Trophy]:
    """From the easiest to the hardest."""
    wins = sum(row.wins for row in totals) + dailies.won
    games = sum(row.games for row in totals) + dailies.played
    wins_at = {at: sum(r.wins for r in totals if r.level == at) for at in (PEOPLE, TOURNAMENTS)}
    classic = [row for row in totals if row.family == "spit"]
    level = max((row.level for row in classic if row.wins and row.level > PEOPLE), default=0)
    sprint, puzzles = drills.get("sprint"), drills.get("puzzle")
    return [
        Trophy("first_win", "play", 1, wins),
        Trophy("cup", "tournament", 1, wins_at[TOURNAMENTS]),
        Trophy("in_a_row", "match", 5, best_streak),
        Trophy("week", "streak", 7, dailies.best_streak),
        Trophy("people", "friend", 10, sum(wins_at.values())),
        Trophy("puzzles", "luck", 25, puzzles.total if puzzles else 0),
        Trophy("stars", "star", 15, sum(row.stars for row in totals)),
        Trophy("sprint", "practice", 50, sprint.best if sprint else 0),
        Trophy("speed", "skip", 60, max((row.best_own_speed or 0 for row in classic), default=0)),
        Trophy("games", "nice", 100, games),
        Trophy("month", "daily", 30, dailies.best_streak),
        Trophy("top", "tournament", HIGHEST, level),
    ]


def on_show(trophies: Sequence[Trophy]) -> list[Trophy]:
    """The hardest that are won, and then those that are nearest: at least one, if any is left."""
    to_win = sorted((each for each in trophies if not each.is_won), key=lambda each: -each.share)
    won = [each for each in reversed(trophies) if each.is_won]
    return [*won[: _ON_SHOW - bool(to_win)], *to_win][:_ON_SHOW]
