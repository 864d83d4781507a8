"""A page's pending commands, to stop, give up or go on. It repeats each until it is answered."""

from typing import Literal

import msgspec
from aiohttp import web

from spit.clock import seconds
from spit.lobby import seeking
from spit.server.http.answers import Done, answer
from spit.server.http.forms import read_json
from spit.server.http.guests import guest_of
from spit.server.play import leaving
from spit.server.site import SITE
from spit.table.messages import Token

routes = web.RouteTableDef()


class Command(msgspec.Struct):
    what: Literal["stop", "resign", "leave", "told"]
    id: Token
    """The search to stop, or the game. A late copy of the command can thus touch no other."""
    key: Token | None = None


@routes.post("/api/wishes")
async def carry_out(request: web.Request) -> web.Response:
    site, guest, command = request.app[SITE], guest_of(request), await read_json(request, Command)
    if command.what == "resign":
        await leaving.resign(site, guest, command.id, command.key)
    elif command.what == "leave":
        await leaving.leave(site, guest, command.id, command.key)
    elif command.what == "told":
        await site.database.write(leaving.mark_told, guest, command.id, command.key)
    elif guest.player:
        now = seconds(site.clock)
        if match := await site.database.write(seeking.stop, guest.player.id, command.id, now):
            await leaving.leave(site, guest, match, key=None)
    return answer(request, Done())
