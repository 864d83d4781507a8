"""Storing games as they are played: in batches, and never in the way of a move."""

import asyncio
import logging
from collections import Counter
from math import inf

from spit.clock import Clock, Timer
from spit.server.live import transactions
from spit.server.live.snapshots import Answer, Ending, Progress, Snapshot, Source
from spit.server.tasks import Tasks
from spit.store.database import Database
from spit.store.errors import NotOwner, StoreError
from spit.store.games import Seating

FLUSH_AFTER_MS = 600
"""How long a table's first unsaved change waits. Tables thus take turns, and writes stay small."""
TAKEN_EARLY_MS = 100
"""A write also takes the tables that are due this soon after it."""
RETRY_AFTER_MS = 2000
LAST_TRIES = 20
"""How often a stopping node tries a database that is away, a quarter of a second apart."""

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self.is_failing = False
        self.written: Counter[str] = Counter()
        """Counts for the metrics: "actions", "results", and "refused" after a takeover."""
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._unsaved: dict[Source, float] = {}
        """The tables that have changed, and when each is due to be stored."""
        self._saving: set[Source] = set()
        self._one_at_a_time = asyncio.Lock()
        self._is_queued = False
        self._timer: Timer | None = None

    @property
    def backlog(self) -> int:
        """How many tables have changes that are not stored yet."""
        return len(self._unsaved.keys() | self._saving)

    def has_unsaved(self, table: Source) -> bool:
        return table in self._unsaved or table in self._saving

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
            await self.flush()

    async def flush(self, *, only_due: bool = False) -> None:
        """Takes a snapshot of each changed table, stores it, and gives the table its answer."""
        async with self._one_at_a_time:
            self._is_queued = False
            # After a failure all go together, as any of them may have been written in part.
            until = self._clock.now() + TAKEN_EARLY_MS if only_due and not self.is_failing else inf
            self._saving = self._take_due(until)
            unanswered = {table: taken for table in self._saving if (taken := table.snapshot())}
            try:
                await self._store(unanswered)
            except StoreError as error:
                self._postpone(unanswered, error)
            else:
                self.is_failing &= not self._saving
            finally:
                self._saving = set()

    async def close(self) -> None:
        """Stores all that is left. A node waits a few seconds for a database that is away."""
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

    def _take_due(self, until: float) -> set[Source]:
        due = {table for table, at in self._unsaved.items() if at <= until}
        for table in due:
            del self._unsaved[table]
        if self._unsaved:
            self._flush_at(min(self._unsaved.values()))
        return due

    async def _store(self, unanswered: dict[Source, Snapshot]) -> None:
        """Removes each snapshot as it is answered, so that a failure leaves only the rest."""

        def answer(table: Source, seating: Seating | None = None, *, taken_over: bool) -> None:
            self.written["refused"] += taken_over
            verdict = Answer.TAKEN_OVER if taken_over else Answer.STORED
            table.settle(unanswered.pop(table), seating or verdict)

        going = {table: each for table, each in unanswered.items() if isinstance(each, Progress)}
        ended = {table: each for table, each in unanswered.items() if isinstance(each, Ending)}
        if going:
            lost = await self._database.write_locking(
                transactions.append, tuple(going.values()), again=self.is_failing
            )
            for table, (batch, epoch, _) in going.items():
                self.written["actions"] += len(batch.actions)
                answer(table, taken_over=(batch.game, epoch) in lost)
        for table, ending in ended.items():
            try:
                seating = await self._database.write(transactions.finish, ending)
            except NotOwner:
                answer(table, taken_over=True)
            else:
                self.written["results"] += 1
                answer(table, seating, taken_over=False)

    def _postpone(self, unanswered: dict[Source, Snapshot], error: StoreError) -> None:
        if not self.is_failing:
            message = "%s Games go on, and are stored as soon as that is possible."
            log.error(message, error, extra={"event": "not_saved"})
        self.is_failing = True
        again = self._clock.now() + RETRY_AFTER_MS
        self._unsaved |= dict.fromkeys(unanswered, again)
        self._flush_at(again)
        for table, snapshot in unanswered.items():
            table.settle(snapshot, Answer.POSTPONED)

    def _flush_soon(self) -> None:
        """Queues a flush, unless one is queued: that will take all that is due by its turn."""
        if not self._is_queued:
            self._is_queued = True
            self._tasks.start(self.flush(only_due=True))

    def _flush_at(self, when: float) -> None:
        def start() -> None:
            self._timer = None
            self._flush_soon()

        self._timer = self._timer or self._clock.call_at(when, start)
