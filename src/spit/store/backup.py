"""A consistent copy of the whole site, taken while the server runs."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from spit.store import reports, schema
from spit.store.errors import StoreError, explain
from spit.store.migrations import bring_up_to_date
from spit.store.sqlite import database_file


def back_up(data: Path, target: Path) -> None:
    """It changes nothing in the data folder, where a server of an earlier release may still run."""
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
            copy.chmod(0o600)
            copy.rename(target)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None


def _copy(source: Path, copy: Path, target: Path, locking: str = "NORMAL") -> None:
    try:
        with closing(sqlite3.connect(source)) as database:
            database.execute(f"PRAGMA locking_mode = {locking}")
            database.execute("PRAGMA schema_version")  # VACUUM would blur the code of an error
            database.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_IOERR_SHM") and locking == "NORMAL":
            # No server runs, and the disk has no room for a -shm file. A lone reader needs none.
            _copy(source, copy, target, "EXCLUSIVE")
        else:
            raise explain(source if "locked" in str(error) else target, error) from None
    except sqlite3.DatabaseError as error:
        raise explain(source, error) from None


def _add_reports(copy: Path, lines: Sequence[str], target: Path) -> None:
    """The copy keeps its format if that holds reports, so that its own release can open it."""
    engine = create_engine(URL.create("sqlite", database=str(copy)), poolclass=NullPool)
    try:
        with engine.begin() as db:
            if not inspect(db).has_table(schema.reports.name):
                bring_up_to_date(db, "the database")
            reports.take_in(db, lines)
    except DBAPIError as error:
        raise explain(target, error.orig) from None
