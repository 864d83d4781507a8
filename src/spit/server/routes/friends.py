"""Asking to be friends, ending it, blocking, and calling a friend."""

from aiohttp import web

from spit.server import limits
from spit.server.http.answers import answer
from spit.server.http.forms import read_json
from spit.server.http.guests import limited, player_of
from spit.server.play import friends
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.post("/api/friends")
@limited(limits.FRIEND_ORDERS)
async def order_by_script(request: web.Request) -> web.Response:
    order = await read_json(request, friends.FriendOrder)
    return answer(request, await friends.give_order(request.app[SITE], player_of(request), order))
