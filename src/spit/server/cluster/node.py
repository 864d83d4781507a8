"""This process as one of the nodes."""

import secrets
from contextlib import suppress

from spit.server.cluster.lease import Lease
from spit.server.cluster.membership import Membership
from spit.server.cluster.peers import Peers
from spit.server.cluster.valkey import Board
from spit.server.config import Config
from spit.server.live.registry import Tables
from spit.store import nodes
from spit.store.database import Database
from spit.store.errors import StoreError
from spit.store.nodes import Node


class Cluster:
    def __init__(self, config: Config, lease: Lease, database: Database, tables: Tables) -> None:
        assert tables.node
        assert config.node_address
        self.me = Node(tables.node, config.node_address, secrets.token_urlsafe(24))
        self.board = Board(config.valkey_url) if config.valkey_url else None
        self.membership = Membership(self.me, lease, database, self.board, tables)
        self.peers = Peers()
        self._database = database

    async def start(self) -> None:
        if self.board:
            await self.board.start()
        await self.membership.start()

    async def close(self) -> None:
        await self.peers.http.close()
        if self.board:
            await self.board.close()

    def is_my_secret(self, shown: str | None) -> bool:
        return (
            shown is not None and shown.isascii() and secrets.compare_digest(shown, self.me.secret)
        )

    def roomiest(self) -> Node | None:
        with_room = (node for node in self.membership.others.values() if node.room > 0)
        return max(with_room, key=lambda node: node.room, default=None)

    async def holder_of(self, game: str) -> Node | None:
        """For a table that the database cannot place: it is not kept, or the database is away."""
        return await self.peers.first_to_agree(await self.others(), f"tables/{game}")

    async def others(self) -> list[Node]:
        with suppress(StoreError):
            listed = await self._database.read(nodes.listed)
            return [node for node in listed if node.id != self.me.id]
        return list(self.membership.others.values())
