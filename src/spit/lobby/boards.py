"""The boards of today's deal and of the week: what counts, and who is listed in which place."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby.friendship import MOST_FRIENDS
from spit.lobby.ratings import is_inhuman, leaderboard
from spit.store import boards, friends, results
from spit.store.boards import DailyTry, Score
from spit.store.games import StoredGame
from spit.store.players import Player

LISTED = 10
_WEEK_S = 7 * 86_400
_FIRST_MONDAY = 4 * 86_400


class Placing(NamedTuple):
    place: int | None
    """`None` for the viewer's own row, below a list that ends before it."""
    player: Player
    value: int


class Boards(NamedTuple):
    daily: list[Placing]
    weekly: list[Placing]
    rating: list[Placing]


class FriendsToday(NamedTuple):
    ranked: list[Placing]
    others: list[DailyTry]
    """Those who have played come first."""


def week_of(now: int) -> int:
    """When the week began, which is on Monday at midnight UTC."""
    return now - (now - _FIRST_MONDAY) % _WEEK_S


def count_win(
    db: Connection, game: StoredGame, seated: Mapping[int, Player], winner: int, now: int
) -> None:
    """Counts a stored result if it is the winner's first over the loser this week.

    `seated` has the players as they were before it.
    """
    if len(seated) < 2 or any(each.bot for each in game.occupants.values()):
        return
    if is_inhuman(*results.cards_and_reaction(db, game.id, winner)):
        return
    week, player = week_of(now), seated[winner]
    wins = boards.wins_over(db, week, player.id, seated[1 - winner].id)
    if wins is None:
        boards.begin_week(db, week, player.id, player.finished + 1)
    elif sum(not is_inhuman(*win) for win in wins) == 1:
        boards.add_one_beaten(db, player.id)


def for_everyone(db: Connection, viewer: str | None, day: date, now: int) -> Boards:
    week = week_of(now)
    daily = quickest(db, day, LISTED)
    weekly = _placed(boards.most_beaten(db, week, LISTED))
    if viewer:
        daily = _with_own(daily, friends_today(db, viewer, day).ranked, viewer)
        weekly = _with_own(weekly, _placed(boards.most_beaten(db, week, 1, [viewer])), viewer)
    rated = [Score(player, round(player.rating)) for player in leaderboard(db, now)]
    return Boards(daily, weekly, _placed(rated))


def among_friends(db: Connection, viewer: str, day: date, now: int) -> Boards:
    ids = [viewer, *friends.friends_of(db, viewer)]
    weekly = boards.most_beaten(db, week_of(now), MOST_FRIENDS + 1, ids)
    return Boards(friends_today(db, viewer, day).ranked, _placed(weekly), [])


def quickest(db: Connection, day: date, limit: int) -> list[Placing]:
    return _placed(boards.quickest(db, day.isoformat(), limit))


def friends_today(db: Connection, viewer: str, day: date) -> FriendsToday:
    """The viewer is among them."""
    tries = boards.tries_among_friends(db, day.isoformat(), viewer)
    ranked = [Score(each.player, each.ms or 0) for each in tries if each.is_ranked]
    others = [each for each in tries if not each.is_ranked]
    return FriendsToday(
        _placed(sorted(ranked, key=lambda each: each.value)),
        sorted(others, key=lambda each: not each.has_played),
    )


def _placed(best_first: Sequence[Score]) -> list[Placing]:
    """Equal scores share a place."""
    places: dict[int, int] = {}
    return [
        Placing(places.setdefault(score.value, at), *score)
        for at, score in enumerate(best_first, start=1)
    ]


def _with_own(listed: list[Placing], more: list[Placing], viewer: str) -> list[Placing]:
    if any(each.player.id == viewer for each in listed):
        return listed
    return listed + [each._replace(place=None) for each in more if each.player.id == viewer]
