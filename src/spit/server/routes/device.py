"""The routes for a device that runs its own games. See docs/developers/storage.md."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Raw, Struct, structs

from spit.clock import seconds
from spit.errors import RequestError
from spit.server import limits
from spit.server.calls.switchboard import SWITCHBOARD
from spit.server.http.answers import Done, answer
from spit.server.http.days import local_time
from spit.server.http.forms import read_json
from spit.server.http.guests import (
    charge,
    guest_of,
    limited,
    player_of,
    remember,
    stranger_of,
)
from spit.server.play import device_games
from spit.server.play.device_games import MAX_BYTES, SentDrill, Upload
from spit.server.play.overview import Overview, overview_of
from spit.server.site import SITE
from spit.store import copies, drills
from spit.store.players import Player

# A device's ids are longer than the server's own, so it can never name a table's game.
_GAME = "{id:[A-Za-z0-9_-]{16,32}}"
_TOO_LARGE = "a game has at most 1 MB"

routes = web.RouteTableDef()


class SentDrills(Struct):
    drills: Annotated[list[SentDrill], Meta(max_length=50)]


class Receipt(Overview, kw_only=True):
    """The answer to a finished game."""

    game: str
    """The id under which it is stored."""
    is_yours: bool
    """Whether the guest can find it again, which takes a cookie."""


class StoredCopy(Struct):
    content: Raw
    """A `CopyContent`, left unread."""
    started_ms_ago: int


@routes.get("/api/device")
async def give_overview(request: web.Request) -> web.Response:
    return answer(request, await _overview(request, guest_of(request).player))


@routes.put(f"/api/device/games/{_GAME}")
@limited(limits.DEVICE_GAMES, MAX_BYTES)
@limited(limits.NEW_GUESTS)
async def take_finished(request: web.Request) -> web.Response:
    site, guest, upload = request.app[SITE], guest_of(request), await _read_upload(request)
    player, id = await device_games.take_finished(site, guest, request.match_info["id"], upload)
    overview = structs.asdict(await _overview(request, player))
    receipt = Receipt(**overview, game=id, is_yours=guest.has_cookie)
    return remember(request, answer(request, receipt))


@routes.put(f"/api/device/copies/{_GAME}")
@limited(limits.DEVICE_GAMES, MAX_BYTES)
async def take_copy(request: web.Request) -> web.Response:
    site, guest, upload = request.app[SITE], guest_of(request), await _read_upload(request)
    await device_games.take_copy(site, guest, request.match_info["id"], upload)
    return answer(request, Done())


@routes.get(f"/api/device/copies/{_GAME}")
async def give_copy(request: web.Request) -> web.Response:
    site = request.app[SITE]
    copy = await site.database.read(copies.load, player_of(request).id, request.match_info["id"])
    if copy is None:
        raise web.HTTPNotFound
    charge(site, guest_of(request), limits.DEVICE_GAMES, len(copy.content))
    age_ms = 1000 * (seconds(site.clock) - copy.started_at)
    return answer(request, StoredCopy(Raw(copy.content), age_ms))


@routes.delete(f"/api/device/copies/{_GAME}")
async def drop_copy(request: web.Request) -> web.Response:
    site = request.app[SITE]
    await site.database.write(copies.remove, player_of(request).id, request.match_info["id"])
    return answer(request, Done())


@routes.get("/api/device/drills")
async def give_drills(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    return answer(request, await site.database.read(drills.progress, player.id) if player else {})


@routes.put("/api/device/drills")
@limited(limits.DEVICE_GAMES, limits.LARGEST_REQUEST_BYTES)
@limited(limits.NEW_GUESTS)
async def take_drills(request: web.Request) -> web.Response:
    site, sent = request.app[SITE], await read_json(request, SentDrills)
    return answer(request, await device_games.take_drills(site, guest_of(request), sent.drills))


async def _overview(request: web.Request, player: Player | None) -> Overview:
    return await request.app[SITE].database.read(
        overview_of,
        player,
        stranger_of(request),
        local_time(request),
        request.app[SWITCHBOARD].here,
        request.app[SITE].published.words.notice,
    )


async def _read_upload(request: web.Request) -> Upload:
    size = request.content_length or MAX_BYTES
    if size > MAX_BYTES:
        raise RequestError("too_large", _TOO_LARGE)
    try:
        return await read_json(request.clone(client_max_size=MAX_BYTES + 1), Upload)
    except web.HTTPRequestEntityTooLarge:
        raise RequestError("too_large", _TOO_LARGE) from None
