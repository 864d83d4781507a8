"""This process as one of the nodes."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from aiohttp import web

from spit.server.cluster.lease import Lease
from spit.server.cluster.membership import Membership
from spit.server.cluster.peers import Peers
from spit.server.cluster.valkey import Notices
from spit.server.live.ownership import TableUnavailable
from spit.server.site import Site
from spit.server.sockets.upgrade import SocketsByAddress
from spit.store import nodes
from spit.store.awaited import Seat
from spit.store.errors import StoreError
from spit.store.nodes import Node
from spit.table.calls import Call

_read_call = msgspec.json.Decoder[Call | None](Call | None).decode


class Cluster:
    def __init__(self, site: Site, lease: Lease) -> None:
        config = site.config
        assert config.node_address
        self.me = Node(lease.node, config.node_address, secrets.token_urlsafe(24))
        self.valkey = Notices(config.valkey_url) if config.valkey_url else None
        self.membership = Membership(self.me, site, lease, self.valkey)
        self.peers = Peers()
        self.relays = SocketsByAddress()
        """The sockets that this node carries to their tables' owners."""
        self._database, self._tasks = site.database, site.tasks
        self._news: set[str] = set()
        """The players of whom the others are about to be told."""

    async def start(self) -> None:
        """Joins the cluster. From then on the node holds its lease."""
        if self.valkey:
            await self.valkey.start()
        await self.membership.start()

    async def leave(self) -> None:
        """Leaves the cluster, and ends the relays. Store the games first: others may take them."""
        await self.membership.stop()
        await self.peers.http.close()

    async def close(self) -> None:
        await self.peers.http.close()
        if self.valkey:
            await self.valkey.close()

    def is_my_secret(self, shown: str | None) -> bool:
        """Whether a request shows this node's secret, and so comes from another node."""
        return (
            shown is not None and shown.isascii() and secrets.compare_digest(shown, self.me.secret)
        )

    def roomiest(self) -> Node | None:
        """The other node with the most room for tables, if any has room."""
        with_room = (node for node in self.membership.others.values() if node.room > 0)
        return max(with_room, key=lambda node: node.room, default=None)

    async def holder_of(self, game: str) -> Node | None:
        """Asks the others who has a table. The database cannot say if it is away, or never knew."""
        return await self.peers.first_to_agree(await self._others(), f"tables/{game}")

    async def reseat(self, games: set[str], players: set[str]) -> None:
        """Has the other nodes' tables follow a change in the database."""
        body = msgspec.json.encode((games, players))
        await self.peers.tell_all(await self._others(), "reseat", body)

    def tell_news(self, players: set[str]) -> None:
        async def tell() -> None:
            news, self._news = self._news, set()
            await self._tell_all("news", msgspec.json.encode(news))

        if not self._news:
            self._tasks.start(tell())
        self._news |= players

    def tell_presence(self, entrants: Mapping[str, set[str]]) -> None:
        self._tasks.start(self._tell_all(f"presence/{self.me.id}", msgspec.json.encode(entrants)))

    def tell_who_is_here(self, players: frozenset[str]) -> None:
        self._tasks.start(self._tell_all(f"here/{self.me.id}", msgspec.json.encode(players)))

    async def census(self) -> list[bytes]:
        asked = [] if self.peers.http.closed else self.membership.others.values()
        answers = await asyncio.gather(*(self.peers.ask(node, "census") for node in asked))
        return [answer.body for answer in answers if answer]

    async def call_at(self, node: str, seat: Seat) -> Call | None:
        """A node that is no longer listed has no tables."""
        if (owner := self.membership.others.get(node)) is None and seat.is_invitation:
            return None
        if owner is None or self.peers.http.closed:
            raise TableUnavailable
        if (response := await self.peers.ask(owner, "call", msgspec.json.encode(seat))) is None:
            raise TableUnavailable
        return _read_call(response.body)

    async def _tell_all(self, path: str, body: bytes) -> None:
        if not self.peers.http.closed:
            await self.peers.tell_all(self.membership.others.values(), path, body)

    async def _others(self) -> list[Node]:
        """The other nodes as the database lists them, or as last heard of if it is away."""
        with suppress(StoreError):
            listed = await self._database.read(nodes.listed)
            return [node for node in listed if node.id != self.me.id]
        return list(self.membership.others.values())


CLUSTER = web.AppKey("cluster", Cluster)
