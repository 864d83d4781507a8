"""Today's deal in figures: the player's time and week, their friends' times, and everyone's."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby import boards
from spit.lobby.appearance import Reader
from spit.server.figures import charts
from spit.server.figures.calendar import Month, week_up_to
from spit.store import daily, friends

_FEWEST_FOR_A_CHART = 10
_LEADERS = 3


class DailyFigures(NamedTuple):
    """What daily.html shows."""

    board: daily.Scoreboard
    week: list[tuple[date, str]]
    days_played: set[date]
    """In the week, and in the calendar's month."""
    friends: boards.FriendsToday
    is_asked: bool
    """Whether someone asks to be the player's friend."""
    spread: charts.Spread | None
    leaders: list[boards.Placing]
    """They stand in for the chart, while there are too few times for one."""


def daily_figures(db: Connection, reader: Reader, today: daily.Today, month: Month) -> DailyFigures:
    id, week = reader.player, week_up_to(today.day, reader.language)
    board, spread = daily.scoreboard(db, today, id), None
    if sum(board.seconds.values()) >= _FEWEST_FOR_A_CHART:
        my_ms = board.mine.ms if board.mine and board.place else None
        spread = charts.spread(board.seconds, None if my_ms is None else my_ms // 1000)
    spans = ((month.first, month.last), (week[0][0], today.day))
    return DailyFigures(
        board,
        week,
        {day for span in spans for day in daily.days_played(db, *span, id)},
        boards.friends_today(db, id, today.day) if id else boards.FriendsToday([], []),
        id is not None and friends.is_asked(db, id),
        spread,
        [] if spread else boards.quickest(db, today.day, _LEADERS),
    )
