"""Putting the application together."""

from aiohttp import web

from spit.server.config import Config, StartError
from spit.server.http import assets, guests, proxies, security
from spit.server.play.matchmaker import QUEUE, Queue
from spit.server.process.housekeeping import Housekeeping
from spit.server.routes import (
    health,
    match_socket,
    new_game,
    pages,
    profile,
    replays,
    reports,
    statistics,
    summary,
    table_socket,
)
from spit.server.site import SITE, Site
from spit.server.sockets import upgrade
from spit.server.world import World
from spit.store.errors import StoreError

_LARGEST_REQUEST_BYTES = 64 * 1024
_HOUSEKEEPING = web.AppKey("housekeeping", Housekeeping)


async def make_app(config: Config, world: World | None = None) -> web.Application:
    app = web.Application(
        middlewares=[
            proxies.find_the_visitor,
            security.refuse_other_origins,
            pages.explain_refusals,
        ],
        client_max_size=_LARGEST_REQUEST_BYTES,
    )
    try:
        app[SITE] = Site(config, world or World())
        if config.database_url:
            await _join_the_cluster(app)
    except StoreError as error:
        raise StartError(str(error)) from None
    app.middlewares.append(guests.recognise)
    app[_HOUSEKEEPING] = Housekeeping(app[SITE])
    app.setdefault(QUEUE, Queue(app[SITE]))
    for module in (
        assets,
        health,
        pages,
        profile,
        match_socket,
        replays,
        reports,
        table_socket,
        new_game,
        statistics,
        summary,
    ):
        app.add_routes(module.routes)
    app.on_response_prepare.append(security.add_headers)
    app.on_shutdown.append(_send_everyone_away)
    app.on_cleanup.append(_close_the_store)
    return app


async def _join_the_cluster(app: web.Application) -> None:
    # Imported only now, so that a lone server starts no slower for it.
    from spit.server.cluster import routing, seekers
    from spit.server.cluster.node import Cluster

    site = app[SITE]
    assert site.lease is not None
    site.cluster = Cluster(site.config, site.lease, site.database, site.tables)
    try:
        await site.cluster.start()
    except (StartError, StoreError):
        await _close_the_store(app)
        raise
    app.middlewares.append(routing.send_to_the_owner)
    app.add_routes([*routing.routes, *seekers.routes])
    if site.cluster.board:
        app[QUEUE] = seekers.SharedQueue(site, site.cluster, site.cluster.board)


async def _send_everyone_away(app: web.Application) -> None:
    site = app[SITE]
    app[_HOUSEKEEPING].stop()
    await site.tables.close()
    if site.cluster:
        await site.cluster.membership.stop()
        await site.cluster.peers.http.close()


async def _close_the_store(app: web.Application) -> None:
    site = app[SITE]
    await upgrade.close_every_socket(site)
    await site.errands.finish()
    if site.cluster:
        await site.cluster.close()
    site.database.close()
