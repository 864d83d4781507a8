"""Making an invitation, finding one by its code, and who gets its seat."""

from dataclasses import replace

from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import inviting, moves
from spit.lobby.names import Identity
from spit.records.record import Record
from spit.server import limits
from spit.server.http import cookies
from spit.server.live.table import LiveTable
from spit.server.play.new_games import deal_game
from spit.server.site import Site
from spit.store import games, invitations
from spit.store.games import Occupant
from spit.store.invitations import INVITED_SEAT, Invitation
from spit.table.messages import Code, Setup

ON_THE_WAY_MS = 10_000
"""How long a seat is kept for someone who has taken it and has yet to connect."""


async def invite(
    site: Site, setup: Setup, cookie_hash: str, me: Identity
) -> tuple[str, str | None]:
    """Gives the id of the player's invitation, and its key. Asking again gives the same one.

    Someone who is in a game already is given that game, with no key.
    """
    site.tables.capacity.require_room()
    dealt, key = deal_game(site, setup), cookies.new_secret()

    def store(db: Connection) -> str:
        host = moves.introduce(db, cookie_hash, me, dealt.started_at)
        for id in moves.require_free(db, host):
            seating = games.seating_of(db, id)
            assert seating is not None
            if len(seating.occupants) > 1:
                raise moves.Busy(host.id, id)
            if (same := invitations.by_code(db, seating.code or "")) and same.setup == setup:
                games.change_keys(db, host.id, cookies.hashed(key), id)
                return id
        coded = replace(dealt, code=inviting.free_code(db))
        moves.seat_players(db, coded, [Occupant(host, cookies.hashed(key))])
        if invitations.count_unanswered(db) > limits.OPEN_INVITATIONS:
            limits.ran_out(
                f"All {limits.OPEN_INVITATIONS:,} invitations are open, so no more can be."
            )
            raise RequestError("server_full")
        return dealt.id

    try:
        return await site.database.write(store), key
    except moves.Busy as busy:
        return busy.game, None


async def look_up(site: Site, code: str, address: str | None) -> Invitation | str | None:
    """As `inviting.what_has`. Each different wrong code counts against the address."""
    guess = (address, code)
    is_new = guess not in site.tried_codes
    if is_new:
        site.limiter.require(limits.WRONG_CODES, address)
    site.tried_codes[guess] = True
    found = await site.database.read(inviting.what_has, code)
    if found and is_new:
        site.limiter.refund(limits.WRONG_CODES, address)
    return found


def is_seat_free(site: Site, live: LiveTable) -> bool:
    """Whether a newcomer may take the invited seat.

    They may unless someone is there, because a link often opens inside a chat app first.
    """
    is_promised = site.clock.now() < live.seat_promised_until
    return live.is_open_invitation and not (is_promised or live.audience.is_there(INVITED_SEAT))


async def take_seat(
    site: Site, live: LiveTable, cookie_hash: str, me: Identity, bot: str | None
) -> str:
    """Gives a free seat to the device's player, and gives its key."""
    key, now, game = cookies.new_secret(), seconds(site.clock), live.stored
    # Whoever sat here before has seen this seat's hand.
    cards: Record | None = deal_game(site, game.setup).record if game.record.rules.in_hand else None

    def store(db: Connection) -> None:
        if not invitations.is_open(db, game.id):
            raise RequestError("no_such_code")
        player = moves.introduce(db, cookie_hash, me, now)
        moves.leave_current_place(db, player, now)
        invitations.fill_seat(db, game, Occupant(player, cookies.hashed(key), bot))
        if cards:
            invitations.deal_again(db, game.id, cards)

    live.seat_promised_until = site.clock.now() + ON_THE_WAY_MS
    live.put_out(INVITED_SEAT, Code.REPLACED, "seat_taken")
    try:
        await site.database.write(store)
    except BaseException:
        live.seat_promised_until = site.clock.now()
        raise
    if cards and live.is_open_invitation:
        live.deal_again(cards)
    return key


async def free_seat(site: Site, live: LiveTable) -> None:
    """Empties the invited seat at the host's wish."""

    def store(db: Connection) -> None:
        if invitations.is_open(db, live.id):
            invitations.free_seat(db, live.id)

    if live.is_open_invitation:
        live.put_out(INVITED_SEAT, Code.REPLACED, "handed_over")
        live.seat_promised_until = site.clock.now()
        await site.database.write(store)
