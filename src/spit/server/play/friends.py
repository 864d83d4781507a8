"""A player's list of people, their orders about someone on it, and calling a friend."""

from contextlib import suppress

from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import calling, codes, friendship, moves
from spit.lobby.friendship import Order
from spit.lobby.secret import hashed, new_secret
from spit.server import limits
from spit.server.http.answers import Ticket
from spit.server.http.guests import Guest, charge
from spit.server.play.invitations import Acceptance, accept
from spit.server.play.new_games import NewGame, setup_of
from spit.server.site import Site
from spit.store import friends, games, invitations
from spit.store.errors import StoreError
from spit.store.friends import Known
from spit.store.players import Player
from spit.table.messages import Bond, Token

_KIND = "friend"
_GROUPS = ("was_asked", "friends", "times", "asked", "blocked", "removed")
_MOST_LISTED = 500


class FriendOrder(Struct):
    """It names someone on the player's list, or else a game against them."""

    order: Order
    friend: Token | None = None
    game: Token | None = None


class CallWanted(Struct):
    friend: Token
    short: bool = True
    rules: str = "spit"


class NewBond(Struct):
    bond: Bond


def groups_of(db: Connection, player: str) -> dict[str, list[Known]]:
    """Those on the player's list, under the headings of its page. No group is empty."""
    groups: dict[str, list[Known]] = {name: [] for name in _GROUPS}
    groups["was_asked"] = friends.asking(db, player, friendship.MOST_ASKING)
    for known in friends.spoken_of(db, player, _MOST_LISTED):
        bond, mine = known.pair.bond, known.pair.mine
        groups[bond if bond != "none" else "times" if mine == "times" else "removed"].append(known)
    return {name: group for name, group in groups.items() if group}


async def give_order(site: Site, player: Player, given: FriendOrder) -> NewBond:
    if given.order == "add":
        moves.require_unbarred(player)

    def store(db: Connection) -> Bond:
        other, now = _named_in(db, player, given), seconds(site.clock)
        return friendship.give_order(db, player.id, other, given.order, now).bond

    return NewBond(await site.database.write(store))


async def call(site: Site, guest: Guest, wanted: CallWanted) -> Ticket:
    """Calls a friend, or answers if they are calling too. One who is in a game is given that."""
    if (caller := guest.player) is None:
        raise RequestError("no_such_friend")
    setup = await setup_of(site, guest, NewGame(_KIND, short=wanted.short, rules=wanted.rules))
    site.require_share(guest.address)
    site.tables.capacity.require_room()
    dealt, key = site.tables.deal(setup), new_secret()
    if not await site.database.read(invitations.call_between, wanted.friend, caller.id):
        charge(site, guest, limits.CALLS)
    try:
        placed = await site.database.write(calling.call, caller, wanted.friend, dealt, hashed(key))
    except moves.Busy as busy:
        return Ticket(busy.game, key=None)
    if isinstance(placed, calling.Crossed):
        return await accept(site, guest, Acceptance(placed.link))
    if placed == dealt.id:
        site.tables.note_opener(placed, guest.address)
        rings_out_at = site.clock.now() + 1000 * codes.CALL_LASTS_S
        site.clock.call_at(rings_out_at, lambda: site.tasks.start(_ring_out(site)))
    return Ticket(placed, key)


async def turn_down(site: Site, guest: Guest, game: str) -> None:
    if guest.player:
        await site.database.write(calling.turn_down, guest.player.id, game, seconds(site.clock))


async def _ring_out(site: Site) -> None:
    """Housekeeping does the same each minute, for when this fails or the process has gone."""
    if not site.tables.capacity.is_stopping:
        with suppress(StoreError):
            await site.database.write(calling.lapse_calls, seconds(site.clock))


def _named_in(db: Connection, player: Player, given: FriendOrder) -> str:
    if given.friend and friends.pair_of(db, player.id, given.friend):
        return given.friend
    if (other := games.opponent_in(db, given.game, player) if given.game else None) is None:
        raise RequestError("no_such_friend")
    return other.id
