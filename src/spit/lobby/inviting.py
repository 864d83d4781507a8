"""Making an invitation and taking its seat, and the codes that it shares with tournaments."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import codes, moves
from spit.store import friends, games, invitations, tournaments
from spit.store.games import Occupant, StoredGame
from spit.store.invitations import HOST_SEAT, Invitation
from spit.store.players import Player


class TournamentCode(NamedTuple):
    tournament: str


def what_has(db: Connection, code: str) -> Invitation | TournamentCode | None:
    """Where a code leads. Players type both kinds into one box."""
    if codes.is_link(code):
        linked = invitations.by_link(db, code)
        return linked if linked and linked.code else None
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

    One on other terms keeps the code and the link, since those may have been sent. Raises `Busy`
    if they are in a game, or a friend has come to their invitation.
    """
    code, link = free_code(db), dealt.link or codes.new_link()
    for id in moves.require_free(db, host):
        seating = games.seating_of(db, id)
        assert seating is not None
        if len(seating.occupants) > 1:
            raise moves.Busy(host.id, id)
        earlier = invitations.by_code(db, seating.code or "")
        if earlier and earlier.code and earlier.called == dealt.called:
            if earlier.setup == dealt.setup:
                games.change_keys(db, host.id, key_hash, id)
                return id
            code, link = earlier.code, earlier.link or link
    game = replace(dealt, code=code, link=link)
    return moves.seat_players(db, game, [Occupant(host, key_hash)]).id


def is_for(db: Connection, game: str, player: str | None) -> bool:
    """Whether an invitation's seat can be this player's: a call is for one friend, and nobody
    meets someone who has blocked them, or whom they have blocked."""
    seating = games.seating_of(db, game)
    host = seating and seating.occupants.get(HOST_SEAT)
    if not (seating and host and host.player) or seating.called not in (None, player):
        return False
    pair = friends.pair_of(db, host.player.id, player) if player else None
    return bool(pair and pair.are_friends) if seating.called else not (pair and pair.are_apart)


def take_seat(db: Connection, game: StoredGame, friend: Occupant, now: int) -> None:
    """Puts a player in an open invitation's second seat, in place of whoever had it."""
    assert friend.player is not None
    if not (invitations.is_open(db, game.id) and is_for(db, game.id, friend.player.id)):
        raise RequestError("no_such_code")
    moves.leave_current_place(db, friend.player, now)
    invitations.fill_seat(db, game, friend)
