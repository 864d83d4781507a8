"""Putting the application together."""

from aiohttp import web

from spit.server import assets, games, pages, reports, security, sockets
from spit.server.config import Config
from spit.server.site import SITE, Site
from spit.server.world import World

_LARGEST_REQUEST_BYTES = 64 * 1024


async def make_app(config: Config, world: World | None = None) -> web.Application:
    app = web.Application(
        middlewares=[security.refuse_other_origins, pages.friendly_not_found],
        client_max_size=_LARGEST_REQUEST_BYTES,
    )
    app[SITE] = Site(config, world or World())
    for module in (assets, games, pages, reports, sockets):
        app.add_routes(module.routes)
    app.on_response_prepare.append(security.add_headers)
    app.on_shutdown.append(_shut_down)
    return app


async def _shut_down(app: web.Application) -> None:
    app[SITE].tables.close()
    for connection in list(app[SITE].connections):
        connection.close()
        connection.abort()
