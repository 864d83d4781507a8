"""The reports, players and tournaments that the host's page lists."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby import cases, codes, moderation
from spit.lobby.cases import Case
from spit.lobby.likeness import holds
from spit.store import activity, players, reports, tournaments
from spit.store.players import Player
from spit.store.tournaments import Stored

MOST_CASES = 30
MOST_PLAYERS, MOST_BARRED, MOST_TOURNAMENTS = 10, 100, 8


class Cases(NamedTuple):
    open: list[Case]
    open_count: int
    done: list[Case]
    players: Mapping[str, Player]
    games: Mapping[str, bool]
    """Whether each has ended. One that is no longer stored is missing."""


class Players(NamedTuple):
    found: list[Player]
    has_more: bool
    barred: list[Player]
    reports: Mapping[str, int]
    """How many open reports there are of each player."""


class Tournaments(NamedTuple):
    found: list[tuple[Stored, int]]
    """Each with the time of its last change."""
    has_more: bool


def of_cases(db: Connection) -> Cases:
    waiting, done = cases.listed(db)
    shown = [*waiting[:MOST_CASES], *done[:MOST_CASES]]
    reported = players.by_ids(db, {case.player for case in shown if case.player})
    games = {game for case in shown for game in case.games}
    return Cases(
        waiting[:MOST_CASES],
        len(waiting),
        done[:MOST_CASES],
        {each.id: each for each in reported},
        activity.have_ended(db, games),
    )


def of_players(db: Connection, words: str) -> Players:
    found = moderation.find(db, words, MOST_PLAYERS + 1) if words else []
    shown, barred = found[:MOST_PLAYERS], players.barred(db, MOST_BARRED)
    counts = reports.count_open(db, [each.id for each in (*shown, *barred)])
    return Players(shown, found != shown, barred, counts)


def of_tournaments(db: Connection, words: str) -> Tournaments:
    """Those with this code or title, or with no words the unfinished ones. The latest first."""
    coded = tournaments.by_code(db, codes.read_code(words) or "")

    def is_sought(each: tournaments.ListedTournament) -> bool:
        return not words or each.id == coded or holds(each.name, words)

    listed = tournaments.latest(db, is_sought, MOST_TOURNAMENTS + 1, with_finished=bool(words))
    found = [
        (stored, each.changed_at)
        for each in listed[:MOST_TOURNAMENTS]
        if (stored := tournaments.load(db, each.id))
    ]
    return Tournaments(found, len(listed) > MOST_TOURNAMENTS)
