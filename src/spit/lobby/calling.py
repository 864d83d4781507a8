"""Calling a friend to a table, and where the link that two friends share leads."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import codes, inviting, moves
from spit.lobby.endings import close_invitation
from spit.store import calls, friends, games, invitations, outcomes
from spit.store.friends import Pair
from spit.store.games import Occupant, StoredGame
from spit.store.invitations import HOST_SEAT
from spit.store.players import Player

QUIET_S = 120
"""For so long after a call is turned down, no new one from the same friend rings."""
_LAPSED_AT_A_TIME = 200


class Crossed(NamedTuple):
    """The friend is calling too, so there is a seat to take by this link."""

    link: str


class TheirTable(NamedTuple):
    """Where a pair's link leads."""

    pair: Pair
    game: str | None
    """The game that the two are at, if any."""
    has_begun: bool


def call(
    db: Connection, caller: Player, friend: str, dealt: StoredGame, key_hash: str
) -> str | Crossed:
    """Seats the caller at an invitation for this friend, and gives its id.

    Raises `Busy` if the caller is in a game, or the two are at a table already.
    """
    pair, now = friends.pair_of(db, caller.id, friend), dealt.started_at
    if pair is None or not pair.are_friends or pair.link is None:
        raise RequestError("no_such_friend")
    waiting = moves.require_free(db, caller)
    if together := friends.game_in_play(db, pair):
        raise moves.Busy(caller.id, together)
    if invitations.call_between(db, friend, caller.id):
        return Crossed(pair.link)
    earlier = invitations.call_between(db, caller.id, friend)
    if waiting and earlier and earlier.setup == dealt.setup:
        games.change_keys(db, caller.id, key_hash, earlier.game)
        return earlier.game
    game = replace(dealt, code=inviting.free_code(db), link=pair.link, called=friend)
    friends.change(db, friend, caller.id, called_at=now)
    return moves.seat_players(db, game, [Occupant(caller, key_hash)]).id


def turn_down(db: Connection, player: str, game: str, now: int) -> None:
    """Stops a call from ringing. The caller is not told, and waits as if nobody had heard it."""
    seating, caller = games.seating_of(db, game), invitations.host_of(db, game)
    if seating and caller and seating.called == player:
        friends.change(db, player, caller.id, quiet_until=now + QUIET_S, called_at=None)


def lapse_calls(db: Connection, now: int) -> None:
    """Ends the calls that have rung out. A caller who has gone elsewhere needs no telling."""
    for id in calls.unanswered_since(db, now - codes.CALL_LASTS_S, _LAPSED_AT_A_TIME):
        close_invitation(db, id, "lapsed", now)
        outcomes.dismiss_result(db, id, HOST_SEAT)


def table_by_link(db: Connection, link: str) -> TheirTable | None:
    """A later invitation by which two friends have played leads where their own link does."""
    pair = friends.by_link(db, link)
    if pair is None and (latest := invitations.by_link(db, link)):
        seating = games.seating_of(db, latest.game)
        pair = seating.pair if seating else None
    if pair is None or not pair.are_friends:
        return None
    game = friends.game_in_play(db, pair)
    return TheirTable(pair, game, bool(game and not invitations.is_open(db, game)))
