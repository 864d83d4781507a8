"""Storing games as they are played: in batches, and never in the way of a move."""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping
from math import inf

from spit.clock import Clock, Timer
from spit.jobs.process import WorkerFailed
from spit.jobs.storing import closing_of
from spit.server.live import transactions
from spit.server.live.snapshots import Ending, Progress, SaveResult, Snapshot, Source
from spit.server.tasks import Tasks
from spit.server.workers.pool import Workers
from spit.store.database import Database
from spit.store.errors import NotOwner, StoreError

FLUSH_AFTER_MS = 600
"""How long a table's first unsaved change waits. Tables thus take turns, and writes stay small."""
TAKEN_EARLY_MS = 100
"""A write also takes the tables that are due this soon after it."""
RETRY_AFTER_MS = 2000
LAST_TRIES = 20
"""How often a stopping node tries a database that is away, a quarter of a second apart."""

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, database: Database, workers: Workers, clock: Clock, tasks: Tasks) -> None:
        self.is_failing = False
        self.written: Counter[str] = Counter()
        """Counts for the metrics: "actions", "results", and "refused" after a takeover."""
        self._database = database
        self._workers = workers
        self._clock = clock
        self._tasks = tasks
        self._unsaved: dict[Source, float] = {}
        """The tables that have changed, and when each is due to be stored."""
        self._saving: set[Source] = set()
        self._ending: dict[Source, asyncio.Event] = {}
        """The tables whose results are being stored. Each goes alone, so that none waits."""
        self._is_in_doubt = False
        """Whether moves whose write seemed to fail may have been stored."""
        self._one_at_a_time = asyncio.Lock()
        self._is_queued = False
        self._timer: Timer | None = None

    @property
    def backlog(self) -> int:
        """How many tables have changes that are not stored yet."""
        return len(self._unsaved.keys() | self._saving | self._ending.keys())

    def has_unsaved(self, table: Source) -> bool:
        return table in self._unsaved or table in self._saving or table in self._ending

    def mark_changed(self, table: Source, *, urgent: bool) -> None:
        """Has the table stored shortly, or at once if that is urgent and the database works."""
        if urgent and not self.is_failing:
            self._unsaved[table] = -inf
            self._flush_soon()
        elif table not in self._unsaved:
            due = self._unsaved[table] = self._clock.now() + FLUSH_AFTER_MS
            self._flush_at(due)

    async def catch_up_on(self, id: str) -> None:
        """Stores what an earlier table of this game left unsaved, before the game is loaded."""
        if any(table.id == id for table in (*self._unsaved, *self._saving)):
            await self._write(only_due=False)
        for done in [done for table, done in self._ending.items() if table.id == id]:
            await done.wait()

    async def flush(self) -> None:
        """Stores every change and every result."""
        await self._write(only_due=False)
        for done in [*self._ending.values()]:
            await done.wait()

    async def close(self) -> None:
        """Stores all that is left. A node waits a few seconds for a database that is away."""
        await self.flush()
        for _ in range(LAST_TRIES if self._database.is_shared else 0):
            if self.backlog:
                await asyncio.sleep(0.25)
                await self.flush()
        if self.backlog:
            message = "The latest moves of %d games could not be stored."
            log.error(message, self.backlog, extra={"event": "moves_lost"})
        if self._timer:
            self._timer.cancel()

    def _take_due(self, until: float) -> set[Source]:
        due = {table for table, at in self._unsaved.items() if at <= until}
        for table in due:
            del self._unsaved[table]
        if self._unsaved:
            self._flush_at(min(self._unsaved.values()))
        return due

    async def _write(self, *, only_due: bool) -> None:
        """Takes a snapshot of each changed table, stores it, and gives the table its answer."""
        async with self._one_at_a_time:
            self._is_queued = False
            # After a failure all go together, as any of them may have been written in part.
            is_sound = not (self.is_failing or self._is_in_doubt)
            until = self._clock.now() + TAKEN_EARLY_MS if only_due and is_sound else inf
            self._saving, going = self._take_due(until) - self._ending.keys(), {}
            for table in self._saving:
                if isinstance(snapshot := table.snapshot(), Progress):
                    going[table] = snapshot
                elif snapshot:
                    self._ending[table] = asyncio.Event()
                    self._tasks.start(self._store_ending(table, snapshot))
            try:
                if going:
                    await self._store_moves(going)
                elif self._saving and not self._ending:
                    self.is_failing = False
            finally:
                self._saving = set()

    async def _store_moves(self, going: dict[Source, Progress]) -> None:
        try:
            lost = await self._database.write_locking(
                transactions.append, tuple(going.values()), again=self._is_in_doubt
            )
        except StoreError as error:
            self._is_in_doubt = True
            self._postpone(going, error)
            return
        self.is_failing = self._is_in_doubt = False
        for table, progress in going.items():
            is_taken_over = (progress.batch.game, progress.epoch) in lost
            self.written["actions"] += len(progress.batch.actions)
            self.written["refused"] += is_taken_over
            table.settle(progress, SaveResult.TAKEN_OVER if is_taken_over else SaveResult.STORED)

    async def _store_ending(self, table: Source, ending: Ending) -> None:
        try:
            game = ending.game
            closing = await self._workers.for_a_table(closing_of, game.record, game.setup)
            seating = await self._database.write(transactions.finish, ending, closing)
        except NotOwner:
            self.written["refused"] += 1
            table.settle(ending, SaveResult.TAKEN_OVER)
        except (StoreError, WorkerFailed) as error:
            self._postpone({table: ending}, error)
        else:
            self.is_failing = False
            self.written["results"] += 1
            table.settle(ending, seating or SaveResult.STORED)
        finally:
            self._ending.pop(table).set()

    def _postpone(self, unanswered: Mapping[Source, Snapshot], error: Exception) -> None:
        if not self.is_failing:
            message = "%s Games go on, and are stored as soon as that is possible."
            log.error(message, error, extra={"event": "not_saved"})
        self.is_failing = True
        again = self._clock.now() + RETRY_AFTER_MS
        self._unsaved |= dict.fromkeys(unanswered, again)
        self._flush_at(again)
        for table, snapshot in unanswered.items():
            table.settle(snapshot, SaveResult.POSTPONED)

    def _flush_soon(self) -> None:
        """Queues a flush, unless one is queued: that will take all that is due by its turn."""
        if not self._is_queued:
            self._is_queued = True
            self._tasks.start(self._write(only_due=True))

    def _flush_at(self, when: float) -> None:
        def start() -> None:
            self._timer = None
            self._flush_soon()

        self._timer = self._timer or self._clock.call_at(when, start)
