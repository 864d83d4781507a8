"""All the live tables of this server."""

import secrets
from collections.abc import Iterator
from random import Random

from spit.records.record import Record
from spit.server.live import LiveTable
from spit.server.world import World
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.room import Room
from spit.table.table import Table
from spit.table.tutorial import tutorial_start

SWEEP_EVERY_MS = 60_000
KEEP_UNPLAYED_MS = 5 * 60_000
KEEP_MS = 60 * 60_000


class TablesFull(Exception):
    pass


class Tables:
    def __init__(self, world: World, limit: int) -> None:
        self._world = world
        self._clock = clock = world.clock
        self._limit = limit
        self._by_id: dict[str, LiveTable] = {}
        self._by_owner: dict[tuple[str, str], LiveTable] = {}
        self._sweeper = clock.call_at(clock.now() + SWEEP_EVERY_MS, self._sweep)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def get(self, id: str) -> LiveTable | None:
        return self._by_id.get(id)

    def in_progress(self, owner: str | None) -> LiveTable | None:
        live = self._by_owner.get((owner, "computer")) if owner else None
        return live if live and live.table.phase != "over" else None

    def open(self, owner: str, setup: Setup) -> LiveTable:
        """A player has one table of each kind; a new one replaces it."""
        if earlier := self._by_owner.get((owner, setup.kind)):
            self.free(earlier)
        if len(self) >= self._limit:
            raise TablesFull
        random = self._world.chance()
        opening = tutorial_start() if setup.kind == "tutorial" else self._world.deal(random)
        table = Table(Game(Record(opening), setup.rounds), setup)
        room = Room(table, Random(random.getrandbits(64)), self._clock.now())
        id, key = secrets.token_urlsafe(9), secrets.token_urlsafe(18)
        live = LiveTable(id, owner, key, room, self._clock)
        self._by_id[id] = self._by_owner[owner, setup.kind] = live
        return live

    def free(self, live: LiveTable) -> None:
        del self._by_id[live.id], self._by_owner[live.owner, live.table.setup.kind]
        live.close()

    def close(self) -> None:
        self._sweeper.cancel()

    def _sweep(self) -> None:
        now = self._clock.now()
        self._sweeper = self._clock.call_at(now + SWEEP_EVERY_MS, self._sweep)
        for live in self:
            in_play = bool(live.table.game.actions) and live.table.phase != "over"
            keep_ms = KEEP_MS if in_play or live.is_attended else KEEP_UNPLAYED_MS
            if now - live.last_used > keep_ms:
                self.free(live)
