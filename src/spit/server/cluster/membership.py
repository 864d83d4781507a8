"""A node's heartbeat, and striking off the nodes whose heartbeat has stopped.

It beats in PostgreSQL and in Valkey. Either keeps the lease, so games outlast an outage of one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf

from sqlalchemy import Connection

from spit.server.cluster.lease import HOLD_MS, Lease
from spit.server.cluster.valkey import Notices
from spit.server.site import Site
from spit.store import nodes
from spit.store.errors import StoreError
from spit.store.nodes import Node

BEAT_EVERY_S = 0.5
REFRESH_EVERY_S = 2
"""How often a node looks for what the host has published at another."""
DOUBTED_AFTER_MS = 1500
"""A node that is silent for longer is sent no requests until it is heard or struck off."""
GONE_AFTER_MS = HOLD_MS + 1000
"""A node that is silent for longer is struck off. Its own lease has run out a second before."""

log = logging.getLogger(__name__)


class Membership:
    def __init__(self, me: Node, site: Site, lease: Lease, valkey: Notices | None) -> None:
        self.me = me
        self.others: dict[str, Node] = {}
        self._lease = lease
        self._clock = site.clock
        self._database = site.database
        self._published = site.published
        self._capacity = site.tables.capacity
        self._valkey = valkey
        self._listening_since = inf
        """Since when this node has reached the database without a break."""
        self._causes: set[str] = set()
        """Why the database is away. The cause changes during a failover, and each is logged."""
        self._news = asyncio.Event()
        self._hearts: list[asyncio.Task[None]] = []
        lease.on_loss.append(self._note_lapse)

    async def start(self) -> None:
        """Lists this node in the database, and keeps both heartbeats going."""
        await self._report()
        beats = (self._beat_in_database, self._beat_in_valkey)
        self._hearts = [asyncio.create_task(_repeat(beat)) for beat in beats]
        self._hearts.append(asyncio.create_task(_repeat(self._refresh, REFRESH_EVERY_S)))

    async def stop(self) -> None:
        """Stops beating, and takes this node off the list. Any node may then take its games."""
        self._lease.on_loss.remove(self._note_lapse)
        for heart in self._hearts:
            heart.cancel()
        await asyncio.gather(*self._hearts, return_exceptions=True)
        with suppress(StoreError):
            await self._database.probe(partial(nodes.leave, id=self.me.id), within_s=2)

    async def await_verdict_on(self, node: Node) -> None:
        """Waits until a silent node is heard again or struck off, or has had time for either."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GONE_AFTER_MS / 1000):
                await self._news.wait()
                while (now := self.others.get(node.id)) and now.silent_ms > DOUBTED_AFTER_MS:
                    await self._news.wait()

    async def await_lease(self) -> None:
        """Waits while a node that has woken from a freeze joins again, which takes a heartbeat."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD_MS / 1000):
                while not self._lease.is_held(self._clock.now()) and not self._database.outage:
                    await self._news.wait()

    async def _beat_in_database(self) -> None:
        try:
            await self._report()
            await self._strike_off_the_silent()
        except StoreError as error:
            self._listening_since = inf
            if str(error) not in self._causes:
                self._causes.add(str(error))
                log.error("%s", error, extra={"event": "database_away"})
            return
        if self._causes:
            self._causes.clear()
            log.info("The database is back.", extra={"event": "database_back"})
        self._news.set()
        self._news.clear()

    async def _beat_in_valkey(self) -> None:
        begun_at = self._clock.now()
        if self._lease.enforce(begun_at) and self._valkey:
            is_posted = await self._valkey.post("alive", self.me.id, b"yes", GONE_AFTER_MS)
            # Valkey cannot revive a lease: only the database knows if the node was struck off.
            if is_posted and self._lease.enforce(now := self._clock.now()):
                self._lease.renew(begun_at, now)

    async def _refresh(self) -> None:
        with suppress(StoreError):  # the heartbeat logs an outage
            await self._published.refresh()

    async def _report(self) -> None:
        """Tells the database that this node is alive and how much room it has, and lists all."""
        self._capacity.make_room()
        begun_at, me = self._clock.now(), self.me._replace(room=self._capacity.room)

        def report(db: Connection) -> tuple[bool, list[Node]]:
            return nodes.report(db, me), nodes.listed(db)

        was_listed, listed = await self._database.probe(report, within_s=3)
        if not was_listed:
            self._lease.give_up()
        self._lease.renew(begun_at, self._clock.now())
        self._listening_since = min(self._listening_since, begun_at)
        self.others = {node.id: node for node in listed if node.id != me.id}

    async def _strike_off_the_silent(self) -> None:
        # After an outage of the database everyone looks silent, and deserves time to be heard.
        if self._clock.now() - self._listening_since < HOLD_MS:
            return
        silent = [id for id, node in self.others.items() if node.silent_ms >= GONE_AFTER_MS]
        alive = await self._valkey.read("alive", silent) if self._valkey else {}
        for id in (id for id in silent if id not in alive):
            strike_off = partial(nodes.strike_off, id=id, silent_for_ms=GONE_AFTER_MS)
            if await self._database.probe(strike_off, within_s=3):
                message = "The node at %s is gone, and its games are free to be taken up."
                log.warning(message, self.others[id].address, extra={"event": "node_gone"})
            del self.others[id]

    def _note_lapse(self) -> None:
        self._listening_since = inf
        message = "This node's lease ran out, and it has let go of its tables."
        log.warning(message, extra={"event": "lease_lapsed"})


async def _repeat(beat: Callable[[], Awaitable[None]], every_s: float = BEAT_EVERY_S) -> None:
    while True:
        try:
            await beat()
        except Exception:
            log.exception("A heartbeat failed.")
        await asyncio.sleep(every_s)
