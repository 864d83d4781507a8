"""What `spit backup` notes in the site that it has copied. Times are seconds since 1970."""

from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from spit.store import host_notes, schema
from spit.store.errors import explain
from spit.store.sqlite import database_file

_LAST, _LAST_DAILY, _DAYS_KEPT = "backup.at", "backup.daily_at", "backup.days_kept"
_STOPPED_AFTER_S = 3 * 24 * 3600
"""With no daily backup for so long, they are no longer being taken."""


def note_backup(data: Path, now: int, days_kept: int | None = None) -> None:
    note_in(database_file(data), now, days_kept)


def note_in(path: Path, now: int, days_kept: int | None = None) -> None:
    """It migrates nothing, so the database of an earlier release gets no note."""
    notes = {_LAST: now} | ({_LAST_DAILY: now, _DAYS_KEPT: days_kept} if days_kept else {})
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    try:
        with engine.begin() as db:
            if inspect(db).has_table(schema.host_notes.name):
                for name, value in notes.items():
                    host_notes.write(db, name, str(value))
    except DBAPIError as error:
        raise explain(path, error.orig) from None


def last_backup(db: Connection) -> int | None:
    """When the last backup that succeeded was taken."""
    return _number(db, _LAST)


def days_kept(db: Connection, now: int) -> int | None:
    """For how many days the daily backups are kept, or `None` if none are being taken."""
    last = _number(db, _LAST_DAILY)
    return _number(db, _DAYS_KEPT) if last and now - last < _STOPPED_AFTER_S else None


def _number(db: Connection, name: str) -> int | None:
    noted = host_notes.read(db, name)
    return int(noted) if noted else None
