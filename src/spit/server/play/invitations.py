"""Making an invitation, finding one by its code, and who gets its seat."""

from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import inviting, moves
from spit.lobby.codes import is_link, read_code
from spit.lobby.inviting import TournamentCode
from spit.lobby.names import LONGEST, NameRefused, clean_name, read_nickname
from spit.lobby.secret import hashed, new_secret
from spit.server import limits
from spit.server.http.answers import Ticket
from spit.server.http.guests import Guest
from spit.server.live.table import LiveTable
from spit.server.site import Site
from spit.store import invitations
from spit.store.games import Occupant
from spit.store.invitations import INVITED_SEAT, Invitation
from spit.table.messages import Code, Setup

ON_THE_WAY_MS = 10_000
"""How long a seat is kept for someone who has taken it and has yet to connect."""


class Acceptance(Struct):
    code: str
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""
    name: str = ""
    """The nickname that the page has shown to a guest who has none yet."""

    def __post_init__(self) -> None:
        try:
            self.bot = None if self.bot is None else clean_name(self.bot) or "Bot"
        except NameRefused:
            raise ValueError(f"a bot's name has at most {LONGEST} characters") from None


async def invite(site: Site, guest: Guest, setup: Setup) -> Ticket:
    """Someone who is in a game already is given that game."""
    site.tables.capacity.require_room()
    dealt, key = site.tables.deal(setup), new_secret()

    def store(db: Connection) -> str:
        host = moves.introduce(db, guest.cookie_hash, dealt.started_at)
        id = inviting.invite(db, host, dealt, hashed(key))
        if id == dealt.id and invitations.count_unanswered(db) > (most := limits.OPEN_INVITATIONS):
            limits.ran_out(f"All {most:,} invitations are open, so no more can be.")
            raise RequestError("server_full")
        return id

    try:
        return Ticket(await site.database.write(store), key)
    except moves.Busy as busy:
        return Ticket(busy.game, key=None)


async def look_up(
    site: Site, typed: str, address: str | None
) -> Invitation | TournamentCode | None:
    """Where a code leads. Each different wrong code counts against the address."""
    if (code := read_code(typed)) is None:
        return None
    if is_link(code):  # nobody can guess one, and a pair's often leads to no invitation
        return await site.database.read(inviting.what_has, code)
    guess = (address, code)
    is_new = guess not in site.tried_codes
    if is_new:
        site.limiter.require(limits.WRONG_CODES, address)
    site.tried_codes[guess] = True
    found = await site.database.read(inviting.what_has, code)
    if found and is_new:
        site.limiter.refund(limits.WRONG_CODES, address)
    return found


async def accept(site: Site, guest: Guest, acceptance: Acceptance) -> Ticket:
    found = await look_up(site, acceptance.code, guest.address)
    if isinstance(found, TournamentCode):
        raise RequestError("is_tournament", "join it at /api/tournaments/join")
    if found and found.game not in (game.id for game in guest.unfinished):
        await site.database.read(_require_welcome, found, guest)
    live = await site.tables.find(found.game) if found else None
    if live is None or live.stored.ended_at is not None:
        raise RequestError("no_such_code")
    if live.stored.seat_of(guest.player) is not None:
        return Ticket(live.id, key=None)
    site.require_share(guest.address)
    # The seat is free unless someone is there, because a link often opens inside a chat app first.
    is_promised = site.clock.now() < live.seat_promised_until
    if not live.is_open_invitation or is_promised or live.audience.is_there(INVITED_SEAT):
        raise RequestError("seat_taken", live.id)
    return await _take_seat(site, guest, live, acceptance)


def _require_welcome(db: Connection, found: Invitation, guest: Guest) -> None:
    if not inviting.is_for(db, found.game, guest.player_id):
        raise RequestError("no_such_code")
    if guest.player:
        moves.require_free(db, guest.player)


async def _take_seat(site: Site, guest: Guest, live: LiveTable, acceptance: Acceptance) -> Ticket:
    key, now, game = new_secret(), seconds(site.clock), live.stored
    # Whoever sat here before has seen this seat's hand.
    cards = site.tables.deal(game.setup).record if game.record.rules.in_hand else None
    shown = None if guest.player else read_nickname(acceptance.name)

    def store(db: Connection) -> None:
        player = moves.introduce(db, guest.cookie_hash, now, shown)
        inviting.take_seat(db, game, Occupant(player, hashed(key), acceptance.bot), now)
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
    return Ticket(game.id, key)


async def free_seat(site: Site, live: LiveTable) -> None:
    """Empties the invited seat at the host's wish, and offers it to those who are watching."""

    def store(db: Connection) -> None:
        if invitations.is_open(db, live.id):
            invitations.free_seat(db, live.id)

    if live.is_open_invitation:
        live.put_out(INVITED_SEAT, Code.REPLACED, "handed_over")
        live.seat_promised_until = site.clock.now()
        await site.database.write(store)
        live.audience.introduce(live.stored, invites_watchers=live.is_open_invitation)
