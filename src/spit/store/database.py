"""Opening the database, and running work on it away from the event loop."""

import logging
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from typing import Concatenate, Literal, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from spit.store.changes import Changes, changes_in
from spit.store.errors import Collision, Disconnected, DiskFull, Silent, StoreError
from spit.store.postgres import Postgres
from spit.store.sqlite import Sqlite
from spit.store.sqlite import database_file as database_file
from spit.store.threads import Threads

P = ParamSpec("P")
T = TypeVar("T")
Mode = Literal["read", "write", "alone", "locking"]

_RETRIES = 10
_ALONE_AFTER = 2
_LOG_EVERY_S = 60

log = logging.getLogger(__name__)


class Database:
    """Runs work, which is a plain function of a connection, in a transaction on a thread.

    Work that collides with another node's runs again, and in the end while all other writes wait.
    A node's writes share one thread, and so one order.
    """

    def __init__(self, data: Path, url: str | None = None, node: str | None = None) -> None:
        self._backend = Postgres(url, node) if url else Sqlite(data)
        self.name = self._backend.name
        self.engine = self._backend.engine
        self.is_shared = bool(url)
        self.outage: StoreError | None = None
        """Set while `probe` fails. Other work is then refused at once, so that none piles up."""
        self.on_changes: Callable[[Changes], Awaitable[None]] | None = None
        """Is given each write's changes, before the write returns."""
        self._quiet_until = -inf
        self._writer, self._readers, self._prober = Threads(1), Threads(2), Threads(1)
        try:
            with self._explained():
                self._backend.prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def transaction(self, mode: Mode = "write") -> Iterator[Connection]:
        """A transaction on the caller's own thread, for commands and tests."""
        with self._explained(), self.engine.begin() as connection:
            self._backend.begin(connection, mode)
            connection.info[Changes] = Changes()
            yield connection

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs work that changes nothing, on one consistent state of the database."""
        return await self._run(self._readers, "read", lambda db: work(db, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs work that changes the database, as if no other work ran at the same time."""
        result, changes = await self._run(
            self._writer, "write", lambda db: (work(db, *args, **kwargs), changes_in(db))
        )
        if self.on_changes and changes != Changes():
            await self.on_changes(changes)
        return result

    async def write_locking(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs frequent work that locks the rows it depends on, and so never collides."""
        return await self._run(self._writer, "locking", lambda db: work(db, *args, **kwargs))

    async def scrub(self) -> None:
        """Takes what has been deleted off the disk. PostgreSQL does that in its own time."""
        if isinstance(self._backend, Sqlite):
            await self._writer.run(self._backend.scrub)

    async def probe(self, work: Callable[[Connection], T], within_s: float) -> T:
        """Runs a heartbeat's work ahead of all other. Its failing is what sets `outage`."""
        try:
            result = await self._run_within(self._prober, "locking", work, within_s)
        except StoreError as error:
            if self.outage and isinstance(error, Silent) and isinstance(self._backend, Postgres):
                self._backend.hang_up()
            self.outage = error
            raise
        self.outage = None
        return result

    def close(self) -> None:
        for threads in (self._writer, self._readers, self._prober):
            threads.close(0.5 if self.is_shared else None)
        self.engine.dispose()

    async def _run(self, threads: Threads, mode: Mode, work: Callable[[Connection], T]) -> T:
        if self.outage and not (mode == "read" and isinstance(self.outage, DiskFull)):
            raise StoreError(str(self.outage))
        return await self._run_within(threads, mode, work, self._backend.patience_s)

    async def _run_within(
        self, threads: Threads, mode: Mode, work: Callable[[Connection], T], seconds: float | None
    ) -> T:
        """Gives up on work that stands still for so long. It may be committed all the same."""
        job = partial(self._attempt, mode, work)
        try:
            return await (threads.run_within(job, seconds) if seconds else threads.run(job))
        except TimeoutError:
            raise Silent(f"{self.name} did not answer within {seconds:g} s.") from None
        except DiskFull as error:
            self._log_full_disk(error)
            raise

    def _attempt(self, mode: Mode, work: Callable[[Connection], T]) -> T:
        """Runs work, and again if it collides or finds that its connection has gone."""
        collisions, has_reconnected = 0, False
        while True:
            may_be_stored = False
            try:
                with self.transaction(mode) as connection:
                    result = work(connection)
                    may_be_stored = mode != "read"
                return result
            except Disconnected:
                if has_reconnected or may_be_stored:
                    raise
                has_reconnected = True
            except Collision:
                if collisions == _RETRIES:
                    raise
                time.sleep(random.uniform(0, min(0.004 * 2**collisions, 0.2)))
                collisions += 1
                if mode == "write" and collisions == _ALONE_AFTER:
                    mode = "alone"

    def _log_full_disk(self, error: DiskFull) -> None:
        """It is logged here, because chores and pages that can do without a write say nothing."""
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _LOG_EVERY_S
            log.error("%s", error, extra={"event": "disk_full"})

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self._backend.explain(error) from None
