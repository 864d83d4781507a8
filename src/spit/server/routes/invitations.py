"""Taking up a friend's invitation, and its QR code."""

import io

import msgspec
from aiohttp import web
from sqlalchemy import Connection

from spit.clock import seconds
from spit.lobby.codes import read_code
from spit.lobby.names import LONGEST, NameTooLong, clean_name
from spit.server.errors import RequestError
from spit.server.http import cookies
from spit.server.http.forms import read_json
from spit.server.http.guests import admit, guest_of
from spit.server.http.links import shareable_address
from spit.server.http.tickets import ticket
from spit.server.site import SITE
from spit.store import games, players
from spit.store.games import Occupant, StoredGame

routes = web.RouteTableDef()

_INVITED_SEAT = 1


class Acceptance(msgspec.Struct):
    code: str
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""


@routes.post("/api/join")
async def accept_invitation(request: web.Request) -> web.Response:
    """Seats the guest. It is a POST, so that a chat app's preview of the link takes no seat."""
    site, guest = request.app[SITE], guest_of(request)
    acceptance = await read_json(request, Acceptance)
    code = read_code(acceptance.code)
    bot = None if acceptance.bot is None else _bot_name(acceptance.bot)
    if not site.wrong_codes.allows(request.remote, site.clock.now()):
        raise RequestError(429, "too_many_codes")
    id = code and await site.database.read(games.by_code, code)
    if id:
        site.wrong_codes.refund(request.remote)
    live = await site.tables.find(id) if id else None
    if live is None:
        raise RequestError(404, "no_such_code")
    if live.stored.seat_of(guest.player) is not None:
        return ticket(request, live.id, None)
    admit(request, to_play_people=True)
    if live.table.game.actions:
        raise RequestError(409, "seat_taken", live.id)

    # Until the first spit the seat can be taken back: a link often opens inside a chat app first.
    key = cookies.new_secret()
    live.vacate(_INVITED_SEAT)
    occupant = await site.database.write(
        _store_seat, live.stored, guest.device, key, bot, seconds(site.clock)
    )
    live.occupy(_INVITED_SEAT, occupant)
    return ticket(request, live.id, key)


@routes.get("/join/{code:[0-9]{6}}/qr.svg")
async def invitation_picture(request: web.Request) -> web.Response:
    import segno

    picture = io.BytesIO()
    link = f"{shareable_address(request)}/join/{request.match_info['code']}"
    segno.make_qr(link).save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def _bot_name(typed: str) -> str:
    try:
        return clean_name(typed) or "Bot"
    except NameTooLong:
        raise RequestError(
            400, "malformed", f"a bot's name has at most {LONGEST} characters"
        ) from None


def _store_seat(
    db: Connection, game: StoredGame, device: str, key: str, bot: str | None, now: int
) -> Occupant:
    occupant = Occupant(players.ensure(db, device, now), cookies.hashed(key), bot)
    games.accept_invitation(db, game, _INVITED_SEAT, occupant)
    return occupant
