"""A player's own name and face."""

from aiohttp import web

from spit.clock import seconds
from spit.lobby.appearance import Appearance, Reader
from spit.lobby.names import shown_name
from spit.lobby.renaming import Choice, rename
from spit.server import limits
from spit.server.http.answers import answer, see_other
from spit.server.http.error_pages import KEPT_FIELDS, refusal_in
from spit.server.http.forms import read_form, read_json
from spit.server.http.guests import (
    charge,
    earlier_player,
    guest_of,
    keep_nickname,
    remember,
)
from spit.server.http.render import render
from spit.server.site import SITE

routes = web.RouteTableDef()

_MOST_CODE_POINTS_KEPT = 250
"""Of a refused name, which has to fit in an address."""


@routes.get("/me")
async def profile(request: web.Request) -> web.Response:
    player, (status, refused) = guest_of(request).player, refusal_in(request)
    name, face = (player.name, player.face) if player else (None, None)
    is_suggested = False
    if refused and "name" in request.query:
        name, face = request.query["name"], request.query.get("face")
    elif not (player and shown_name(name, player.id)):
        suggested = guest_of(request).nickname
        name, face, is_suggested = suggested.name, face or suggested.face, True
    shown = {"name": name, "face": face, "is_suggested": is_suggested, "refused": refused}
    saved, earlier = "saved" in request.query, await earlier_player(request)
    earlier_name = earlier and Reader(guest_of(request).language, earlier.id).name_of(earlier)
    shown["earlier_name"] = earlier_name
    page = render(
        request,
        "profile.html",
        status,
        saved=saved,
        earlier=earlier,
        myself=guest_of(request).appearance,
        **shown,
    )
    return keep_nickname(request, page)


@routes.post("/me")
async def change_by_form(request: web.Request) -> web.Response:
    form = await read_form(request)
    name, face = form.get("name", ""), form.get("face", "")
    request[KEPT_FIELDS] = {"name": name[:_MOST_CODE_POINTS_KEPT], "face": face[:20]}
    await _change(request, Choice(name, face, "new_nickname" in form))
    return remember(request, see_other("/me?saved"))


@routes.post("/api/me")
async def change_by_script(request: web.Request) -> web.Response:
    identity = await _change(request, await read_json(request, Choice))
    return remember(request, answer(request, identity))


async def _change(request: web.Request, choice: Choice) -> Appearance:
    site, guest = request.app[SITE], guest_of(request)
    choice = choice.checked()
    charge(site, guest, limits.NEW_GUESTS)
    chance, now = site.world.chance(), seconds(site.clock)
    player = await site.database.write(rename, guest.cookie_hash, choice, chance, now)
    return Reader(guest.language, player.id).appearance_of(player)
