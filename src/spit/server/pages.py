"""The table's page and the pages around it."""

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.bots import levels
from spit.server import cookies
from spit.server.render import render
from spit.server.site import SITE
from spit.table import messages

routes = web.RouteTableDef()


@routes.get("/")
async def table(request: web.Request) -> web.Response:
    return render(request, "table.html", levels=levels, protocol=messages.VERSION)


@routes.get("/{page:rules|faq|about}")
async def article(request: web.Request) -> web.Response:
    return render(request, f"{request.match_info['page']}.html")


@routes.get("/privacy")
async def privacy(request: web.Request) -> web.Response:
    return render(request, "privacy.html", cleared="cleared" in request.query)


@routes.post("/privacy/clear")
async def clear(request: web.Request) -> web.Response:
    tables = request.app[SITE].tables
    if live := tables.in_progress(cookies.guest_of(request)):
        tables.free(live)
    response = web.Response(status=303, headers={"Location": "/privacy?cleared"})
    response.headers["Clear-Site-Data"] = '"storage"'
    for name in (cookies.GUEST, cookies.LANGUAGE):
        response.del_cookie(name)
    return response


@routes.get("/healthz")
async def health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


@web.middleware
async def friendly_not_found(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        if request.path.startswith(("/static/", "/api/")):
            raise
        return render(request, "not-found.html", status=404)
