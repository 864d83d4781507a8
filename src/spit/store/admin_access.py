"""Who may open the host's page. It is kept so that no backup can bring an earlier state back.

Beside SQLite it is a file of its own, which is in no backup. In PostgreSQL it is a row that names
the table and the transaction that wrote it. A restored row has others, and so counts for nothing.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from sqlalchemy import Connection, text

from spit.store.errors import StoreError

_READ = text("""
    SELECT split_part(value, '|', 2) FROM host_notes
    WHERE name = 'admin_access' AND split_part(value, '|', 1) = concat(tableoid, ' ', xmin)""")
_WRITE = text("""
    INSERT INTO host_notes (name, value) VALUES ('admin_access', concat(
        CAST(CAST('host_notes' AS regclass) AS oid), ' ', mod(txid_current(), 4294967296),
        '|', CAST(:access AS text)))
    ON CONFLICT (name) DO UPDATE SET value = excluded.value""")


class Access(msgspec.Struct, frozen=True):
    link_hash: str
    browsers: dict[str, int] = {}
    """The hash of each cookie that the link has let in, and when it lapses. The oldest is first."""


def load(db: Connection) -> Access | None:
    """`None` if there is no link."""
    stored = _read(file) if (file := _file(db)) else db.scalar(_READ)
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(stored or "null", type=Access | None)
    return None


def save(db: Connection, access: Access | None) -> None:
    """Call it in a transaction that writes, whose lock keeps other writers from the file too."""
    content = msgspec.json.encode(access)
    if file := _file(db):
        _write(file, content)
    else:
        db.execute(_WRITE, {"access": content.decode()})


def _file(db: Connection) -> Path | None:
    is_sqlite = db.dialect.name == "sqlite"
    return Path(db.engine.url.database or "").with_name("admin-access.json") if is_sqlite else None


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"cannot read {file}: {error.strerror}") from None


def _write(file: Path, content: bytes) -> None:
    aside = file.with_suffix(".new")
    try:
        with open(aside, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as new:
            new.write(content)
            new.flush()
            os.fsync(new.fileno())
        aside.replace(file)
    except OSError as error:
        raise StoreError(f"cannot write {file}: {error.strerror}") from None
