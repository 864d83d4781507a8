"""The tables in memory. A kept game leaves when it is idle, and comes back when asked for."""

import asyncio
from collections.abc import Iterator
from math import inf
from random import Random

from spit.server.errors import Elsewhere, Full, Moving
from spit.server.live.journal import Journal
from spit.server.live.table import LiveTable
from spit.server.tasks import Errands
from spit.server.world import World
from spit.store import games, nodes
from spit.store.database import Database
from spit.store.games import StoredGame
from spit.table.game import Game
from spit.table.messages import Code, Resign
from spit.table.room import Room
from spit.table.table import Table

SWEEP_EVERY_MS = 60_000
KEEP_UNATTENDED_MS = 5 * 60_000
KEEP_UNATTENDED_WHEN_FULL_MS = 10_000
KEEP_MS = 60 * 60_000
ROOM_TO_RESUME = 1.25
"""The cap turns new games away. One that is under way still gets in, up to this many times it."""


class Tables:
    def __init__(
        self, world: World, limit: int, database: Database, errands: Errands, node: str | None
    ) -> None:
        self.journal = Journal(database, world.clock, errands, self._lost)
        self.node = node
        self.may_answer = True
        """False while a node has no lease."""
        self.is_closed = False
        self._world = world
        self._clock = world.clock
        self._limit = limit
        self._database = database
        self._errands = errands
        self._by_id: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._times_let_go = 0
        self._made_room_at = -inf
        self._sweeper = self._clock.call_at(self._clock.now() + SWEEP_EVERY_MS, self._sweep)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    @property
    def room(self) -> int:
        """How many more new games would be taken."""
        if self.is_closed or not self.may_answer:
            return 0
        if len(self) >= self._limit and self._clock.now() - self._made_room_at >= 1000:
            self._made_room_at = self._clock.now()
            self._free_idle(KEEP_UNATTENDED_WHEN_FULL_MS)
        return max(self._limit - len(self), 0)

    def check_room(self, *, resuming: bool = False) -> None:
        if self.is_closed or not self.may_answer:
            raise Moving
        if not self.room and not (resuming and len(self) < self._limit * ROOM_TO_RESUME):
            raise Full

    def lay(self, stored: StoredGame, *, paused: bool = False) -> LiveTable:
        self.check_room(resuming=bool(stored.record.actions) and stored.ended_at is None)
        table = Table(Game(stored.record, stored.setup), paused=paused)
        for seat, (player, *_) in stored.occupants.items():
            caught_before = player is not None and player.flag == "lag"
            table.lag.seats[seat].distrusted = caught_before and stored.setup.traits.rated
        # Everyone meets the same computer in the daily deal.
        seed = (
            "".join(stored.record.start.cards)
            if stored.day
            else self._world.chance().getrandbits(64)
        )
        room = Room(table, Random(seed), self._clock.now())
        live = self._by_id[stored.id] = LiveTable(stored, room, self._clock, self.journal.changed)
        return live

    async def find(self, id: str) -> LiveTable | None:
        """In a cluster it takes the game up, or raises `Elsewhere` if another node has it."""
        if id not in self._by_id:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            await asyncio.shield(self._loading[id])
        return self._by_id.get(id)

    def free(self, live: LiveTable, why: Code | None = Code.NO_SUCH_GAME) -> None:
        if self._by_id.get(live.id) is live:
            del self._by_id[live.id]
            live.close(why)

    def free_if_done(self, live: LiveTable) -> None:
        """An agreed rematch is kept a while, for a player who dropped before hearing of it."""
        company = live.company
        if live.stored.ended_at and not (company.seated or company.watchers or company.rematch):
            self.free(live)

    async def discard(self, live: LiveTable) -> None:
        self.free(live)
        await self._database.write(games.discard, live.stored)

    async def give_up(self, live: LiveTable, seat: int) -> None:
        if live.table.phase != "over":
            live.receive(seat, Resign())
        await self.journal.flush()

    def forget(self, player: str) -> None:
        """Empties the seats of a player who has been deleted."""
        for live in self:
            for seat, occupant in list(live.stored.occupants.items()):
                if occupant.player and occupant.player.id == player:
                    del live.stored.occupants[seat]
                    live.unseat(seat)
                    if not live.stored.occupants:
                        self.free(live)

    def let_go(self) -> None:
        """Stops the clocks first, so that nobody loses a game by the server's going away."""
        self.may_answer = False
        self._times_let_go += 1
        for live in self:
            self.free(live, None)

    async def close(self) -> None:
        self.is_closed = True
        self._sweeper.cancel()
        self.let_go()
        await self.journal.close()

    async def _load(self, id: str) -> None:
        times_let_go = self._times_let_go
        if self.node and not await self._claim(id, self.node):
            return
        stored = await self._database.read(games.load, id)
        self._clock.now()  # a node that was frozen meanwhile lets go now
        if times_let_go != self._times_let_go:
            raise Moving
        if stored and id not in self._by_id:
            self.lay(stored, paused=True)

    async def _claim(self, id: str, node: str) -> bool:
        is_stored, owner = await self._database.read(nodes.whereabouts, id)
        if is_stored and (owner is None or owner.id == node):
            self.check_room(resuming=True)
            await self.journal.catch_up_on(id)
            owner = await self._database.write_locking(nodes.claim, id, node)
        if owner:
            raise Elsewhere(owner)
        return is_stored

    def _lost(self, live: LiveTable) -> None:
        self.free(live, None)

    def _sweep(self) -> None:
        self._sweeper = self._clock.call_at(self._clock.now() + SWEEP_EVERY_MS, self._sweep)
        self._free_idle(KEEP_UNATTENDED_MS)

    def _free_idle(self, unattended_ms: float) -> None:
        now = self._clock.now()
        for live in self:
            if live.company.seated:
                keep_ms: float = KEEP_MS
            else:  # one that is counting down to a forfeit has to see it through
                keep_ms = unattended_ms if live.room.next_wakeup == inf else KEEP_UNATTENDED_MS
            if now - live.last_used > keep_ms and not self.journal.has_unsaved(live):
                self.free(live, Code.IDLE if live.is_kept else Code.NO_SUCH_GAME)
