"""Putting the application together, and taking it apart when the server stops."""

from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules

from aiohttp import web

from spit.errors import Failure
from spit.server import routes
from spit.server.admin.door import admit_only_the_host
from spit.server.admin.figures import GAUGES, Gauges
from spit.server.calls.census import CENSUS, Census
from spit.server.calls.switchboard import SWITCHBOARD, Switchboard
from spit.server.cluster.lease import Lease
from spit.server.config import Config
from spit.server.http import assets, error_pages, forms, guests, languages, proxies, security
from spit.server.limits import LARGEST_REQUEST_BYTES
from spit.server.live.ownership import Watchdog
from spit.server.play.matchmaker import MATCHMAKER, Matchmaker
from spit.server.process.housekeeping import Housekeeping
from spit.server.routes import (
    boards,
    challenges,
    daily,
    invitations,
    pages,
    privacy,
    replays,
    statistics,
    tournament_pages,
)
from spit.server.site import SITE, Site
from spit.server.tournaments.directors import DIRECTORS, Directors
from spit.server.world import World
from spit.store.errors import StoreError

_HOUSEKEEPING = web.AppKey("housekeeping", Housekeeping)
_WITH_PREFIXES = (
    *(boards, challenges, daily, invitations, pages),
    *(privacy, replays, statistics, tournament_pages),
)
"""The modules whose pages are public, or are sent from player to player."""


async def make_app(config: Config, world: World | None = None) -> web.Application:
    app = web.Application(
        middlewares=[
            security.refuse_unreadable_addresses,
            proxies.find_the_visitor,
            security.refuse_other_origins,
            error_pages.explain_errors,
            forms.refuse_compressed_bodies,
        ],
        handler_args={"auto_decompress": False},
        client_max_size=LARGEST_REQUEST_BYTES,
    )
    app.on_shutdown.append(_stop_the_games)
    app.on_cleanup.append(_close_the_store)
    lease = Lease() if config.database_url else None
    world = world or World()
    app[SITE] = Site(config, world, lease or Watchdog(world.clock))
    with suppress(StoreError):  # it is read again later
        await app[SITE].published.refresh()
    if lease:
        await _join_the_cluster(app, lease)
    app.middlewares.extend((guests.recognise, admit_only_the_host))
    app[DIRECTORS] = Directors(app[SITE])
    app[_HOUSEKEEPING] = Housekeeping(app[SITE], app[DIRECTORS])
    app.setdefault(MATCHMAKER, Matchmaker(app[SITE]))
    app[SWITCHBOARD] = Switchboard(app[SITE], app[MATCHMAKER], app[DIRECTORS])
    app[CENSUS] = Census(app[SITE], app[MATCHMAKER], app[SWITCHBOARD].here)
    app[GAUGES] = Gauges(app[SITE], app[CENSUS])
    app.add_routes([*assets.routes, *error_pages.routes])
    for module in iter_modules(routes.__path__, f"{routes.__name__}."):
        app.add_routes(import_module(module.name).routes)
    app.add_routes(languages.under_prefixes(r for module in _WITH_PREFIXES for r in module.routes))
    app.on_response_prepare.append(security.add_headers)
    app.on_shutdown.append(lambda _: app[SITE].sockets.close_all())  # last, once games are stored
    return app


async def _join_the_cluster(app: web.Application, lease: Lease) -> None:
    # Imported only now, so that a lone server starts no slower for it.
    from spit.server.cluster import calls, routing, seekers
    from spit.server.cluster.node import CLUSTER, Cluster

    site = app[SITE]
    site.other_nodes = app[CLUSTER] = cluster = Cluster(site, lease)
    try:
        await cluster.start()
    except Failure:
        await _close_the_store(app)
        await cluster.close()
        raise
    app.middlewares.append(routing.send_to_the_owner)
    app.add_routes([*calls.routes, *routing.routes, *seekers.routes])
    # These run after the hooks above, so the games are stored before others may take them over.
    app.on_shutdown.append(lambda _: cluster.leave())
    app.on_cleanup.append(lambda _: cluster.close())
    if cluster.valkey:
        app[MATCHMAKER] = seekers.SharedMatchmaker(site, cluster, cluster.valkey)


async def _stop_the_games(app: web.Application) -> None:
    site = app[SITE]
    app[_HOUSEKEEPING].stop()
    site.tables.close()
    app[DIRECTORS].close()
    await site.journal.close()


async def _close_the_store(app: web.Application) -> None:
    await app[SITE].tasks.finish()
    await app[SITE].workers.close()
    app[SITE].database.close()
