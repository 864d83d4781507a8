"""The database as one file in the data folder."""

import os
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from spit.store import reports
from spit.store.errors import StoreError, explain
from spit.store.migrations import bring_up_to_date, is_behind

_SCRUB_PATIENCE_S = 1
_LARGEST_CHECKED_AT_START = 4_000_000
"""In bytes. A larger file would slow the start, and is checked by each backup and migration."""
_NEVER_HAD_A_WAL = b"\1\1"
"""Bytes 18 and 19 of a backup, until a server has opened it."""


def database_file(data: Path) -> Path:
    return data / "spit.sqlite3"


class Sqlite:
    patience_s: float | None = None

    def __init__(self, data: Path) -> None:
        self._path = database_file(data)
        self.name = str(self._path)
        self.engine = create_engine(URL.create("sqlite", database=self.name), hide_parameters=True)
        event.listen(self.engine, "connect", _configure)

    def begin(self, connection: Connection, mode: str) -> None:
        connection.exec_driver_sql("BEGIN" if mode == "read" else "BEGIN IMMEDIATE")

    def explain(self, error: DBAPIError) -> StoreError:
        """A driver's error as one that tells the host what to do."""
        return explain(self._path, error.orig)

    def scrub(self) -> None:
        """Empties the -wal file, which keeps earlier copies of pages and so of deleted rows.

        It gives up if a reader such as a backup needs those pages for long, or the disk is full.
        """
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(self._path, timeout=_SCRUB_PATIENCE_S)) as connection,
        ):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def prepare(self) -> None:
        """Opens or creates the file. An older one is migrated once it has proved sound.

        A file of reports beside it is taken in, in the same transaction.
        """
        path, data = self._path, self._path.parent
        try:
            data.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StoreError(f"cannot make the data folder {data}: {error.strerror}") from None
        if path.exists() and not os.access(path, os.W_OK):
            raise StoreError(f"{path} is read-only. Make it writable, or pick another --data.")
        _refuse_anothers_wal(path)
        with self.engine.connect() as connection:
            is_alone = is_behind(connection)
            if is_alone or path.stat().st_size <= _LARGEST_CHECKED_AT_START:
                check_whole_file(path, connection)
            if is_alone:
                self._begin_alone(connection)
            else:
                self.begin(connection, "write")
            bring_up_to_date(connection, self.name)
            _keep_private(path)
            if filed := reports.lines_in_file(data):
                reports.take_in(connection, filed)
            connection.commit()
            reports.set_file_aside(data, filed)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            if is_alone:
                connection.invalidate()  # which lets go of the file

    def _begin_alone(self, connection: Connection) -> None:
        """An earlier release's server would go on writing in its own way to what is migrated."""
        connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        try:
            self.begin(connection, "write")
        except DBAPIError as error:
            if "locked" not in str(error.orig):
                raise
            raise StoreError(
                f"{self.name} is in use, perhaps by a server of an earlier release. "
                "Restart that server, which upgrades it."
            ) from None


def check_whole_file(path: Path, connection: Connection) -> None:
    """Reads every page, and raises if one is damaged."""
    if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
        raise explain(path, sqlite3.DatabaseError(f"malformed: {verdict}"))


def _refuse_anothers_wal(path: Path) -> None:
    """SQLite would write a killed server's -wal file into a backup that has been put beside it."""
    wal = Path(f"{path}-wal")
    with suppress(OSError):
        if wal.stat().st_size:
            with path.open("rb") as file:
                if file.read(20)[18:] == _NEVER_HAD_A_WAL:
                    raise StoreError(f"{wal} belongs to another database. Move it away.")


def _keep_private(path: Path) -> None:
    """SQLite makes files that everyone can read, and these hold names and hidden cards."""
    for file in (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):
            if file.stat().st_mode & stat.S_IROTH:
                file.chmod(0o600)


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun by hand, so they cover DDL too
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
