"""What is stored about a player: saying so, handing it over, and deleting it."""

import msgspec
from aiohttp import web

from spit.server.http import cookies
from spit.server.http.guests import guest_of, player_of
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play import leaving
from spit.server.site import SITE
from spit.store import privacy

routes = web.RouteTableDef()


@routes.get("/privacy")
async def privacy_page(request: web.Request) -> web.Response:
    return render(request, "privacy.html", cleared="cleared" in request.query)


@routes.get("/privacy/export")
async def export(request: web.Request) -> web.StreamResponse:
    """Sends the player's data a few games at a time, so a long history need not fit in memory."""
    site, player = request.app[SITE], player_of(request)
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
async def clear_by_form(request: web.Request) -> web.Response:
    answer = f"/privacy?cleared&in={language_of(request)}"
    return await _clear(request, web.Response(status=303, headers={"Location": answer}))


@routes.post("/api/clear")
async def clear_by_script(request: web.Request) -> web.Response:
    return await _clear(request, web.json_response({}))


async def _clear(request: web.Request, response: web.Response) -> web.Response:
    site, guest = request.app[SITE], guest_of(request)
    if guest.player:
        # An opponent keeps their win.
        for game in (game for game in guest.unfinished if game.traits.between_people):
            await leaving.resign(site, guest, game.id, key=None)
        await site.database.write(privacy.forget, guest.player.id)
        await site.reseat(player=guest.player.id)
        await site.database.scrub()
    response.headers["Clear-Site-Data"] = '"storage"'
    for name in (cookies.GUEST, cookies.LANGUAGE):
        response.del_cookie(name)
    return response
