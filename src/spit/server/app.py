"""Putting the application together."""

from aiohttp import web

from spit.server import (
    assets,
    guests,
    pages,
    profile,
    quick_match,
    replays,
    reports,
    seating,
    security,
    starts,
    statistics,
    summary,
)
from spit.server.config import Config, StartError
from spit.server.site import SITE, Site
from spit.server.world import World
from spit.store.trouble import StoreError

_LARGEST_REQUEST_BYTES = 64 * 1024


async def make_app(config: Config, world: World | None = None) -> web.Application:
    app = web.Application(
        middlewares=[security.refuse_other_origins, pages.explain_refusals, guests.recognise],
        client_max_size=_LARGEST_REQUEST_BYTES,
    )
    try:
        app[SITE] = Site(config, world or World())
    except StoreError as error:
        raise StartError(str(error)) from None
    app[quick_match.QUEUE] = quick_match.Queue(app[SITE])
    for module in (
        assets,
        pages,
        profile,
        quick_match,
        replays,
        reports,
        seating,
        starts,
        statistics,
        summary,
    ):
        app.add_routes(module.routes)
    app.on_response_prepare.append(security.add_headers)
    app.on_shutdown.append(_send_everyone_away)
    app.on_cleanup.append(_close_the_store)
    return app


async def _send_everyone_away(app: web.Application) -> None:
    await app[SITE].tables.close()
    for connection in list(app[SITE].connections):
        connection.close()
        connection.abort()


async def _close_the_store(app: web.Application) -> None:
    await app[SITE].errands.finish()
    app[SITE].database.close()
