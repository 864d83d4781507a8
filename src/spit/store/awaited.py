"""What players are waiting for: searches, games with people, tournaments, and friends' calls."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, String, bindparam, exists, false, or_, select

from spit.store.friends import ARE_FRIENDS, BOTH, mine
from spit.store.invitations import INVITED_SEAT, IS_OPEN
from spit.store.schema import entrants, entries, games, searches, seats, tournaments
from spit.store.searches import Search
from spit.table.kinds import KINDS
from spit.tournament.state import Stage


class Seat(NamedTuple):
    """A seat in an unfinished game between people."""

    player: str
    game: str
    owner: str | None
    tournament: str | None
    is_invitation: bool
    """The game is an invitation that has yet to begin."""
    has_opponent: bool


class Entry(NamedTuple):
    """A player's place in a tournament that is unfinished, or may yet be played again."""

    player: str
    tournament: str
    name: str
    stage: Stage
    changed_at: int


class Since(NamedTuple):
    """The times before which a search or a finished tournament no longer counts."""

    search_started: int
    search_seen: int
    tournament_ended: int


_IS_SEEKING = (
    searches.c.stopped == false(),
    searches.c.started_at > bindparam("search_started"),
    searches.c.seen_at > bindparam("search_seen"),
    ~searches.c.id.startswith("-"),  # it is named
)
_IS_SEATED = (
    seats.c.number.is_(None),
    games.c.id == seats.c.game,
    games.c.ended_at.is_(None),
    or_(*(games.c.kind == kind for kind, traits in KINDS.items() if traits.between_people)),
)
# An organiser has an entry whether or not they play. Only the entrants' JSON tells which.
_PLAYS = ~tournaments.c.content.contains(entries.c.player) | exists().where(
    entrants.c.tournament == entries.c.tournament,
    entrants.c.content.contains('"player":"' + entries.c.player),
    *(~entrants.c.content.contains(f'"state":"{gone}"') for gone in ("left", "removed")),
)
# A finished tournament hands its code to the one that follows it.
_MAY_BE_PLAYED_AGAIN = tournaments.c.code.is_not(None) & (
    tournaments.c.changed_at > bindparam("tournament_ended")
)
_IS_ENTERED = (
    entries.c.is_in,
    tournaments.c.id == entries.c.tournament,
    (tournaments.c.stage != "over") | _MAY_BE_PLAYED_AGAIN,
    _PLAYS,
)

_WHO, _AMONG = bindparam("who", type_=String), bindparam("among", type_=String, expanding=True)
_invited = seats.alias()
_ANY = select(
    exists().where(searches.c.player == _WHO, *_IS_SEEKING)
    | exists().where(seats.c.player == _WHO, *_IS_SEATED)
    | exists().where(entries.c.player == _WHO, *_IS_ENTERED)
    | exists().select_from(BOTH).where(mine.c.player == _WHO, ARE_FRIENDS)
)
_SEARCHES = select(searches).where(searches.c.player.in_(_AMONG), *_IS_SEEKING)
_SEATS = select(
    seats.c.player,
    games.c.id,
    games.c.owner,
    games.c.tournament,
    IS_OPEN,
    exists().where(_invited.c.game == games.c.id, _invited.c.seat == INVITED_SEAT),
).where(seats.c.player.in_(_AMONG), *_IS_SEATED)
_ENTRIES = (
    select(entries.c.player, *(tournaments.c[n] for n in ("id", "name", "stage", "changed_at")))
    .where(entries.c.player.in_(_AMONG), *_IS_ENTERED)
    .order_by(tournaments.c.id)
)


def is_any(db: Connection, player: str, since: Since) -> bool:
    """Whether the player has a friend, or any of the three below would give them something."""
    return bool(db.scalar(_ANY, {"who": player, **since._asdict()}))


def searches_of(db: Connection, players: Collection[str], since: Since) -> list[Search]:
    return [Search(*row) for row in db.execute(_SEARCHES, {"among": players, **since._asdict()})]


def seats_of(db: Connection, players: Collection[str]) -> list[Seat]:
    return [Seat(*row) for row in db.execute(_SEATS, {"among": players})]


def entries_of(db: Connection, players: Collection[str], since: Since) -> list[Entry]:
    return [Entry(*row) for row in db.execute(_ENTRIES, {"among": players, **since._asdict()})]
