"""A player's own name and face, and the private link that carries them to another device."""

from aiohttp import web

from spit.lobby.names import FACES, NameTooLong, clean_name
from spit.server.errors import RequestError
from spit.server.http import cookies
from spit.server.http.forms import read_form
from spit.server.http.guests import guest_of, player_of
from spit.server.http.links import shareable_address
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import players

routes = web.RouteTableDef()


def _page(request: web.Request, status: int = 200, **values: object) -> web.Response:
    shown = {"saved": "saved" in request.query, "too_long": None, "link": None} | values
    return render(request, "profile.html", status, faces=FACES, **shown)


@routes.get("/me")
async def profile(request: web.Request) -> web.Response:
    return _page(request)


@routes.post("/me")
async def change_profile(request: web.Request) -> web.Response:
    player, form = player_of(request), await read_form(request)
    if player.barred:
        raise RequestError(403, "barred")
    try:
        name = clean_name(form.get("name", ""))
    except NameTooLong:
        return _page(request, 400, too_long=form["name"][:1000])
    face = form.get("face") if form.get("face") in FACES else None
    await request.app[SITE].database.write(players.change, player.id, name=name, face=face)
    raise web.HTTPSeeOther("/me?saved")


@routes.post("/me/link")
async def make_link(request: web.Request) -> web.Response:
    secret, device = cookies.new_secret(), guest_of(request).device
    database = request.app[SITE].database
    await database.write(
        players.replace_link, player_of(request).id, cookies.hashed(secret), device
    )
    # The secret goes after the #, which browsers never send, so no proxy can log it.
    return _page(request, link=f"{shareable_address(request)}/carry#{secret}")


@routes.get("/carry")
async def offer_to_carry(request: web.Request) -> web.Response:
    return render(request, "carry.html")


@routes.post("/carry")
async def carry(request: web.Request) -> web.Response:
    link_hash = cookies.hashed(
        (await read_form(request)).get("secret", "").rpartition("#")[2].strip()
    )
    secret = cookies.new_secret()
    if not await request.app[SITE].database.write(
        players.follow_link, link_hash, cookies.hashed(secret)
    ):
        raise RequestError(404, "no_such_link")
    response = web.Response(status=303, headers={"Location": "/stats"})
    cookies.set_cookie(request, response, cookies.GUEST, secret)
    return response
