"""Where a player is, and what they have missed. See docs/developers/architecture.md."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from spit.language.languages import DEFAULT
from spit.lobby import seeking
from spit.lobby.appearance import Reader, opponents_in
from spit.lobby.moves import games_with_people
from spit.store import games, invitations, outcomes, searches
from spit.store.outcomes import Ended
from spit.table.messages import Outcome

AT_RESULT_S = 600
"""For so long after a game, a player who has not gone on is brought back to its result."""


class Place(Struct, frozen=True):
    name: Literal["free", "inviting", "seeking", "table", "result"]
    id: str = ""
    """The game or the search, unless the player is free."""
    can_wait: bool = True
    """Whether no clock is running against the player."""
    whole: bool = False
    """Whether the search is for a whole game."""
    tournament: str | None = None
    """The one that the game belongs to."""
    called: str | None = None
    """The friend for whom the invitation is, if it is a call."""


class Missed(Struct, frozen=True):
    """An outcome that the player has not been told."""

    outcome: Outcome
    seat: int
    opponent: str | None


class Whereabouts(Struct, frozen=True):
    place: Place
    missed: tuple[Missed, ...]


def whereabouts(db: Connection, player: str, now: int, reader: Reader | None = None) -> Whereabouts:
    """`reader` is the player, for whom opponents are named. Without it they have nicknames."""
    ended = outcomes.recent(db, player)
    place = _engagement(db, player, now) or _result(db, ended, now) or Place("free")
    untold = [each for each in ended if each.stage != outcomes.TOLD and each.game != place.id]
    met = opponents_in(db, reader or Reader(DEFAULT), player, [each.game for each in untold])
    missed = (Missed(_outcome(db, each), each.seat, met[each.game].name) for each in untold)
    return Whereabouts(place, tuple(missed))


def _engagement(db: Connection, player: str, now: int) -> Place | None:
    for id in games_with_people(db, player):
        seating, is_open = games.seating_of(db, id), invitations.is_open(db, id)
        if is_open and seating and len(seating.occupants) == 1:
            return Place("inviting", id, called=seating.called)
        return Place("table", id, is_open, tournament=games.tournament_of(db, id))
    search = searches.of(db, player)
    is_fresh = search and search.is_named and now - search.seen_at < seeking.OUTLASTS_ITS_SOCKET_S
    if search and is_fresh and seeking.is_on(search, now):
        return Place("seeking", search.id, whole=search.whole)
    return None


def _result(db: Connection, ended: list[Ended], now: int) -> Place | None:
    if not ended or ended[0].stage == outcomes.MISSED or now - ended[0].ended_at >= AT_RESULT_S:
        return None
    has_table = _outcome(db, ended[0]).called_off not in ("damaged", "lapsed", "cancelled")
    return Place("result", ended[0].game) if has_table else None


def _outcome(db: Connection, ended: Ended) -> Outcome:
    seating = games.seating_of(db, ended.game)
    assert seating is not None
    assert seating.outcome is not None
    return seating.outcome
