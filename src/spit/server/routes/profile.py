"""A player's own name and face, their private link, and what is stored about them."""

import msgspec
from aiohttp import web

from spit.lobby.names import FACES, NameTooLong, clean_name
from spit.server.errors import TurnedAway, read_form
from spit.server.http import cookies
from spit.server.http.guests import guest_of
from spit.server.http.render import render
from spit.server.routes.new_game import shareable_address
from spit.server.site import SITE
from spit.store import players, privacy
from spit.store.players import Player

routes = web.RouteTableDef()


def _player(request: web.Request) -> Player:
    player = guest_of(request).player
    if player is None:
        raise TurnedAway(404, "no_player")
    return player


def _page(request: web.Request, status: int = 200, **values: object) -> web.Response:
    shown = {"saved": "saved" in request.query, "too_long": None, "link": None} | values
    return render(request, "profile.html", status, faces=FACES, **shown)


@routes.get("/me")
async def profile(request: web.Request) -> web.Response:
    return _page(request)


@routes.post("/me")
async def change_profile(request: web.Request) -> web.Response:
    player, form = _player(request), await read_form(request)
    if player.barred:
        raise TurnedAway(403, "barred")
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
    await database.write(players.replace_link, _player(request).id, cookies.hashed(secret), device)
    # After the #, the secret is never sent in an address, so no proxy can log it.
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
        raise TurnedAway(404, "no_such_link")
    response = web.Response(status=303, headers={"Location": "/stats"})
    cookies.set_cookie(request, response, cookies.GUEST, secret)
    return response


@routes.get("/privacy")
async def privacy_page(request: web.Request) -> web.Response:
    return render(request, "privacy.html", cleared="cleared" in request.query)


@routes.get("/privacy/export")
async def export(request: web.Request) -> web.StreamResponse:
    """Sent a few games at a time, so that a long history never has to fit in memory."""
    site, player = request.app[SITE], _player(request)
    today = site.clock.date_time().date().isoformat()
    head = msgspec.json.encode(await site.database.read(privacy.profile, player))
    response = web.StreamResponse(
        headers={"Content-Disposition": 'attachment; filename="spit.json"'}
    )
    response.content_type = "application/json"
    await response.prepare(request)
    await response.write(head[:-1] + b',"games":[')
    before = None
    while some := await site.database.read(privacy.some_games, player.id, before, today):
        await response.write((b"," if before else b"") + msgspec.json.encode(some)[1:-1])
        before = some[-1]["number"]
    await response.write_eof(b"]}\n")
    return response


@routes.post("/privacy/clear")
async def clear(request: web.Request) -> web.Response:
    site, guest = request.app[SITE], guest_of(request)
    if guest.player:
        for game in guest.unfinished:
            live = await site.tables.find(game.id) if game.traits.between_people else None
            if live and (seat := live.stored.seat_of(guest.player)) is not None:
                await site.tables.give_up(live, seat)
        await site.database.write(privacy.forget, guest.player.id)
        site.tables.forget(guest.player.id)
        if site.cluster:
            others = await site.cluster.others()
            await site.cluster.peers.tell_all(others, f"forgotten/{guest.player.id}")
    response = web.Response(status=303, headers={"Location": "/privacy?cleared"})
    response.headers["Clear-Site-Data"] = '"storage"'
    for name in (cookies.GUEST, cookies.LANGUAGE):
        response.del_cookie(name)
    return response
