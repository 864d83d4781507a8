"""Everything that the routes share."""

from collections import Counter

from aiohttp import web

from spit.server import limits
from spit.server.config import Config
from spit.server.connection import Connection
from spit.server.tables import Tables
from spit.server.world import World


class Site:
    def __init__(self, config: Config, world: World) -> None:
        self.config = config
        self.clock = world.clock
        self.network_clock = world.network_clock
        self.tables = Tables(world, config.max_tables)
        self.connections: set[Connection] = set()
        self.sockets_by_address: Counter[str | None] = Counter()
        self.new_games = limits.PerAddress(limits.NEW_GAMES)
        self.reports = limits.PerAddress(limits.REPORTS)
        self.automatic_reports = limits.PerAddress(limits.REPORTS)


SITE = web.AppKey("site", Site)
