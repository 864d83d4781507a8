"""Starting a game."""

from typing import Annotated, Literal

import msgspec
from aiohttp import web

from spit.bots.levels import HIGHEST, LOWEST
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server import cookies
from spit.server.site import SITE
from spit.server.tables import TablesFull
from spit.table.messages import Setup

routes = web.RouteTableDef()


class NewGame(msgspec.Struct):
    kind: Literal["computer", "tutorial"] = "computer"
    level: Annotated[float, msgspec.Meta(ge=LOWEST, le=HIGHEST)] = LOWEST
    short: bool = False


def refusal(status: int, code: str, detail: str = "") -> web.Response:
    return web.json_response({"code": code, "detail": detail}, status=status)


@routes.post("/api/games")
async def new_game(request: web.Request) -> web.Response:
    site = request.app[SITE]
    try:
        wish = msgspec.json.decode(await request.read(), type=NewGame)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return refusal(400, "malformed", str(error))
    if not site.new_games.allows(request.remote, site.clock.now()):
        return refusal(429, "too_fast")
    secret = None if cookies.guest_of(request) else cookies.new_secret()
    owner = cookies.guest_of(request) or cookies.hashed(secret or "")
    rounds = SHORT_MATCH_ROUNDS if wish.short and wish.kind == "computer" else None
    try:
        live = site.tables.open(owner, Setup(wish.kind, wish.level, rounds))
    except TablesFull:
        return refusal(503, "server_full")
    # The key lets a browser that refuses cookies play all the same.
    response = web.json_response({"game": live.id, "key": live.key}, status=201)
    if secret:
        cookies.set_cookie(request, response, cookies.GUEST, secret)
    return response
