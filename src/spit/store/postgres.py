"""The database on a PostgreSQL server, which several nodes may share."""

import re
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote_to_bytes

from sqlalchemy import Connection, create_engine, event, func, inspect, select, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from spit.store.errors import (
    Collision,
    Disconnected,
    DiskFull,
    StoreError,
    Unreachable,
    Unstorable,
)
from spit.store.migrations import bring_up_to_date, is_behind

_MIGRATION_LOCK = int.from_bytes(b"spit")
# Writes go as if each had the database to itself, which is what SQLite gives. They share a lock, so
# that one of them can keep the others out. It is a table's, since taking that fixes no snapshot.
_WRITE = "BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK alembic_version IN {} MODE"
_BEGIN = {
    "read": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "write": _WRITE.format("ROW SHARE"),
    "alone": _WRITE.format("EXCLUSIVE"),
    "locking": "BEGIN ISOLATION LEVEL READ COMMITTED",
}
_UNLESS_THE_URL_SAYS = {
    "target_session_attrs": "read-write",  # a standby is passed over for the next host
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
}
_KINDS = {
    "40001": Collision,  # not serializable
    "40P01": Collision,  # deadlock
    "23505": Collision,  # duplicate key
    "53100": DiskFull,
}
_NO_PRIVILEGE = "42501"
_READ_ONLY = "25006"
_EACH_HOST = re.compile(r"^- (?:.*?connection failed: )?(.*)", re.MULTILINE)
_NOT_NOW = re.compile(
    "refused|timeout expired|unreachable|No route|No such file|Temporary failure|database system is"
    "|read-only|hot standby|closed the connection"
)
"""The driver gives no code for a connection that fails."""
_URL_FORM = "the database URL must look like postgresql://USER:PASSWORD@HOST/NAME"
_URL_START = re.compile(
    r"""postgres(?:ql)?(?:\+\w+)?://
    (?:(?P<user>[^:/]*)
       (?::(?P<password>(?:(?!/[^@]*\?\w+=).)*))?  # up to the last @ before /NAME?SETTING=
    @)?""",
    re.VERBOSE,
)


class Postgres:
    patience_s: float | None = 6
    """It outlasts the locks of a frozen node, whose sessions are ended after 5 s."""

    def __init__(self, url: str, node: str | None) -> None:
        ours = {
            "autocommit": True,  # transactions are begun by hand
            "application_name": _session_name(node) if node else "spit",
            "client_encoding": "utf8",
            # A plan made while the tables were small would go on scanning them.
            "prepare_threshold": None,
        }
        try:
            settings = {**_UNLESS_THE_URL_SAYS, **_settings_in(url), **ours}
        except ImportError:
            raise StoreError(
                "PostgreSQL needs Spit's cluster extra. In the clone: pip install '.[cluster]'"
            ) from None
        self.name = f"the PostgreSQL database {settings.get('dbname', '')}".rstrip()
        self.engine = create_engine(
            "postgresql+psycopg://", connect_args=settings, hide_parameters=True
        )
        self._connections: set[Any] = set()
        event.listen(self.engine, "connect", lambda each, _: self._connections.add(each))
        event.listen(self.engine, "close", lambda each, _: self._connections.discard(each))
        event.listen(self.engine, "handle_error", _leave_a_read_only_server)

    def begin(self, connection: Connection, mode: str) -> None:
        connection.exec_driver_sql(_BEGIN[mode])

    def explain(self, error: DBAPIError) -> StoreError:
        """A driver's error as one that names the cause, and quotes no stored data."""
        state = getattr(error.orig, "sqlstate", None) or ""
        first, _, further = str(error.orig).partition("\n")
        # A server's further lines can quote a row. The driver's say what each host answered.
        causes = _EACH_HOST.findall("" if state else further) or [first]
        message = f"{self.name} cannot be used: {'; '.join(causes)}."
        if state in _KINDS:
            return _KINDS[state](message)
        if error.connection_invalidated:
            return Disconnected(message)
        if "NUL" in first:
            return Unstorable(message)
        if state == _NO_PRIVILEGE:
            message += " Spit's user must own it: ALTER DATABASE name OWNER TO user."
        return (Unreachable if all(map(_NOT_NOW.search, causes)) else StoreError)(message)

    def prepare(self) -> None:
        """Creates or migrates the schema. Of nodes that start together, only one does so."""
        with self.engine.begin() as connection:
            self.begin(connection, "locking")
            if connection.scalar(text("SHOW server_encoding")) != "UTF8":
                raise StoreError(f"{self.name} must be created with ENCODING 'UTF8'.")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if is_behind(connection) and (running := _running_nodes(connection)):
                raise Unreachable(
                    f"{self.name} cannot be upgraded until the nodes of an earlier release "
                    f"have stopped: {', '.join(running)}."
                )
            bring_up_to_date(connection, self.name)

    def hang_up(self) -> None:
        """Breaks every connection, which frees the threads that wait on a server that hangs."""
        for connection in self._connections.copy():
            with (
                suppress(OSError, connection.OperationalError),
                socket.socket(fileno=socket.dup(connection.fileno())) as line,
            ):
                line.shutdown(socket.SHUT_RDWR)


def end_sessions_of(db: Connection, node: str) -> None:
    """Ends a node's sessions. One that froze in a transaction would keep its locks."""
    sessions = "pg_stat_activity WHERE application_name = :name AND usename = current_user"
    db.execute(
        text(f"SELECT pg_terminate_backend(pid) FROM {sessions}"), {"name": _session_name(node)}
    )


def _settings_in(url: str) -> Mapping[str, object]:
    """The URL as libpq reads it, so several hosts work too. No error quotes any of it."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    start = _URL_START.match(url)
    if start is None:
        raise StoreError(_URL_FORM)
    # A bare @ or / would end the password, and its rest would be printed as the host's name.
    user, password = (quote(unquote_to_bytes(part), safe="") for part in start.groups(""))
    try:
        return conninfo_to_dict(f"postgresql://{user}:{password}@{url[start.end() :]}")
    except (ProgrammingError, UnicodeError) as error:
        cause = str(error).partition(': "')[0].strip()
        raise StoreError(f"{_URL_FORM} ({cause})") from None


def _running_nodes(db: Connection) -> list[str]:
    """The addresses of the nodes that have had a heartbeat in the last 5 s."""
    lately = "seen_at_ms > extract(epoch FROM clock_timestamp()) * 1000 - 5000"
    query = text(f"SELECT address FROM nodes WHERE {lately}")
    return list(db.scalars(query)) if inspect(db).has_table("nodes") else []


def _leave_a_read_only_server(context: ExceptionContext) -> None:
    """Has the pool drop its connections, so that new ones look for the primary."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _session_name(node: str) -> str:
    return f"spit {node}"
