"""What is stored about a player: saying so, handing it over, and deleting it."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from spit.analysis.showing import file_of
from spit.server.analysis.analyst import BYTES_A_MS
from spit.server.http import cookies
from spit.server.http.guests import guest_of, player_of
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play import leaving
from spit.server.site import SITE
from spit.store import games, history, privacy
from spit.store.errors import DamagedGame

_GAMES_AT_A_TIME, _BYTES_AT_A_TIME = 20, 500_000
_PATIENCE_S = 120

routes = web.RouteTableDef()


@routes.get("/privacy")
async def privacy_page(request: web.Request) -> web.Response:
    return render(request, "privacy.html", cleared="cleared" in request.query)


@routes.get("/privacy/export")
async def export(request: web.Request) -> web.StreamResponse:
    """Sends the player's data a few games at a time, so a long history need not fit in memory."""
    site, player = request.app[SITE], player_of(request)
    async with site.analyst.turn(request.remote) as turn:
        head = msgspec.json.encode(await site.database.read(privacy.profile, player))
        turn.charge(len(head) / BYTES_A_MS)
    response = web.StreamResponse(
        headers={"Content-Disposition": 'attachment; filename="spit.json"'}
    )
    response.content_type = "application/json"
    await response.prepare(request)
    await _send(response, head[:-1] + b',"games":[')
    before = None
    while some := await _some_games(request, player.id, before):
        await _send(response, (b"," if before else b"") + msgspec.json.encode(some)[1:-1])
        before = some[-1]["number"]
    await response.write_eof(b"]}\n")
    return response


async def _some_games(
    request: web.Request, player: str, before: int | None
) -> list[dict[str, Any]]:
    """Today's daily deal comes without its record, as does a damaged game."""
    site, some, size = request.app[SITE], [], 0
    today = site.clock.date_time().date().isoformat()
    async with site.analyst.turn(request.remote, is_patient=True) as turn:
        for past in await site.database.read(history.finished, player, _GAMES_AT_A_TIME, before):
            record = b"null"
            with suppress(DamagedGame), games.reading(past.game):
                found = await site.database.read(games.load_unread, past.game)
                if found and past.day != today:
                    record = (await turn.run(file_of, found.log)).rstrip()
            some.append(past._asdict() | {"record": msgspec.Raw(record)})
            if (size := size + len(record)) > _BYTES_AT_A_TIME:
                break
    return some


async def _send(response: web.StreamResponse, part: bytes) -> None:
    """A client that has stopped reading would otherwise hold its part in memory for ever."""
    async with asyncio.timeout(_PATIENCE_S):
        await response.write(part)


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
