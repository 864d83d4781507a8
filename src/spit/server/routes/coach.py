"""What the coach has for a device: the player's habit, and the runs that they missed."""

import msgspec
from aiohttp import web

from spit.coach.habits import drill_for
from spit.server.http.guests import guest_of
from spit.server.http.render import text_response
from spit.server.play.coaching import Coaching, coaching_for
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get("/api/device/coach")
async def coach(request: web.Request) -> web.Response:
    """It has the shape of `Coaching` in web/scripts/practice/progress.js."""
    player = guest_of(request).player
    coaching = Coaching({}, None)
    if player:
        coaching = await coaching_for(request.app[SITE], player, request.remote)
    missed = [
        {"about": f"{game}/{run.at}", "stacks": run.stacks, "tops": run.tops}
        for game, evidence in coaching.by_game.items()
        for run in evidence.missed
    ]
    habit = coaching.habit and {
        "kind": coaching.habit.kind,
        "ranks": coaching.habit.ranks,
        "drill": drill_for(coaching.habit.kind, coaching.habit.ranks),
    }
    text = msgspec.json.encode({"missed": missed, "habit": habit}).decode()
    return text_response(request, text, content_type="application/json")
