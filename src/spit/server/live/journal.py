"""Storing games as they are played: in batches, and never in the way of a move."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from math import inf
from weakref import WeakKeyDictionary

from spit.clock import Clock, Timer, seconds
from spit.lobby.ratings import Conduct
from spit.server.live import transactions
from spit.server.live.table import LiveTable
from spit.server.tasks import Errands
from spit.store.database import Database
from spit.store.errors import NotOwner, StoreError
from spit.store.games import Batch
from spit.table.messages import Code, Error

FLUSH_AFTER_MS = 600
"""From a table's first unsaved change, so that tables take turns and no write is large."""
TAKEN_EARLY_MS = 100
RETRY_AFTER_MS = 2000
LAST_TRIES = 20
"""A quarter of a second apart, when a node stops while the database is away."""

log = logging.getLogger(__name__)


class Journal:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        errands: Errands,
        on_lost: Callable[[LiveTable], None],
    ) -> None:
        self.is_failing = False
        self.written: Counter[str] = Counter()
        self._database = database
        self._clock = clock
        self._errands = errands
        self._on_lost = on_lost
        self._unsaved: dict[LiveTable, float] = {}
        """When each is due."""
        self._saving: set[LiveTable] = set()
        self._saved: WeakKeyDictionary[LiveTable, tuple[int, int]] = WeakKeyDictionary()
        self._one_at_a_time = asyncio.Lock()
        self._is_queued = False
        self._timer: Timer | None = None

    @property
    def backlog(self) -> int:
        return len(self._unsaved.keys() | self._saving)

    def has_unsaved(self, live: LiveTable) -> bool:
        return live in self._unsaved or live in self._saving

    def changed(self, live: LiveTable) -> None:
        if live.table.phase in ("over", "paused") and not self.is_failing:
            self._unsaved[live] = -inf
            self._flush_soon()
        elif live not in self._unsaved:
            due = self._unsaved[live] = self._clock.now() + FLUSH_AFTER_MS
            self._flush_at(due)

    async def catch_up_on(self, id: str) -> None:
        """A table that was let go may hold moves that its game must have before it is loaded."""
        if any(live.id == id for live in (*self._unsaved, *self._saving)):
            await self.flush()

    async def flush(self, *, only_due: bool = False) -> None:
        async with self._one_at_a_time:
            self._is_queued = False
            # After a failure all go together, as any of them may have been written in part.
            until = self._clock.now() + TAKEN_EARLY_MS if only_due and not self.is_failing else inf
            waiting = self._saving = {live for live, due in self._unsaved.items() if due <= until}
            for live in waiting:
                del self._unsaved[live]
            if self._unsaved:
                self._flush_at(min(self._unsaved.values()))
            try:
                await self._append([live for live in waiting if live.table.phase != "over"])
                for live in waiting:
                    if live.awaits_storing:
                        await self._finish(live)
            except StoreError as error:
                self._postpone(waiting, error)
            else:
                self.is_failing &= not waiting
            finally:
                self._saving = set()

    async def close(self) -> None:
        await self.flush()
        for _ in range(LAST_TRIES if self._database.is_shared else 0):
            if self.is_failing:
                await asyncio.sleep(0.25)
                await self.flush()
        if self.is_failing:
            message = "The latest moves of %d games could not be stored."
            log.error(message, self.backlog, extra={"event": "moves_lost"})
        if self._timer:
            self._timer.cancel()

    def _flush_soon(self) -> None:
        """One that waits its turn takes all that is due by then, so a second adds nothing."""
        if not self._is_queued:
            self._is_queued = True
            self._errands.start(self.flush(only_due=True))

    def _flush_at(self, when: float) -> None:
        def start() -> None:
            self._timer = None
            self._flush_soon()

        self._timer = self._timer or self._clock.call_at(when, start)

    def _postpone(self, waiting: set[LiveTable], error: StoreError) -> None:
        if not self.is_failing:
            message = "%s Games go on, and are stored as soon as that is possible."
            log.error(message, error, extra={"event": "not_saved"})
        self.is_failing = True
        again = self._clock.now() + RETRY_AFTER_MS
        self._unsaved |= dict.fromkeys(waiting, again)
        self._flush_at(again)
        for live in waiting:
            if live.awaits_storing:
                live.company.tell(Error(Code.NOT_SAVED))

    async def _append(self, tables: list[LiveTable]) -> None:
        batches, reached = [], {}
        for live in tables:
            game, loaded = live.table.game, live.stored.record
            actions, notes = self._saved.get(live, (len(loaded.actions), len(loaded.notes)))
            if (ends := (len(game.actions), len(game.notes))) != (actions, notes):
                reached[live] = ends
                new = Batch(live.id, actions + notes, game.actions[actions:], game.notes[notes:])
                batches.append(transactions.Entry(new, live.stored.epoch, live.room.was_relaxed))
        if batches:
            lost = await self._database.write_locking(
                transactions.append, batches, again=self.is_failing
            )
            self._saved.update(reached)
            self.written["actions"] += sum(len(entry.batch.actions) for entry in batches)
            for live in reached if lost else ():
                if (live.id, live.stored.epoch) in lost:
                    self._lose(live)

    async def _finish(self, live: LiveTable) -> None:
        table, now = live.table, seconds(self._clock)
        assert table.game.result is not None
        live.stored.relaxed |= live.room.was_relaxed
        conduct = [
            Conduct(s.device, lag.distrusted)
            for s, lag in zip(table.seats, table.lag.seats, strict=True)
        ]
        try:
            await self._database.write(
                transactions.finish, live.stored, table.game.record, table.game.result, conduct, now
            )
        except NotOwner:
            self._lose(live)
            return
        self.written["results"] += 1
        live.stored.ended_at, live.stored.code = now, None
        live.pump()
        for watcher in live.company.watchers:
            live.greet_watcher(watcher)

    def _lose(self, live: LiveTable) -> None:
        self.written["refused"] += 1
        self._on_lost(live)
