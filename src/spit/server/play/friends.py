"""A player's orders about another player."""

from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import friendship, moves
from spit.lobby.friendship import Order
from spit.server.site import Site
from spit.store import friends, games
from spit.store.players import Player
from spit.table.messages import Bond, Token


class FriendOrder(Struct):
    """It names someone on the player's list, or else a game against them."""

    order: Order
    friend: Token | None = None
    game: Token | None = None


class NewBond(Struct):
    bond: Bond


async def give_order(site: Site, player: Player, given: FriendOrder) -> NewBond:
    if given.order == "add":
        moves.require_unbarred(player)

    def store(db: Connection) -> Bond:
        other, now = _named_in(db, player, given), seconds(site.clock)
        return friendship.give_order(db, player.id, other, given.order, now).bond

    return NewBond(await site.database.write(store))


def _named_in(db: Connection, player: Player, given: FriendOrder) -> str:
    if given.friend and friends.pair_of(db, player.id, given.friend):
        return given.friend
    seating = games.seating_of(db, given.game) if given.game else None
    seat = games.seat_of(seating.occupants, player) if seating else None
    other = seating.occupants.get(1 - seat) if seating and seat is not None else None
    if other is None or other.player is None:
        raise RequestError("no_such_friend")
    return other.player.id
