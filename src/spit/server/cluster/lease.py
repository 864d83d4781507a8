"""A node's ownership of its games, which lasts only while its heartbeats get through."""

import secrets
from collections.abc import Awaitable, Callable
from math import inf

from sqlalchemy import Table

from spit.server.live.ownership import OwnedElsewhere, Ownership
from spit.store import nodes
from spit.store.database import Database

HOLD_MS = 4000
"""How long a lease lasts, from the start of the last heartbeat that got through."""


class Lease(Ownership):
    """It is not held until the first heartbeat."""

    node: str

    def __init__(self) -> None:
        super().__init__()
        self.node = secrets.token_hex(8)
        self._until = -inf

    def renew(self, begun_at: float, now: float) -> None:
        """Extends the lease for a heartbeat that began at `begun_at` and has now got through.

        If the lease ran out meanwhile, its games are let go first: they may have moved.
        """
        self.enforce(now)
        if begun_at + HOLD_MS > now:
            self._until = max(self._until, begun_at + HOLD_MS)

    async def claim(
        self, database: Database, id: str, prepare: Callable[[], Awaitable[None]], among: Table
    ) -> bool:
        is_stored, owner = await database.read(nodes.whereabouts, id, among)
        if is_stored and (owner is None or owner.id == self.node):
            await prepare()
            owner = await database.write_locking(nodes.claim, id, self.node, among)
        if owner:
            raise OwnedElsewhere(owner)
        return is_stored
