"""The pages under /join: typing a code, and where a code or a link leads."""

import io

from aiohttp import web
from msgspec import Struct

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby.appearance import Reader
from spit.lobby.calling import TheirTable, table_by_link
from spit.lobby.codes import LINK, is_link, read_code
from spit.lobby.inviting import TournamentCode, is_for
from spit.lobby.names import FACES, Identity
from spit.lobby.whereabouts import whereabouts
from spit.pages.previews import preview_of
from spit.rules.house import rules_named
from spit.server.http.guests import guest_of, keep_nickname, reader_of
from spit.server.http.languages import redirect, senders_language
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.play.invitations import look_up
from spit.server.routes.pages import table_page
from spit.server.routes.tournament_pages import hall
from spit.server.site import SITE
from spit.store import friends, tournaments
from spit.store.invitations import Invitation, host_of, is_open
from spit.table.messages import Length, RulesData, rules_data

routes = web.RouteTableDef()


class InvitationShown(Struct):
    """What the table's page is told of the invitation at which it opens."""

    code: str
    game: str
    rules: RulesData
    length: Length
    nickname: Identity
    """What the guest will be called, if they have no name yet."""
    host_name: str | None
    host_face: str


@routes.get("/join")
async def type_a_code(request: web.Request) -> web.Response:
    typed = request.query.get("code")
    if code := typed and read_code(typed):
        raise redirect(request, f"/join/{code}")
    return _code_form(request, typed, 400 if typed else 200, typed and "not_a_code")


@routes.get("/join/{typed}")
async def invitation(request: web.Request) -> web.Response:
    site, typed, player = request.app[SITE], request.match_info["typed"], guest_of(request).player
    code = read_code(typed)
    if code is None:
        return _code_form(request, typed, 400, "not_a_code")
    if code != typed:
        raise redirect(request, f"/join/{code}")
    try:
        found = await look_up(site, code, request.remote)
    except RequestError as refusal:
        return _code_form(request, code, refusal.status, refusal.code)
    if isinstance(found, TournamentCode):
        if stored := await site.database.read(tournaments.load, found.tournament):
            return keep_nickname(request, hall(request, stored, code))
    elif found and not found.called:
        if await site.database.read(is_for, found.game, guest_of(request).player_id):
            return await _invitation_page(request, code, found)
    elif is_link(code) and (theirs := await site.database.read(table_by_link, code)):
        return await _pairs_page(request, theirs)
    # Of two friends who open each other's links, the second finds the first at their own table.
    if player:
        here = await site.database.read(whereabouts, player.id, seconds(site.clock))
        if here.place.name == "table":
            raise redirect(request, "/?call")
    if is_link(code):
        return _code_form(request, None, 404, "no_such_link")
    return _code_form(request, code, 404, "no_such_code")


@routes.get(f"/join/{{code:[0-9]{{6}}|{LINK}}}/qr.svg")
async def invitation_picture(request: web.Request) -> web.Response:
    import segno

    picture = io.BytesIO()
    link = link_to(request, f"/join/{request.match_info['code']}")
    segno.make_qr(link).save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


async def _invitation_page(request: web.Request, code: str, found: Invitation) -> web.Response:
    """The offer of the seat, or the game to watch once that can no longer change hands."""
    database = request.app[SITE].database
    host = await database.read(host_of, found.game)
    name = (await reader_of(request)).name_of(host) if host else None
    anyone = Reader(senders_language(request))
    preview = preview_of("invitation", anyone.language, name=host and anyone.nickname_of(host))
    if not await database.read(is_open, found.game):
        return await table_page(request, watch=found.game, taken_code=code, preview=preview)
    rules, face = rules_data(rules_named(found.setup.rules)), (host and host.face) or FACES[0]
    shown = InvitationShown(
        code, found.game, rules, found.setup.length, guest_of(request).nickname, name, face
    )
    return keep_nickname(request, await table_page(request, invitation=shown, preview=preview))


async def _pairs_page(request: web.Request, theirs: TheirTable) -> web.Response:
    """The two are led to each other. Anyone else learns nothing, unless a game is in play."""
    pair, viewer = theirs.pair, guest_of(request).player_id
    both = {pair.player, pair.other}
    if viewer in both:
        raise redirect(request, "/?call" if theirs.game else f"/?friend={(both - {viewer}).pop()}")
    preview = preview_of("invitation", senders_language(request), name=None)
    apart = await request.app[SITE].database.read(friends.apart_from, viewer) if viewer else ()
    if theirs.has_begun and both.isdisjoint(apart):
        return await table_page(request, watch=theirs.game, preview=preview)
    return render(request, "their-table.html", preview=preview)


def _code_form(
    request: web.Request, typed: str | None, status: int, problem: str | None
) -> web.Response:
    return render(request, "join.html", status, typed=typed, problem=problem)
