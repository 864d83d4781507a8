"""The tables in memory, by their game's id."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.jobs.process import WorkerFailed
from spit.jobs.storing import resumed
from spit.records.record import Record
from spit.rules.house import rules_named
from spit.rules.position import Position
from spit.server.live.capacity import Capacity
from spit.server.live.journal import Journal
from spit.server.live.ownership import Ownership, TableUnavailable
from spit.server.live.table import LiveTable, Services
from spit.server.workers.pool import Workers
from spit.server.world import World
from spit.store import games, outcomes, players, schema
from spit.store.database import Database
from spit.store.errors import DamagedGame
from spit.store.games import Seating, StoredGame
from spit.table.game import Game
from spit.table.messages import Code, Setup
from spit.table.room import Room
from spit.table.table import Table

log = logging.getLogger(__name__)


class Registry:
    def __init__(
        self,
        world: World,
        limit: int,
        database: Database,
        journal: Journal,
        workers: Workers,
        ownership: Ownership,
        on_news: Callable[[set[str]], None],
        *,
        has_open_names: bool,
    ) -> None:
        self._world = world
        self._database = database
        self._journal = journal
        self._workers = workers
        self._ownership = ownership
        self._services = Services(
            world.clock, ownership, journal, self._remove, on_news, has_open_names
        )
        self._by_id: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self.capacity = Capacity(limit, self._by_id.values(), journal, ownership, world.clock)
        ownership.on_loss.append(self._let_go)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    def get(self, id: str) -> LiveTable | None:
        """A game's table, if it is in memory."""
        self._ownership.enforce(self._world.clock.now())
        return self._by_id.get(id)

    def deal(self, setup: Setup, start: Position | None = None) -> StoredGame:
        """A new game for this server, with nobody seated and nothing stored yet."""
        world, id = self._world, secrets.token_urlsafe(9)
        record = Record(start or world.deal(world.chance(), rules_named(setup.rules)))
        return StoredGame(id, setup, record, seconds(world.clock), owner=self._ownership.node)

    def add(self, stored: StoredGame, resumed_at: Position | None = None) -> LiveTable:
        """Sets up a table for a game, if there is room for it. A resumed one starts paused."""
        self._ownership.enforce(self._world.clock.now())
        self.capacity.require_room(resuming=bool(stored.record.actions) and stored.ended_at is None)
        table = Table(Game(stored.record, stored.setup, resumed_at), paused=resumed_at is not None)
        for seat, (player, *_) in stored.occupants.items():
            faked_lag_before = player is not None and player.flag == "lag"
            table.lag.seats[seat].distrusted = faked_lag_before and stored.setup.traits.rated
        room = Room(table, self._computers_chance(stored), self._world.clock.now())
        live = self._by_id[stored.id] = LiveTable(stored, room, self._services)
        self._ownership.watch_over(self._by_id)
        live.spread_news()
        return live

    async def open(self, stored: StoredGame) -> None:
        """Sets up the table of a game that has just been stored.

        If the last room was taken meanwhile, the game is deleted and the refusal raised. A
        tournament's game stays, and is loaded once there is room.
        """
        try:
            self.add(stored)
        except RequestError:
            if not stored.tournament:
                await self._database.write(games.discard, stored)
                raise

    async def find(self, id: str) -> LiveTable | None:
        """A game's table, loaded if need be. Raises `OwnedElsewhere` if another node has it."""
        self._ownership.enforce(self._world.clock.now())
        if id not in self._by_id:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            await asyncio.shield(self._loading[id])
        return self._by_id.get(id)

    def note_opener(self, id: str, address: str | None) -> None:
        if live := self._by_id.get(id):
            live.opened_from = address

    def free_if_done(self, live: LiveTable) -> None:
        """Frees a finished table that everyone has left."""
        here = live.audience
        if live.stored.ended_at and not (here.seated or here.watchers):
            live.close(Code.NO_SUCH_GAME)

    async def discard(self, live: LiveTable) -> None:
        """Frees a table and deletes its game."""
        live.close(Code.NO_SUCH_GAME)
        await self._database.write(games.discard, live.stored)

    async def reseat(self, ids: Iterable[str]) -> None:
        """Has these games' tables, if they are here, follow a change in the database."""
        for id in ids:
            if id in self._loading:
                await asyncio.wait([self._loading[id]])
            if id in self._by_id:
                waiting = self._by_id[id].players_waiting
                seating, barred = await self._database.write_locking(_seating_of, id, waiting)
                if (live := self._by_id.get(id)) and seating:
                    live.turn_away(barred)
                    live.reseat(seating)
                    self.free_if_done(live)
                elif live:
                    live.close(Code.NO_SUCH_GAME)

    def seating(self, player: str) -> list[str]:
        """The tables at which a player has a seat."""
        return [
            live.id
            for live in self
            if any(
                each.player and each.player.id == player for each in live.stored.occupants.values()
            )
        ]

    def close(self) -> None:
        """Stops every table, and takes no more. The journal may still hold their last moves."""
        self.capacity.stop()
        for live in self:
            live.close(None)

    def _let_go(self) -> None:
        """Closes the tables without ending their games, so that the players can resume them.

        A lone server keeps those that it could not load again.
        """
        for live in self:
            if live.is_kept or self._ownership.node:
                live.close(None)

    def _remove(self, live: LiveTable) -> None:
        if self._by_id.get(live.id) is live:
            del self._by_id[live.id]

    async def _load(self, id: str) -> None:
        async def prepare() -> None:
            self.capacity.require_room(resuming=True)
            await self._journal.catch_up_on(id)

        ownership, times_lost = self._ownership, self._ownership.times_lost
        if not await ownership.claim(self._database, id, prepare, schema.games):
            return
        await self._journal.catch_up_on(id)
        try:
            found = await self._read(id)
        except DamagedGame as error:
            log.error("%s It has been set aside.", error, extra={"event": "game_damaged"})
            await self._database.write(outcomes.set_aside, id, seconds(self._world.clock))
            return
        # If the ownership lapsed meanwhile, even briefly, another node may have the game by now.
        if not ownership.enforce(self._world.clock.now()) or ownership.times_lost != times_lost:
            raise TableUnavailable
        if found and id not in self._by_id:
            self.add(*found)

    async def _read(self, id: str) -> tuple[StoredGame, Position] | None:
        found = await self._database.read(games.load_unread, id)
        if found is None or (found.game.outcome and found.game.outcome.called_off == "damaged"):
            return None
        try:
            with games.reading(id):
                record, position = await self._workers.for_a_table(resumed, found.log)
        except WorkerFailed:
            raise TableUnavailable from None
        return replace(found.game, record=record), position

    def _computers_chance(self, stored: StoredGame) -> Random:
        """The daily deal's computer is seeded by the cards, so that everyone meets the same one."""
        if stored.setup.traits.daily:
            return Random("".join(stored.record.start.cards))
        return Random(self._world.chance().getrandbits(64))


def _seating_of(db: Connection, id: str, waiting: list[str]) -> tuple[Seating | None, set[str]]:
    """With those of `waiting` who are barred."""
    return games.seating_of(db, id), players.barred_among(db, waiting) if waiting else set()
