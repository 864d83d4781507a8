"""What is stored about a player: saying so, handing it over, and deleting it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from aiohttp import web

from spit.jobs.showing import file_of
from spit.lobby.appearance import with_opponents
from spit.server import limits
from spit.server.http import cookies
from spit.server.http.answers import Done, answer, see_other
from spit.server.http.days import is_secret
from spit.server.http.guests import earlier_player, guest_of, reader_of
from spit.server.http.holding import fetch_json
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play import leaving
from spit.server.site import SITE
from spit.server.workers.pool import BYTES_A_MS
from spit.store import games, history, privacy
from spit.store.errors import DamagedGame
from spit.store.privacy import Rows

_GAMES_AT_A_TIME, _BYTES_AT_A_TIME = 20, 500_000
_BYTES_A_DRILL = 150
_PATIENCE_S = 120
_AS_A_FILE = {"Content-Disposition": 'attachment; filename="spit.json"'}

routes = web.RouteTableDef()


@routes.get("/privacy")
async def privacy_page(request: web.Request) -> web.Response:
    earlier = await earlier_player(request)
    return render(request, "privacy.html", cleared="cleared" in request.query, earlier=earlier)


@routes.get("/privacy/export")
async def export(request: web.Request) -> web.StreamResponse:
    """Sends the player's data a part at a time, so a long history need not fit in memory."""
    site, player = request.app[SITE], guest_of(request).player
    if player is None:
        return web.json_response({"player": None, "games": []}, headers=_AS_A_FILE)
    async with site.workers.reserve(request.remote) as reservation:
        profile = await site.database.read(privacy.profile, player)
        profile["player"]["nickname"] = guest_of(request).nickname.name
        head = msgspec.json.encode(profile)
        reservation.charge(limits.EXPORT_MS + len(head) / BYTES_A_MS)
    response = web.StreamResponse(headers=_AS_A_FILE)
    response.content_type = "application/json"
    await response.prepare(request)
    await _send(response, head[:-1])
    for name, parts in (("drill_results", _drills), ("held", _held), ("games", _games)):
        await _send_list(response, name, parts(request, player.id))
    await response.write_eof(b"}\n")
    return response


async def _drills(request: web.Request, player: str) -> AsyncIterator[Rows]:
    after = ""
    while some := await request.app[SITE].database.read(privacy.some_drills, player, after):
        await _pay_for(request, len(some) * _BYTES_A_DRILL)
        yield some
        after = some[-1]["id"]


async def _held(request: web.Request, player: str) -> AsyncIterator[Rows]:
    for row in await request.app[SITE].database.read(privacy.all_held, player):
        if content := await fetch_json(request, row["kind"], row["id"]):
            await _pay_for(request, len(content))
            yield [row | {"content": msgspec.Raw(content)}]


async def _games(request: web.Request, player: str) -> AsyncIterator[Rows]:
    before = None
    while some := await _some_games(request, player, before):
        yield some
        before = some[-1]["number"]


async def _some_games(request: web.Request, player: str, before: int | None) -> Rows:
    """A daily deal that is still secret comes without its record, as does a damaged game."""
    site, some, size = request.app[SITE], [], 0
    async with site.workers.reserve(request.remote, is_patient=True) as reservation:
        played = await site.database.read(history.finished, player, _GAMES_AT_A_TIME, before)
        reader = await reader_of(request)
        for past in await site.database.read(with_opponents, reader, player, played):
            record = b"null"
            with suppress(DamagedGame), games.reading(past.game):
                found = await site.database.read(games.load_unread, past.game)
                if found and not is_secret(request, past.day):
                    record = (await reservation.run(file_of, found.log)).rstrip()
            seats = await site.database.read(privacy.seats_in, player, past.game)
            some.append(past._asdict() | {"seats": seats, "record": msgspec.Raw(record)})
            if (size := size + len(record)) > _BYTES_AT_A_TIME:
                break
    return some


async def _pay_for(request: web.Request, size: int) -> None:
    """Counts a part against the address's share of heavy work, and waits if that is used up."""
    async with request.app[SITE].workers.reserve(request.remote, is_patient=True) as reservation:
        reservation.charge(size / BYTES_A_MS)


async def _send_list(response: web.StreamResponse, name: str, parts: AsyncIterator[Rows]) -> None:
    await _send(response, f',"{name}":['.encode())
    comma = b""
    async for rows in parts:
        await _send(response, comma + msgspec.json.encode(rows)[1:-1])
        comma = b","
    await _send(response, b"]")


async def _send(response: web.StreamResponse, part: bytes) -> None:
    """A client that has stopped reading would otherwise hold its part in memory for ever."""
    async with asyncio.timeout(_PATIENCE_S):
        await response.write(part)


@routes.post("/privacy/clear")
async def clear_by_form(request: web.Request) -> web.Response:
    answer = f"/privacy?cleared&in={language_of(request)}"
    return await _clear(request, see_other(answer))


@routes.post("/api/clear")
async def clear_by_script(request: web.Request) -> web.Response:
    return await _clear(request, answer(request, Done()))


async def _clear(request: web.Request, response: web.Response) -> web.Response:
    site, guest = request.app[SITE], guest_of(request)
    if guest.player:
        # An opponent keeps their win.
        for game in (game for game in guest.unfinished if game.traits.between_people):
            await leaving.resign(site, guest, game.id, key=None)
        await site.database.write(privacy.forget, guest.player.id)
        await site.database.scrub()
    response.headers["Clear-Site-Data"] = '"storage"'
    for name in cookies.CLEARED:
        response.del_cookie(name)
    return response
