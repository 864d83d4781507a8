"""Moving a player from one place to the next, so that they are never in two."""

from sqlalchemy import Connection

from spit.lobby.endings import close_invitation
from spit.lobby.names import Identity
from spit.store import games, invitations, outcomes, players, searches
from spit.store.invitations import HOST_SEAT
from spit.store.players import Player


class Busy(Exception):
    """The player has someone waiting for them in another game."""

    def __init__(self, player: str, game: str) -> None:
        self.player, self.game = player, game


def introduce(db: Connection, device: str, identity: Identity, now: int) -> Player:
    """The device's player, stored if need be, and given this name and face if they have none."""
    player = players.ensure(db, device, now)
    if player.name is None:
        player = player._replace(name=identity.name, face=player.face or identity.face)
        players.change(db, player.id, name=player.name, face=player.face)
    return player


def games_with_people(db: Connection, player: str) -> list[str]:
    return [game.id for game in games.in_progress(db, player) if game.traits.between_people]


def require_free(db: Connection, player: str) -> list[str]:
    """Raises `Busy` unless the player can go elsewhere. Gives the invitations they would leave."""
    ids = games_with_people(db, player)
    if begun := next((id for id in ids if not invitations.is_open(db, id)), None):
        raise Busy(player, begun)
    return ids


def make_way(db: Connection, player: str, now: int) -> list[str]:
    """Takes a player from their search, invitation or result, or raises `Busy`.

    It gives the games that this has changed, whose tables must be told.
    """
    changed = require_free(db, player)
    for id in changed:
        leave_invitation(db, id, player, now)
    for ended in outcomes.recent(db, player):
        if ended.stage != outcomes.MISSED:
            outcomes.note_gone(db, ended.game, ended.seat)
            changed.append(ended.game)
    searches.stop(db, player)
    return changed


def leave_invitation(db: Connection, id: str, player: str, now: int) -> None:
    """The host's leaving cancels an invitation. The friend's leaves it open for another."""
    seating = games.seating_of(db, id)
    host = seating and seating.occupants.get(HOST_SEAT)
    if host and host.player and host.player.id == player:
        close_invitation(db, id, "cancelled", now)
        outcomes.note_done(db, id, HOST_SEAT)
    else:
        invitations.free_seat(db, id)
