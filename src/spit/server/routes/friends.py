"""A player's list of people: friends, those who have asked, and those whom they have blocked."""

import msgspec
from aiohttp import web

from spit.errors import RequestError
from spit.lobby.friendship import set_hidden
from spit.server import limits
from spit.server.http.answers import answer, see_other
from spit.server.http.forms import read_form, read_json
from spit.server.http.guests import guest_of, limited, player_of, reader_of
from spit.server.http.render import render
from spit.server.play import friends
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get("/friends")
async def people(request: web.Request) -> web.Response:
    site, player, reader = request.app[SITE], guest_of(request).player, await reader_of(request)
    groups = await site.database.read(friends.groups_of, player.id) if player else {}
    shown = {"groups": groups, "reader": reader, "opened": request.query.get("open")}
    return render(request, "friends.html", 200, **shown)


@routes.post("/friends")
@limited(limits.FRIEND_ORDERS)
async def order_by_form(request: web.Request) -> web.Response:
    try:
        order = msgspec.convert(await read_form(request), friends.FriendOrder)
    except msgspec.ValidationError as error:
        raise RequestError("malformed", str(error)) from None
    await friends.give_order(request.app[SITE], player_of(request), order)
    return see_other("/friends")


@routes.post("/friends/hide")
@limited(limits.FRIEND_ORDERS)
async def hide_or_show(request: web.Request) -> web.Response:
    is_hidden = (await read_form(request)).get("hidden") == "yes"
    await request.app[SITE].database.write(set_hidden, player_of(request).id, is_hidden)
    return see_other("/friends#presence")


@routes.post("/api/friends")
@limited(limits.FRIEND_ORDERS)
async def order_by_script(request: web.Request) -> web.Response:
    order = await read_json(request, friends.FriendOrder)
    return answer(request, await friends.give_order(request.app[SITE], player_of(request), order))
