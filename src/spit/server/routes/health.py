"""What a host's tools ask: whether the server is alive and ready, and what `spit check` needs."""

from ipaddress import ip_address

from aiohttp import web

from spit.checkup.sighting import MADE_UP_ADDRESS, PATH, Sighting
from spit.errors import RequestError
from spit.records.record import MAX_FORM_BYTES
from spit.server import limits
from spit.server.http import cookies
from spit.server.http.answers import Done, answer
from spit.server.http.guests import limited
from spit.server.http.links import shareable_address
from spit.server.http.proxies import comes_from_proxy
from spit.server.site import SITE, Site
from spit.server.sockets.upgrade import transport_of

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


@routes.get(PATH)
async def sighting(request: web.Request) -> web.Response:
    transport, is_trusted = transport_of(request), comes_from_proxy(request)
    neighbour = transport.get_extra_info("peername")[0]
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
    seen = Sighting(
        transport.get_extra_info("sockname")[1],
        neighbour if ip_address(neighbour).is_private and not is_trusted else None,
        request.remote or "",
        is_trusted,
        forwarded not in ("", MADE_UP_ADDRESS),
        cookies.is_secure(request),
        shareable_address(request),
        request.app[SITE].config.public_url is not None,
    )
    return answer(request, seen)


@routes.post(PATH)
@limited(limits.UPLOADS)
async def take_upload(request: web.Request) -> web.Response:
    """Reads a body as large as a record, and keeps none of it."""
    size = 0
    async for part in request.content.iter_any():
        if (size := size + len(part)) > MAX_FORM_BYTES:
            raise RequestError("too_large")
    return answer(request, Done())
