"""The database on a PostgreSQL server, which several nodes may share."""

import re
from typing import Any

from sqlalchemy import Connection, create_engine, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from spit.store.errors import Collision, StoreError, Unreachable, Unstorable
from spit.store.migrations import bring_up_to_date

_MIGRATION_LOCK = int.from_bytes(b"spit")
_BEGIN = {
    "read": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    # As if each had the database to itself, which is what SQLite gives.
    "write": "BEGIN ISOLATION LEVEL SERIALIZABLE",
    "locking": "BEGIN ISOLATION LEVEL READ COMMITTED",
}
_COLLISIONS = ("40001", "40P01", "23505")  # not serializable, deadlock, duplicate key
_NO_PRIVILEGE = "42501"
_NO_ANSWER = re.compile(
    "refused|timeout expired|unreachable|No route|No such file|Temporary failure|database system is"
)
"""The driver gives no code for a connection that fails."""


class Postgres:
    patience_s: float | None = 5

    def __init__(self, url: str, node: str | None) -> None:
        try:
            address = make_url(_with_escaped_password(url))
        except (ArgumentError, ValueError):
            address = None
        if address is None or address.get_backend_name() not in ("postgresql", "postgres"):
            raise StoreError("the database URL must look like postgresql://USER:PASSWORD@HOST/NAME")
        self.name = f"the PostgreSQL database {address.database or ''}".rstrip()
        settings: dict[str, Any] = {
            "autocommit": True,  # transactions are begun by hand
            "application_name": _session_name(node) if node else "spit",
            "client_encoding": "utf8",
            "connect_timeout": 3,
            "tcp_user_timeout": 10_000,
            "keepalives_idle": 5,
            # A plan made while the tables were small would go on scanning them.
            "prepare_threshold": None,
        }
        try:
            self.engine = create_engine(
                address.set(drivername="postgresql+psycopg"),
                connect_args=settings,
                hide_parameters=True,
            )
        except ImportError:
            raise StoreError(
                "PostgreSQL needs Spit's cluster extra. In the clone: pip install '.[cluster]'"
            ) from None

    def begin(self, connection: Connection, mode: str) -> None:
        connection.exec_driver_sql(_BEGIN[mode])

    def explain(self, error: DBAPIError) -> StoreError:
        """A driver's error as one that names the cause, and quotes no stored data."""
        cause = str(error.orig).partition("\n")[0]  # further lines can quote a row
        state, message = (
            getattr(error.orig, "sqlstate", None),
            f"{self.name} cannot be used: {cause}.",
        )
        if state in _COLLISIONS:
            return Collision(message)
        if "NUL" in cause:
            return Unstorable(message)
        if state == _NO_PRIVILEGE:
            message += " Spit's user must own it: ALTER DATABASE name OWNER TO user."
        return (Unreachable if _NO_ANSWER.search(cause) else StoreError)(message)

    def prepare(self) -> None:
        """Creates or migrates the schema. Of nodes that start together, only one does so."""
        with self.engine.begin() as connection:
            self.begin(connection, "locking")
            if connection.scalar(text("SHOW server_encoding")) != "UTF8":
                raise StoreError(f"{self.name} must be created with ENCODING 'UTF8'.")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            bring_up_to_date(connection, self.name)


def end_sessions_of(db: Connection, node: str) -> None:
    """Ends a node's sessions. One that froze in a transaction would keep its locks."""
    sessions = "pg_stat_activity WHERE application_name = :name AND usename = current_user"
    db.execute(
        text(f"SELECT pg_terminate_backend(pid) FROM {sessions}"), {"name": _session_name(node)}
    )


def _with_escaped_password(url: str) -> str:
    """A bare @ in a password would end it, and its rest would be printed as the host's name."""
    return re.sub(r"@(?=[^?]*@)", "%40", url)


def _session_name(node: str) -> str:
    return f"spit {node}"
