"""A consistent copy of the database, taken while the server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from spit.store.errors import StoreError, explain


def back_up(source: Path, target: Path) -> None:
    if not source.is_file():
        raise StoreError(f"there is no database at {source}")
    if target.exists():
        raise StoreError(f"{target} exists already, and has been left as it is")
    try:
        # Written aside first, so that a file under the target's name is always a whole one.
        with TemporaryDirectory(dir=target.parent, prefix=".spit-backup-") as aside:
            copy = Path(aside) / "copy"
            _copy(source, copy, target)
            copy.chmod(0o600)
            copy.rename(target)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None


def _copy(source: Path, copy: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.OperationalError as error:
        raise explain(source if "locked" in str(error) else target, error) from None
    except sqlite3.DatabaseError as error:
        raise explain(source, error) from None
