"""Everything that the routes share."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Protocol
from weakref import WeakValueDictionary

from aiohttp import web
from cachetools import LRUCache

from spit.server import limits
from spit.server.config import Config
from spit.server.live.capacity import ServerFull
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership
from spit.server.live.registry import Registry
from spit.server.live.table import LiveTable
from spit.server.published import Published
from spit.server.sockets.upgrade import Sockets
from spit.server.tasks import Tasks
from spit.server.workers.pool import Workers
from spit.server.world import World
from spit.store.awaited import Seat
from spit.store.changes import Changes
from spit.store.database import Database
from spit.table.calls import Call


class OtherNodes(Protocol):
    """The little that the rest of the server asks of a cluster."""

    def is_my_secret(self, shown: str | None) -> bool:
        """Whether a request shows this node's secret, and so comes from another node."""

    async def reseat(self, games: set[str], players: set[str]) -> None:
        """Has the other nodes do as `Site.reseat` does."""

    def tell_news(self, players: set[str]) -> None:
        """Has the other nodes do as `Site.hear_news` does, and does not wait for them."""

    def tell_presence(self, entrants: Mapping[str, set[str]]) -> None:
        """Tells them which entrants of each tournament listen for calls at this node."""

    def tell_who_is_here(self, players: frozenset[str]) -> None:
        """Tells them which players with friends listen for calls at this node."""

    async def census(self) -> list[bytes]:
        """Who is at each of the nodes that answer, as `Census.at_this_node` gives it, in JSON."""

    async def call_at(self, node: str, seat: Seat) -> Call | None:
        """Asks a node for its table's call. Raises `TableUnavailable` if it does not answer."""


class Site:
    def __init__(self, config: Config, world: World, ownership: Ownership) -> None:
        self.config = config
        self.world = world
        self.clock = world.clock
        self.network_clock = world.network_clock
        self.ownership = ownership
        self.other_nodes: OtherNodes | None = None
        self.database = Database(config.data, config.database_url, ownership.node)
        self.database.on_changes = self._follow
        self.published = Published(self.database, self.clock)
        self.tasks = Tasks()
        self.workers = Workers(world)
        self.journal = Journal(self.database, self.workers, self.clock, self.tasks)
        self.tables = Registry(
            world,
            config.max_tables,
            self.database,
            self.journal,
            self.workers,
            ownership,
            self.tell_news,
            has_open_names=config.open_names,
        )
        self.unkept_tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        """Each client's tutorial or warm-up, so that a new one can replace it."""
        self.sockets = Sockets(world.network_clock)
        self.refusals: Counter[str] = Counter()
        """How many requests have been refused with each code, for the metrics."""
        self.opening: Counter[str | None] = Counter()
        """How many games each address has been allowed, whose tables are not open yet."""
        self.has_warned_of_proxy = False
        self.limiter = limits.Limiter(world.clock)
        self.tried_codes: LRUCache[tuple[str | None, str], bool] = LRUCache(limits.MOST_ADDRESSES)
        """The codes that each address has tried. A class with one dead link has guessed once."""
        self.on_change_of_player: list[Callable[[str], None]] = []
        """Each is told when a player has been renamed, deleted, or signed out of a device."""
        self.on_news: list[Callable[[set[str]], None]] = []

    def require_share(self, address: str | None) -> None:
        """Refuses an address that has many tables when they run short, to keep some for others."""
        self.tables.capacity.make_room()
        share = limits.SHARE_OF_TABLES * self.config.max_tables
        if self.tables.capacity.room - self.opening.total() >= share:
            return
        tables = self.opening[address] + sum(live.opened_from == address for live in self.tables)
        if max(tables, self.sockets.busy_at(address)) >= max(share, limits.CLASSROOM):
            limits.ran_out("Tables are running short, so an address that has many gets no more.")
            raise ServerFull

    def tell_news(self, players: set[str]) -> None:
        """Says on every node that what these players await, or their call, may have changed."""
        self.hear_news(players)
        if self.other_nodes and players:
            self.other_nodes.tell_news(players)

    def hear_news(self, players: set[str]) -> None:
        for listener in self.on_news:
            listener(players)

    async def _follow(self, changes: Changes) -> None:
        """Has the tables on every node follow what a transaction has changed."""
        try:
            for game in changes.opened:
                await self.tables.open(game)
        finally:
            self.tell_news(changes.news)
            await self.reseat(changes.games, changes.players)
            elsewhere = {id for id in changes.games if id not in self.tables}
            if self.other_nodes and (elsewhere or changes.players):
                await self.other_nodes.reseat(elsewhere, changes.players)

    async def reseat(self, games: set[str], players: set[str]) -> None:
        """Has this node's tables follow the database: those of these games, and these players'."""
        for player in players:
            for listener in self.on_change_of_player:
                listener(player)
        for live in self.tables if players else ():
            live.audience.renew_watchers(players)
        await self.tables.reseat(games.union(*map(self.tables.seating, players)))


SITE = web.AppKey("site", Site)
