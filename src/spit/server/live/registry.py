"""The tables in memory, by their game's id."""

import asyncio
from collections.abc import Iterator
from random import Random

from spit.server.errors import TableUnavailable
from spit.server.live.capacity import Capacity
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership
from spit.server.live.sweeper import Sweeper
from spit.server.live.table import LiveTable, Services
from spit.server.world import World
from spit.store import games
from spit.store.database import Database
from spit.store.games import StoredGame
from spit.table.game import Game
from spit.table.messages import Code
from spit.table.room import Room
from spit.table.table import Table


class Registry:
    def __init__(
        self, world: World, limit: int, database: Database, journal: Journal, ownership: Ownership
    ) -> None:
        self._world = world
        self._database = database
        self._journal = journal
        self._ownership = ownership
        self._services = Services(world.clock, ownership, journal, self._remove)
        self._by_id: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._sweeper = Sweeper(self._by_id.values(), journal, world.clock)
        self.capacity = Capacity(limit, self._by_id, self._sweeper, ownership, world.clock)
        ownership.on_loss.append(self._close_all)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    def add(self, stored: StoredGame, *, paused: bool = False) -> LiveTable:
        """Sets up a table for a game, if there is room for it."""
        self.capacity.require_room(resuming=bool(stored.record.actions) and stored.ended_at is None)
        table = Table(Game(stored.record, stored.setup), paused=paused)
        for seat, (player, *_) in stored.occupants.items():
            faked_lag_before = player is not None and player.flag == "lag"
            table.lag.seats[seat].distrusted = faked_lag_before and stored.setup.traits.rated
        room = Room(table, self._computers_chance(stored), self._world.clock.now())
        live = self._by_id[stored.id] = LiveTable(stored, room, self._services)
        return live

    async def find(self, id: str) -> LiveTable | None:
        """A game's table, loaded if need be. Raises `OwnedElsewhere` if another node has it."""
        self._ownership.enforce(self._world.clock.now())
        if id not in self._by_id:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            await asyncio.shield(self._loading[id])
        return self._by_id.get(id)

    def free_if_done(self, live: LiveTable) -> None:
        """Frees a finished table that everyone has left.

        One with an agreed rematch stays a while, for a player who dropped before hearing of it.
        """
        here = live.audience
        if live.stored.ended_at and not (here.seated or here.watchers or here.agreed_on_rematch):
            live.close(Code.NO_SUCH_GAME)

    async def discard(self, live: LiveTable) -> None:
        """Frees a table and deletes its game."""
        live.close(Code.NO_SUCH_GAME)
        await self._database.write(games.discard, live.stored)

    def forget(self, player: str) -> None:
        """Empties the seats of a player who has been deleted."""
        for live in self:
            for seat, occupant in live.stored.occupants.items():
                if occupant.player and occupant.player.id == player:
                    live.vacate(seat)
                    if not live.stored.occupants:
                        live.close(Code.NO_SUCH_GAME)

    def close(self) -> None:
        """Stops every table, and takes no more. The journal may still hold their last moves."""
        self.capacity.is_stopping = True
        self._sweeper.stop()
        self._close_all()

    def _close_all(self) -> None:
        """Closes the tables without ending their games, so that the players can resume them."""
        for live in self:
            live.close(None)

    def _remove(self, live: LiveTable) -> None:
        if self._by_id.get(live.id) is live:
            del self._by_id[live.id]

    async def _load(self, id: str) -> None:
        async def prepare() -> None:
            self.capacity.require_room(resuming=True)
            await self._journal.catch_up_on(id)

        ownership, times_lost = self._ownership, self._ownership.times_lost
        if not await ownership.claim(self._database, id, prepare):
            return
        stored = await self._database.read(games.load, id)
        # If the ownership lapsed meanwhile, even briefly, another node may have the game by now.
        if not ownership.enforce(self._world.clock.now()) or ownership.times_lost != times_lost:
            raise TableUnavailable
        if stored and id not in self._by_id:
            self.add(stored, paused=True)

    def _computers_chance(self, stored: StoredGame) -> Random:
        """The daily deal's computer is seeded by the cards, so that everyone meets the same one."""
        if stored.setup.traits.daily:
            return Random("".join(stored.record.start.cards))
        return Random(self._world.chance().getrandbits(64))
