"""The table's page and the plain pages around it."""

from aiohttp import web

from spit.pages.previews import preview_of
from spit.server.calls.switchboard import SWITCHBOARD
from spit.server.http.days import local_time
from spit.server.http.forms import ID
from spit.server.http.guests import guest_of, stranger_of
from spit.server.http.languages import senders_language
from spit.server.http.render import render
from spit.server.play.overview import overview_of
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get("/")
async def table(request: web.Request) -> web.Response:
    return await table_page(request)


@routes.get(f"/watch/{{game:{ID}}}")
async def watch(request: web.Request) -> web.Response:
    preview = preview_of("watch", senders_language(request))
    return await table_page(request, watch=request.match_info["game"], preview=preview)


async def table_page(request: web.Request, **values: object) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    overview = await site.database.read(
        overview_of,
        player,
        stranger_of(request),
        local_time(request),
        request.app[SWITCHBOARD].here,
        site.published.words.notice,
    )
    return render(request, "table.html", 200, overview=overview, **values)


@routes.get("/{page:rules|faq|about|bots}")
async def article(request: web.Request) -> web.Response:
    return render(request, f"{request.match_info['page']}.html")


@routes.get("/{mode:ladder|sprint|puzzles}")
async def practice(request: web.Request) -> web.Response:
    return render(request, "practice.html", mode=request.match_info["mode"])


@routes.get("/rules/speed")
async def rules_of_speed(request: web.Request) -> web.Response:
    return render(request, "speed.html")
