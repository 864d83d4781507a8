"""A page's wish to stop, give up or go on. The page repeats it until it is answered."""

from typing import Literal

import msgspec
from aiohttp import web

from spit.clock import seconds
from spit.lobby import seeking
from spit.server.http.forms import read_json
from spit.server.http.guests import guest_of
from spit.server.play import leaving
from spit.server.site import SITE
from spit.table.messages import Token

routes = web.RouteTableDef()


class Wish(msgspec.Struct):
    what: Literal["stop", "resign", "leave", "told"]
    id: Token
    """The search to stop, or the game. A late copy of the wish can thus touch no other."""
    key: Token | None = None


@routes.post("/api/wishes")
async def grant(request: web.Request) -> web.Response:
    site, guest, wish = request.app[SITE], guest_of(request), await read_json(request, Wish)
    if wish.what == "resign":
        await leaving.resign(site, guest, wish.id, wish.key)
    elif wish.what == "leave":
        await leaving.leave(site, guest, wish.id, wish.key)
    elif wish.what == "told":
        await site.database.write(leaving.note_told, guest, wish.id, wish.key)
    elif guest.player:
        now = seconds(site.clock)
        if match := await site.database.write(seeking.stop, guest.player.id, wish.id, now):
            await leaving.leave(site, guest, match, key=None)
    return web.json_response({})
