"""Taking up a friend's invitation, and its QR code."""

import io

import msgspec
from aiohttp import web

from spit.errors import RequestError
from spit.lobby import moves
from spit.lobby.codes import read_code
from spit.lobby.names import (
    FACES,
    LONGEST,
    Identity,
    NameRefused,
    NameTooLong,
    chosen_name,
    clean_name,
)
from spit.server import limits
from spit.server.http.answers import Ticket, answer
from spit.server.http.forms import read_json
from spit.server.http.guests import guest_of, limited, remember
from spit.server.http.links import link_to
from spit.server.play import invitations
from spit.server.play.new_games import require_share
from spit.server.site import SITE

routes = web.RouteTableDef()


class Acceptance(msgspec.Struct):
    code: str
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""
    name: str = ""
    face: str = ""
    """With `name`, the nickname that the page has shown to a guest who has none yet."""


@routes.post("/api/join")
@limited(limits.NEW_GAMES)
@limited(limits.NEW_GUESTS)
async def accept_invitation(request: web.Request) -> web.Response:
    """Seats the guest. It is a POST, so that a chat app's preview of the link takes no seat."""
    site, guest = request.app[SITE], guest_of(request)
    acceptance = await read_json(request, Acceptance)
    bot = None if acceptance.bot is None else _bot_name(acceptance.bot)
    code = read_code(acceptance.code)
    found = await invitations.look_up(site, code, request.remote) if code else None
    if isinstance(found, str):
        raise RequestError("is_tournament", "join it at /api/tournaments/join")
    if found and guest.player and found.game not in (game.id for game in guest.unfinished):
        await site.database.read(moves.require_free, guest.player)
    live = await site.tables.find(found.game) if found else None
    if live is None or live.stored.ended_at is not None:
        raise RequestError("no_such_code")
    if live.stored.seat_of(guest.player) is not None:
        return remember(request, answer(request, Ticket(live.id, None)))
    require_share(site, guest.address)
    if not invitations.is_seat_free(site, live):
        raise RequestError("seat_taken", live.id)
    me = _identity_shown(acceptance) or guest_of(request).nickname
    key = await invitations.take_seat(site, live, guest.cookie_hash, me, bot)
    return remember(request, answer(request, Ticket(live.id, key), 201))


@routes.get("/join/{code:[0-9]{6}}/qr.svg")
async def invitation_picture(request: web.Request) -> web.Response:
    import segno

    picture = io.BytesIO()
    link = link_to(request, f"/join/{request.match_info['code']}")
    segno.make_qr(link).save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def _bot_name(typed: str) -> str:
    try:
        return clean_name(typed) or "Bot"
    except NameTooLong:
        raise RequestError("malformed", f"a bot's name has at most {LONGEST} characters") from None


def _identity_shown(acceptance: Acceptance) -> Identity | None:
    try:
        name = chosen_name(acceptance.name)
    except NameRefused:
        return None
    return Identity(name, acceptance.face) if name and acceptance.face in FACES else None
