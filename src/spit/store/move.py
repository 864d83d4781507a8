"""Copying a SQLite site into an empty PostgreSQL database: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table, func, insert, select, text

from spit.store import schema
from spit.store.database import Database, database_file
from spit.store.errors import StoreError

_ROWS_AT_A_TIME = 1000


def move_to_postgres(data: Path, url: str) -> dict[str, int]:
    """Copies the site, and gives the number of rows in each table."""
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
