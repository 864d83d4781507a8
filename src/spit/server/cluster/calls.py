"""What nodes tell and ask each other, so that a call reaches a player on any of them."""

import msgspec
from aiohttp import web

from spit.server.calls import tables
from spit.server.calls.census import CENSUS
from spit.server.calls.switchboard import SWITCHBOARD
from spit.server.http.forms import read_json
from spit.server.site import SITE
from spit.server.tournaments.directors import DIRECTORS
from spit.store.awaited import Seat

_LARGEST_BYTES = 1024 * 1024
"""A list of all a node's players is larger than a visitor's request may be."""

routes = web.RouteTableDef()


@routes.post("/peer/news")
async def hear_news(request: web.Request) -> web.Response:
    players = await read_json(request.clone(client_max_size=_LARGEST_BYTES), set[str])
    request.app[SITE].hear_news(players)
    return web.Response(status=204)


@routes.post("/peer/presence/{node}")
async def hear_presence(request: web.Request) -> web.Response:
    entrants = await read_json(request.clone(client_max_size=_LARGEST_BYTES), dict[str, list[str]])
    request.app[DIRECTORS].presence.hear(request.match_info["node"], entrants)
    return web.Response(status=204)


@routes.post("/peer/here/{node}")
async def hear_who_is_here(request: web.Request) -> web.Response:
    players = await read_json(request.clone(client_max_size=_LARGEST_BYTES), list[str])
    request.app[SWITCHBOARD].hear_who_is_here(request.match_info["node"], players)
    return web.Response(status=204)


@routes.post("/peer/census")
async def give_census(request: web.Request) -> web.Response:
    return web.Response(body=msgspec.json.encode(request.app[CENSUS].at_this_node()))


@routes.post("/peer/call")
async def give_call(request: web.Request) -> web.Response:
    site, seat = request.app[SITE], await read_json(request, Seat)
    if not seat.is_invitation:
        await site.tables.find(seat.game)
    return web.Response(body=msgspec.json.encode(tables.call_here(site, seat)))
