"""Storing games as they are played: in batches, and never in the way of a move."""

import asyncio
import logging
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from spit.lobby.ratings import Conduct, rate
from spit.records.record import Record
from spit.server.clock import Clock, Timer, seconds
from spit.server.errands import Errands
from spit.server.live import LiveTable
from spit.store import games, results
from spit.store.database import Database
from spit.store.games import Batch, StoredGame
from spit.store.trouble import StoreError
from spit.table.messages import Code, Error, Result

FLUSH_AFTER_MS = 500
RETRY_AFTER_MS = 2000

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, database: Database, clock: Clock, errands: Errands) -> None:
        self._database = database
        self._clock = clock
        self._errands = errands
        self._unsaved: set[LiveTable] = set()
        self._saving: set[LiveTable] = set()
        self._saved: WeakKeyDictionary[LiveTable, tuple[int, int]] = WeakKeyDictionary()
        self._one_at_a_time = asyncio.Lock()
        self._timer: Timer | None = None
        self._failing = False

    def has_unsaved(self, live: LiveTable) -> bool:
        return live in self._unsaved or live in self._saving

    def changed(self, live: LiveTable) -> None:
        self._unsaved.add(live)
        if live.table.phase in ("over", "paused") and not self._failing:
            self._errands.start(self.flush())
        else:
            self._flush_in(FLUSH_AFTER_MS)

    async def flush(self) -> None:
        async with self._one_at_a_time:
            waiting = self._saving = self._unsaved
            self._unsaved = set()
            try:
                await self._append([live for live in waiting if live.table.phase != "over"])
                for live in waiting:
                    if live.awaits_storing:
                        await self._finish(live)
            except StoreError as error:
                self._postpone(waiting, error)
            else:
                self._failing &= not waiting
            finally:
                self._saving = set()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _flush_in(self, ms: float) -> None:
        def start() -> None:
            self._timer = None
            self._errands.start(self.flush())

        self._timer = self._timer or self._clock.call_at(self._clock.now() + ms, start)

    def _postpone(self, waiting: set[LiveTable], error: StoreError) -> None:
        if not self._failing:
            log.error("%s Games go on, and are stored as soon as that is possible.", error)
        self._failing = True
        self._unsaved |= waiting
        self._flush_in(RETRY_AFTER_MS)
        for live in waiting:
            if live.awaits_storing:
                live.company.tell(Error(Code.NOT_SAVED))

    async def _append(self, tables: list[LiveTable]) -> None:
        batches, reached = [], {}
        for live in tables:
            game, loaded = live.table.game, live.stored.record
            actions, notes = self._saved.get(live, (len(loaded.actions), len(loaded.notes)))
            reached[live] = (len(game.actions), len(game.notes))
            if reached[live] != (actions, notes):
                batches.append(
                    Batch(live.id, actions + notes, game.actions[actions:], game.notes[notes:])
                )
        if batches:
            await self._database.write(
                _append, batches, [t.id for t in tables if t.room.was_relaxed]
            )
            self._saved.update(reached)

    async def _finish(self, live: LiveTable) -> None:
        table, now = live.table, seconds(self._clock)
        assert table.game.result is not None
        live.stored.relaxed |= live.room.was_relaxed
        conduct = [
            Conduct(s.device, lag.distrusted)
            for s, lag in zip(table.seats, table.lag.seats, strict=True)
        ]
        await self._database.write(
            _finish, live.stored, table.game.record, table.game.result, conduct, now
        )
        live.stored.ended_at, live.stored.code = now, None
        live.pump()
        for watcher in live.company.watchers:
            live.greet_watcher(watcher)


def _append(db: Connection, batches: list[Batch], relaxed: list[str]) -> None:
    games.append(db, batches)
    if relaxed:
        games.mark_relaxed(db, relaxed)


def _finish(
    db: Connection,
    game: StoredGame,
    record: Record,
    result: Result,
    conduct: list[Conduct],
    now: int,
) -> None:
    """One transaction holds the result and both ratings."""
    never_began = len(record.actions) == 1 and result.reason != "cards"
    if never_began and game.setup.kind in ("computer", "shared", "friend"):
        games.discard(db, game.id)
        return
    if game.relaxed:
        games.mark_relaxed(db, [game.id])
    seated = results.finish(db, game.id, game.setup, record, result, now)
    if game.setup.kind == "match":
        rate(db, game.id, record, seated, result.winner, conduct, now)
