"""Opening the database, and running work on it away from the event loop."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, Literal, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from spit.store.errors import Collision, StoreError
from spit.store.postgres import Postgres
from spit.store.sqlite import Sqlite
from spit.store.sqlite import database_file as database_file
from spit.store.threads import Threads

P = ParamSpec("P")
T = TypeVar("T")
Mode = Literal["read", "write", "locking"]

_RETRIES = 10


class Database:
    """Runs work, which is a plain function of a connection, in a transaction on a thread.

    Work that collides with another node's runs again. A node's writes share one thread, and so
    one order.
    """

    def __init__(self, data: Path, url: str | None = None, node: str | None = None) -> None:
        self._backend = Postgres(url, node) if url else Sqlite(data)
        self.name = self._backend.name
        self.engine = self._backend.engine
        self.is_shared = bool(url)
        self.outage: StoreError | None = None
        """Set while `probe` fails. Other work is then refused at once, so that none piles up."""
        self._writer, self._readers, self._prober = Threads(1), Threads(2), Threads(1)
        try:
            with self._explained():
                self._backend.prepare()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, mode: Mode = "write") -> Iterator[Connection]:
        """A transaction on the caller's own thread, for commands and tests."""
        with self._explained(), self.engine.begin() as connection:
            self._backend.begin(connection, mode)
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
        return await self._run(self._writer, "write", lambda db: work(db, *args, **kwargs))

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
            self.outage = error
            raise
        self.outage = None
        return result

    def close(self) -> None:
        for threads in (self._writer, self._readers, self._prober):
            threads.close(0.5 if self.is_shared else None)
        self.engine.dispose()

    async def _run(self, threads: Threads, mode: Mode, work: Callable[[Connection], T]) -> T:
        if self.outage:
            raise StoreError(str(self.outage))
        return await self._run_within(threads, mode, work, self._backend.patience_s)

    async def _run_within(
        self, threads: Threads, mode: Mode, work: Callable[[Connection], T], seconds: float | None
    ) -> T:
        """Waits for work for so long at most. What is given up on may still be committed."""
        try:
            async with asyncio.timeout(seconds):
                return await threads.run(lambda: self._attempt(mode, work))
        except TimeoutError:
            raise StoreError(f"{self.name} did not answer within {seconds:g} s.") from None

    def _attempt(self, mode: Mode, work: Callable[[Connection], T]) -> T:
        for attempt in range(_RETRIES):
            try:
                with self.transaction(mode) as connection:
                    return work(connection)
            except Collision:
                time.sleep(random.uniform(0, min(0.004 * 2**attempt, 0.2)))
        with self.transaction(mode) as connection:
            return work(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self._backend.explain(error) from None
