"""Making an invitation and taking its seat, and the codes that it shares with tournaments."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import codes, moves
from spit.store import games, invitations, tournaments
from spit.store.games import Occupant, StoredGame
from spit.store.invitations import Invitation
from spit.store.players import Player


class TournamentCode(NamedTuple):
    tournament: str


def what_has(db: Connection, code: str) -> Invitation | TournamentCode | None:
    """Where a code leads. Players type both kinds into one box."""
    if invitation := invitations.by_code(db, code):
        return invitation
    id = tournaments.by_code(db, code)
    return TournamentCode(id) if id else None


def free_code(db: Connection) -> str:
    while what_has(db, code := codes.new_code()):
        pass
    return code


def invite(db: Connection, host: Player, dealt: StoredGame, key_hash: str) -> str:
    """Seats the host at an invitation, and gives its id. Asking again gives the same one.

    Raises `Busy` if they are in a game, or a friend has come to their invitation.
    """
    for id in moves.require_free(db, host):
        seating = games.seating_of(db, id)
        assert seating is not None
        if len(seating.occupants) > 1:
            raise moves.Busy(host.id, id)
        if (same := invitations.by_code(db, seating.code or "")) and same.setup == dealt.setup:
            games.change_keys(db, host.id, key_hash, id)
            return id
    return moves.seat_players(db, replace(dealt, code=free_code(db)), [Occupant(host, key_hash)]).id


def take_seat(db: Connection, game: StoredGame, friend: Occupant, now: int) -> None:
    """Puts a player in an open invitation's second seat, in place of whoever had it."""
    assert friend.player is not None
    if not invitations.is_open(db, game.id):
        raise RequestError("no_such_code")
    moves.leave_current_place(db, friend.player, now)
    invitations.fill_seat(db, game, friend)
