"""Everything that the routes share."""

import asyncio
import secrets
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from aiohttp import web

from spit.server import limits
from spit.server.cluster.lease import Lease
from spit.server.config import Config
from spit.server.live.registry import Tables
from spit.server.live.table import LiveTable
from spit.server.sockets.heartbeat import Heartbeat
from spit.server.tasks import Errands
from spit.server.world import World
from spit.store.database import Database

if TYPE_CHECKING:
    from spit.server.cluster.node import Cluster


class Site:
    def __init__(self, config: Config, world: World) -> None:
        node = secrets.token_hex(8) if config.database_url else None
        self.lease = Lease(world.network_clock) if node else None
        if self.lease:
            world = replace(world, clock=self.lease, network_clock=self.lease)
        self.cluster: Cluster | None = None
        self.config = config
        self.world = world
        self.clock = world.clock
        self.network_clock = world.network_clock
        self.database = Database(config.data, config.database_url, node)
        self.errands = Errands()
        self.talks = Errands()
        """One for each open socket."""
        self.tables = Tables(world, config.max_tables, self.database, self.errands, node)
        self.unkept_tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self.connections = Heartbeat(world.network_clock)
        self.sockets_by_address: Counter[str | None] = Counter()
        self.relays: Counter[str | None] = Counter()
        self.refusals: Counter[str] = Counter()
        self.heavy_work = asyncio.Semaphore()
        """Reading and reviewing records: one at a time, so that tables stay quick."""
        self.new_games = limits.PerAddress(limits.NEW_GAMES)
        self.new_guests = limits.PerAddress(limits.NEW_GUESTS)
        self.wrong_codes = limits.PerAddress(limits.WRONG_CODES)
        self.uploads = limits.PerAddress(limits.UPLOADS)
        self.reports = limits.PerAddress(limits.REPORTS)
        self.automatic_reports = limits.PerAddress(limits.REPORTS)


SITE = web.AppKey("site", Site)
