"""Opening the database, and running work on it away from the event loop."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from spit.store.migrations import bring_up_to_date
from spit.store.trouble import StoreError, explain

P = ParamSpec("P")
T = TypeVar("T")


def database_file(data: Path) -> Path:
    return data / "spit.sqlite3"


class Database:
    """Work is a plain function of a connection. All writes share one thread, and so one order."""

    def __init__(self, data: Path) -> None:
        self.path = database_file(data)
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)), hide_parameters=True
        )
        event.listen(self.engine, "connect", _configure)
        self._writer = ThreadPoolExecutor(1, "spit-writer")
        self._readers = ThreadPoolExecutor(2, "spit-reader")
        try:
            data.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StoreError(f"cannot make the data folder {data}: {error.strerror}") from None
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield connection
        except DBAPIError as error:
            raise explain(self.path, error.orig) from error

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(lambda db: work(db, *args, **kwargs), writes=False)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(lambda db: work(db, *args, **kwargs), writes=True)

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def _run(self, work: Callable[[Connection], T], *, writes: bool) -> T:
        def run() -> T:
            with self.transaction(writes=writes) as connection:
                return work(connection)

        threads = self._writer if writes else self._readers
        return await asyncio.get_running_loop().run_in_executor(threads, run)

    def _prepare(self) -> None:
        """Nothing is written until the file has proved to be ours, sound and not too new."""
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise StoreError(f"{self.path} is read-only. Make it writable, or pick another --data.")
        with self.transaction(writes=False) as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
        if verdict != "ok":
            raise explain(self.path, sqlite3.DatabaseError(f"malformed: {verdict}"))
        with self.transaction() as connection:
            bring_up_to_date(connection, str(self.path))
        try:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except DBAPIError as error:
            raise explain(self.path, error.orig) from error


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun by hand, so they cover DDL too
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
