"""What the server knows of a player, as their device needs it."""

from collections.abc import Container
from dataclasses import astuple
from datetime import datetime

from msgspec import Struct, field
from sqlalchemy import Connection

from spit.lobby.appearance import Appearance, Reader, reader_for
from spit.lobby.friendship import MOST_ASKING
from spit.lobby.names import FACES
from spit.lobby.waiting import awaits_call
from spit.lobby.whereabouts import Missed, Place, whereabouts
from spit.server.play.levels import telling_games
from spit.store import challenges, copies, daily, drills, friends, games, history, tournaments
from spit.store.friends import Listed
from spit.store.players import Player

MISSED_CALL_S = 24 * 3600
"""For so long, home says that a friend has called."""


class PlayedGame(Struct):
    """A finished game, as auto level reads it."""

    game: str
    level: float
    won: bool
    pace_ms: int | None
    on_auto: bool


class SoloTable(Struct):
    """An unfinished solo game that runs on the server."""

    game: str
    kind: str


class Bests(Struct):
    own_speeds: dict[str, int] = {}
    """The most cards a minute, by the name of the rules."""
    speeds: dict[str, int] = {}
    """The same in games of earlier releases, which counted the waits too."""
    wins: dict[str, int] = {}
    """The quickest win in ms, by "LEVEL RULES LENGTH"."""
    stars: dict[str, int] = {}
    """The ladder's stars, by level."""


class DailyStreak(Struct, frozen=True):
    streak: int = 0
    has_today: bool = False
    ends_in_ms: int | None = None
    """How much of the player's day is left."""


class OwnTournament(Struct):
    id: str
    name: str


class Friend(Struct):
    id: str
    name: str
    face: str
    wins: int
    losses: int
    results: str
    """The player's latest against them, each "w" or "l", with the last one last."""
    link: str
    is_here: bool
    round: str | None
    """The challenge that they have left for the player."""
    has_called: bool
    """They have called lately, and the two have not played since."""


class Overview(Struct):
    """The defaults are those of a guest who has yet to be stored."""

    me: Appearance | None = None
    place: Place = Place("free")
    missed: tuple[Missed, ...] = ()
    played: list[PlayedGame] = []
    tables: list[SoloTable] = []
    copies: dict[str, int] = {}
    """How many actions each copy of an unfinished game has, the newest first."""
    bests: Bests = field(default_factory=Bests)
    latest_drills: list[str] = []
    """The id of the last result of each kind of drill."""
    daily: DailyStreak = DailyStreak()
    answered: str | None = None
    """A challenge of the player's that has a new answer."""
    tournament: OwnTournament | None = None
    """The latest that the player has a part in, unless it is over."""
    awaits_call: bool = False
    """Whether a call can come, so that the page should listen for it."""
    friends: list[Friend] = []
    asking: int = 0
    """How many have asked to be friends, and wait for an answer."""
    notice: str = ""
    """The host's, for the home screen."""


def overview_of(
    db: Connection,
    player: Player | None,
    stranger: Reader,
    local_time: datetime,
    here: Container[str],
    notice: str,
) -> Overview:
    if player is None:
        return Overview(notice=notice)
    reader = reader_for(db, stranger._replace(player=player.id))
    id, today = player.id, daily.today(db, player.id, local_time)
    where = whereabouts(db, id, now := int(local_time.timestamp()), reader)
    entered = tournaments.of_player(db, id, limit=3)
    going = (each for each in entered if each.stage != "over")
    listed = [_friend(each, reader, here, now) for each in friends.listed_for(db, id)]
    is_engaged = bool(listed) or where.place.name not in ("free", "result")
    return Overview(
        me=reader.appearance_of(player) if player.face or player.name else None,
        place=where.place,
        missed=where.missed,
        played=[PlayedGame(game, *astuple(how)) for game, how in telling_games(db, player).items()],
        tables=[SoloTable(*g) for g in games.in_progress(db, id) if not g.traits.between_people],
        copies=copies.lengths(db, id),
        bests=_bests(db, id),
        latest_drills=drills.latest_ids(db, id),
        daily=DailyStreak(
            daily.streak(db, today, id), daily.is_in_streak(db, today.day, id), today.ends_in_ms
        ),
        answered=challenges.unseen(db, id),
        tournament=next((OwnTournament(each.id, each.name) for each in going), None),
        awaits_call=is_engaged or (bool(entered) and awaits_call(db, id, now)),
        friends=listed,
        asking=friends.count_asking(db, id, MOST_ASKING),
        notice=notice,
    )


def _friend(listed: Listed, reader: Reader, here: Container[str], now: int) -> Friend:
    who, wins, losses, results, link, round, called_at = listed
    name = reader.name_of(who, is_chosen=True)
    is_here = not (who.hidden or who.barred) and who.id in here
    has_called = called_at is not None and now - called_at < MISSED_CALL_S
    face = who.face or FACES[0]
    return Friend(who.id, name, face, wins, losses, results, link, is_here, round, has_called)


def _bests(db: Connection, player: str) -> Bests:
    bests = Bests()
    for row in history.by_level(db, player):
        if row.family == "house":
            continue
        for best, speed in ((bests.own_speeds, row.best_own_speed), (bests.speeds, row.best_speed)):
            if speed:
                best[row.family] = max(speed, best.get(row.family, 0))
        if row.stars:
            bests.stars[str(row.level)] = row.stars
        for length, ms in (("whole", row.best_whole_ms), ("short", row.best_short_ms)):
            if row.level and ms is not None:
                bests.wins[f"{row.level} {row.family} {length}"] = ms
    return bests
