"""The table's page and the plain pages around it."""

from aiohttp import web

from spit.lobby.codes import read_code
from spit.server.http.guests import guest_of
from spit.server.http.links import shareable_address
from spit.server.http.render import render
from spit.server.play.standing import standing_of
from spit.server.site import SITE
from spit.store import games

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/join/{code:[0-9]{6}}")
@routes.get("/watch/{watch:[A-Za-z0-9_-]{1,32}}")
async def table(request: web.Request) -> web.Response:
    player = guest_of(request).player
    return render(
        request,
        "table.html",
        invited_rules=await _invited_rules(request),
        standing=await request.app[SITE].database.read(standing_of, player),
        address=shareable_address(request),
        code=request.match_info.get("code"),
        watch=request.match_info.get("watch"),
    )


async def _invited_rules(request: web.Request) -> str | None:
    """The rules of the game that a link invites to. A wrong code counts as a guess here too."""
    site, code = request.app[SITE], request.match_info.get("code")
    if not code or not site.wrong_codes.allows(request.remote, site.clock.now()):
        return None
    setup = await site.database.read(games.setup_by_code, code)
    if setup:
        site.wrong_codes.refund(request.remote)
    return setup.rules if setup else None


@routes.get("/join")
@routes.get("/join/{typed}")
async def type_a_code(request: web.Request) -> web.Response:
    typed = request.match_info.get("typed") or request.query.get("code")
    if code := typed and read_code(typed):
        raise web.HTTPSeeOther(f"/join/{code}")
    return render(request, "join.html", 400 if typed else 200, typed=typed)


@routes.get("/{page:rules|faq|about}")
async def article(request: web.Request) -> web.Response:
    return render(request, f"{request.match_info['page']}.html")


@routes.get("/rules/speed")
async def rules_of_speed(request: web.Request) -> web.Response:
    return render(request, "speed.html")
