"""Whether the process is alive, and whether it should be sent players."""

from aiohttp import web

from spit.server.site import SITE, Site

routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


@routes.get("/readyz")
async def readiness(request: web.Request) -> web.Response:
    problem = unreadiness(request.app[SITE])
    return web.Response(status=503 if problem else 200, text=f"{problem or 'ready'}\n")


def unreadiness(site: Site) -> str | None:
    """Why the server should not be sent players, or `None` if it should.

    A full node is ready, since its own players must reach it. So is one without Valkey.
    """
    if site.tables.capacity.is_stopping:
        return "stopping"
    if site.database.outage or site.journal.is_failing:
        return "the database cannot be used"
    return None if site.tables.capacity.is_open else "no lease"
