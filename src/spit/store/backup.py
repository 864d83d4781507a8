"""Copying the whole site: to a backup while the server runs, or from SQLite into PostgreSQL."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    NullPool,
    Table,
    create_engine,
    func,
    insert,
    inspect,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError, OperationalError

from spit.store import reports, schema
from spit.store.backup_notes import note_in
from spit.store.database import Database
from spit.store.errors import StoreError, explain
from spit.store.migrations import bring_up_to_date
from spit.store.sqlite import check_whole_file, database_file

_ROWS_AT_A_TIME = 1000


def back_up(data: Path, target: Path, now: int | None = None) -> None:
    """It changes nothing in the data folder, where a server of an earlier release may still run.

    The copy notes `now` as the time of its last backup, for when it is restored.
    """
    source = database_file(data)
    if not source.is_file():
        raise StoreError(f"there is no database at {source}")
    if target.exists():
        raise StoreError(f"{target} exists already, and has been left as it is")
    # Read before the copy is made, because a server that starts meanwhile takes the file away.
    filed = reports.lines_in_file(data)
    try:
        # Written aside first, so that a file under the target's name is always a whole one.
        with TemporaryDirectory(dir=target.parent, prefix=".spit-backup-") as aside:
            copy = Path(aside) / "copy"
            _copy(source, copy, target)
            if filed:
                _add_reports(copy, filed, target)
            if now is not None:
                note_in(copy, now)
            copy.chmod(0o600)
            copy.rename(target)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None


def _copy(source: Path, copy: Path, target: Path, locking: str = "NORMAL") -> None:
    """Checks the database for damage, and copies it."""
    try:
        with _engine(source).connect() as db:
            db.exec_driver_sql(f"PRAGMA locking_mode = {locking}")
            check_whole_file(source, db)
            db.exec_driver_sql("VACUUM INTO ?", (str(copy),))
    except DBAPIError as error:
        cause = error.orig
        assert isinstance(cause, sqlite3.Error)
        if cause.sqlite_errorname.startswith("SQLITE_IOERR_SHM") and locking == "NORMAL":
            # No server runs, and the disk has no room for a -shm file. A lone reader needs none.
            _copy(source, copy, target, "EXCLUSIVE")
        else:
            is_in_writing = isinstance(error, OperationalError) and "locked" not in str(cause)
            raise explain(target if is_in_writing else source, cause) from None


def _add_reports(copy: Path, lines: Sequence[str], target: Path) -> None:
    """The copy keeps its format if that holds reports, so that its own release can open it."""
    try:
        with _engine(copy).begin() as db:
            if not inspect(db).has_table(schema.reports.name):
                bring_up_to_date(db, "the database")
            reports.take_in(db, lines)
    except DBAPIError as error:
        raise explain(target, error.orig) from None


def _engine(path: Path) -> Engine:
    return create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)


def copy_to_postgres(data: Path, url: str) -> dict[str, int]:
    """Copies all or nothing into an empty database, and gives the number of rows in each table."""
    if not database_file(data).is_file():
        raise StoreError(f"there is no database at {database_file(data)}")
    tables = schema.metadata.sorted_tables
    with (
        _alone_with(data) as old,
        closing(Database(data, url)) as target,
        target.transaction("locking") as new,
    ):
        new.execute(text(f"LOCK TABLE {', '.join(table.name for table in tables)}"))
        if any(_count(new, table) for table in tables if table is not schema.nodes):
            raise StoreError(f"{target.name} holds a site already, and has been left as it is.")
        for table in tables:
            rows = old.execution_options(yield_per=_ROWS_AT_A_TIME).execute(select(table))
            for some in rows.mappings().partitions():
                new.execute(insert(table), [dict(row) for row in some])
        return {table.name: _count(new, table) for table in tables}


@contextmanager
def _alone_with(data: Path) -> Iterator[Connection]:
    """Opens the SQLite file for us alone, so that no server stores games that the copy lacks."""
    with closing(Database(data)) as source:
        try:
            with source.transaction("read") as db:
                db.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            with source.transaction():
                pass
        except StoreError as error:
            raise StoreError(f"{error} Stop the server first.") from None
        with source.transaction("read") as db:
            yield db


def _count(db: Connection, table: Table) -> int:
    return db.scalar(select(func.count()).select_from(table)) or 0
