"""The boards: today's deal, this week's wins, and the ratings."""

from aiohttp import web

from spit.clock import seconds
from spit.lobby import boards
from spit.server.http.days import today_of
from spit.server.http.guests import guest_of, reader_of
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import friends

routes = web.RouteTableDef()


@routes.get("/leaderboard")
async def leaders(request: web.Request) -> web.Response:
    site, viewer, today = request.app[SITE], guest_of(request).player_id, await today_of(request)
    has_friends = bool(viewer and await site.database.read(friends.count_of, viewer))
    is_of_friends, when = (
        has_friends and "friends" in request.query,
        (today.day, seconds(site.clock)),
    )
    if viewer and is_of_friends:
        found = await site.database.read(boards.among_friends, viewer, *when)
    else:
        found = await site.database.read(boards.for_everyone, viewer, *when)
    return render(
        request,
        "leaderboard.html",
        boards=found,
        today=today,
        has_friends=has_friends,
        is_of_friends=is_of_friends,
        reader=await reader_of(request),
    )
