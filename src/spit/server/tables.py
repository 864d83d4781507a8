"""The tables in memory. A kept game leaves when it is idle, and comes back when asked for."""

import asyncio
from collections.abc import Iterator
from random import Random

from spit.server.clock import seconds
from spit.server.errands import Errands
from spit.server.journal import Journal
from spit.server.live import LiveTable
from spit.server.refusals import TurnedAway
from spit.server.world import World
from spit.store import games
from spit.store.database import Database
from spit.store.games import StoredGame
from spit.table.game import Game
from spit.table.messages import Code, Resign
from spit.table.room import Room
from spit.table.table import Table

SWEEP_EVERY_MS = 60_000
KEEP_UNATTENDED_MS = 5 * 60_000
KEEP_MS = 60 * 60_000
INVITATION_S = 24 * 3600


class Tables:
    def __init__(self, world: World, limit: int, database: Database, errands: Errands) -> None:
        self.journal = Journal(database, world.clock, errands)
        self._world = world
        self._clock = world.clock
        self._limit = limit
        self._database = database
        self._errands = errands
        self._by_id: dict[str, LiveTable] = {}
        self._loading = asyncio.Lock()
        self._sweeper = self._clock.call_at(self._clock.now() + SWEEP_EVERY_MS, self._sweep)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def check_room(self) -> None:
        if len(self) >= self._limit:
            raise TurnedAway(503, Code.SERVER_FULL)

    def lay(self, stored: StoredGame, *, paused: bool = False) -> LiveTable:
        self.check_room()
        table = Table(Game(stored.record, stored.setup), paused=paused)
        for seat, (player, *_) in stored.occupants.items():
            caught_before = player is not None and player.flag == "lag"
            table.lag.seats[seat].distrusted = caught_before and stored.setup.kind == "match"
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
        if id not in self._by_id:
            async with self._loading:
                stored = None if id in self._by_id else await self._database.read(games.load, id)
                if stored:
                    self.lay(stored, paused=True)
        return self._by_id.get(id)

    def free(self, live: LiveTable, why: Code | None = Code.NO_SUCH_GAME) -> None:
        if self._by_id.pop(live.id, None):
            live.close(why)

    async def discard(self, live: LiveTable) -> None:
        self.free(live)
        await self._database.write(games.discard, live.id)

    async def give_up(self, live: LiveTable, seat: int) -> None:
        if live.table.phase != "over":
            live.receive(seat, Resign())
        await self.journal.flush()

    async def close(self) -> None:
        """Stops the clocks first, so that nobody loses a game by the server's going away."""
        self._sweeper.cancel()
        for live in self:
            self.free(live, None)
        await self.journal.flush()
        self.journal.close()

    def _sweep(self) -> None:
        now = self._clock.now()
        self._sweeper = self._clock.call_at(now + SWEEP_EVERY_MS, self._sweep)
        for live in self:
            keep_ms = KEEP_MS if live.company.seated else KEEP_UNATTENDED_MS
            if now - live.last_used > keep_ms and not self.journal.has_unsaved(live):
                self.free(live, Code.IDLE if live.is_kept else Code.NO_SUCH_GAME)
        in_use = [live.id for live in self if live.stored.code]
        made_before = seconds(self._clock) - INVITATION_S
        self._errands.start(self._database.write(games.lapse_invitations, made_before, in_use))
