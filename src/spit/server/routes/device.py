"""The routes for a device that runs its own games. See docs/developers/storage.md."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from aiohttp import web
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.server import limits
from spit.server.http.days import local_time
from spit.server.http.forms import read_json
from spit.server.http.guests import (
    charge,
    guest_of,
    limited,
    player_of,
    remember,
)
from spit.server.http.render import text_response
from spit.server.play import device_games
from spit.server.play.challenges import names_for, take_answer
from spit.server.play.device_games import MAX_BYTES, GameId, Upload, date_of
from spit.server.play.overview import overview_of
from spit.server.site import SITE
from spit.store import copies, drills, players
from spit.store.players import Player

# A device's ids are longer than the server's own, so it can never name a table's game.
_GAME = "{id:[A-Za-z0-9_-]{16,32}}"
_TOO_LARGE = "a game has at most 1 MB"

_Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]

routes = web.RouteTableDef()


class SentDrill(msgspec.Struct):
    id: GameId
    kind: Literal["sprint", "puzzle", "rush"]
    score: _Count
    ms_ago: float = 0
    step: _Count | None = None
    about: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_/-]{1,48}\Z")] | None = None


class SentDrills(msgspec.Struct):
    drills: Annotated[list[SentDrill], msgspec.Meta(max_length=50)]


@routes.get("/api/device")
async def give_overview(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    return web.json_response(await site.database.read(overview_of, player, local_time(request)))


@routes.put(f"/api/device/games/{_GAME}")
@limited(limits.DEVICE_GAMES, MAX_BYTES)
@limited(limits.NEW_GUESTS)
async def take_finished(request: web.Request) -> web.Response:
    """Stores a finished game exactly once, and answers with its id and the new overview."""
    site, upload = request.app[SITE], await _read_upload(request)
    id, now = request.match_info["id"], seconds(site.clock)
    async with site.workers.reserve(request.remote) as reservation:
        checked = await device_games.check(reservation, id, upload, now)
    cookie_hash = guest_of(request).cookie_hash
    names = names_for(guest_of(request), upload.answers or "")

    def store(db: Connection) -> tuple[Player, str]:
        player, id = device_games.store_finished(db, cookie_hash, checked, now)
        if upload.answers:
            take_answer(db, upload.answers, player, replace(checked.game, id=id), names, now)
        return player, id

    player, id = await site.database.write(store)
    stored = {"game": id, "is_yours": guest_of(request).has_cookie}
    overview = await site.database.read(overview_of, player, local_time(request))
    response = web.json_response(stored | overview)
    remember(request, response)
    return response


@routes.put(f"/api/device/copies/{_GAME}")
@limited(limits.DEVICE_GAMES, MAX_BYTES)
async def take_copy(request: web.Request) -> web.Response:
    site, upload = request.app[SITE], await _read_upload(request)
    copy = device_games.copy_of(request.match_info["id"], upload, seconds(site.clock))
    if guest_of(request).has_cookie:  # or nobody could ever ask for the copy
        charge(site, guest_of(request), limits.NEW_GUESTS)
        await site.database.write(device_games.store_copy, guest_of(request).cookie_hash, copy)
    return web.json_response({"actions": copy.actions})


@routes.get(f"/api/device/copies/{_GAME}")
async def give_copy(request: web.Request) -> web.Response:
    site = request.app[SITE]
    copy = await site.database.read(copies.load, player_of(request).id, request.match_info["id"])
    if copy is None:
        raise web.HTTPNotFound
    charge(site, guest_of(request), limits.DEVICE_GAMES, len(copy.content))
    age_ms = 1000 * (seconds(site.clock) - copy.started_at)
    answer = {"content": msgspec.Raw(copy.content), "started_ms_ago": age_ms}
    text = msgspec.json.encode(answer).decode()
    return text_response(request, text, content_type="application/json")


@routes.get("/api/device/drills")
async def give_drills(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    return web.json_response(await site.database.read(drills.progress, player.id) if player else {})


@routes.put("/api/device/drills")
@limited(limits.DEVICE_GAMES, 64 * 1024)
@limited(limits.NEW_GUESTS)
async def take_drills(request: web.Request) -> web.Response:
    """Stores each result exactly once, and answers with all that the player has."""
    if not guest_of(request).has_cookie:  # nobody could ever ask for them, so the device keeps them
        raise RequestError("no_player")
    site, now = request.app[SITE], seconds(request.app[SITE].clock)
    sent = (await read_json(request, SentDrills)).drills
    played = [
        drills.Drill(d.id, d.kind, d.score, d.step, d.about, date_of(d.ms_ago, now)) for d in sent
    ]

    def store(db: Connection, cookie_hash: str) -> object:
        player = players.ensure(db, cookie_hash, now)
        drills.add(db, player.id, played)
        return drills.progress(db, player.id)

    return web.json_response(await site.database.write(store, guest_of(request).cookie_hash))


async def _read_upload(request: web.Request) -> Upload:
    size = request.content_length or MAX_BYTES
    if size > MAX_BYTES:
        raise RequestError("too_large", _TOO_LARGE)
    try:
        return await read_json(request.clone(client_max_size=MAX_BYTES + 1), Upload)
    except web.HTTPRequestEntityTooLarge:
        raise RequestError("too_large", _TOO_LARGE) from None
