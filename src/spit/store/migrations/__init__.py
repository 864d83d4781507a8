"""Bringing a database's schema up to this release's."""

import logging
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from spit.store.errors import StoreError
from spit.store.schema import REVISION, metadata

log = logging.getLogger(__name__)


def is_behind(connection: Connection) -> bool:
    """Whether an earlier release made the database, and so may still be running on it."""
    return inspect(connection).has_table("alembic_version") and _format_of(connection) < REVISION


def bring_up_to_date(connection: Connection, name: str) -> None:
    """It runs in the caller's transaction, so a migration that fails changes nothing."""
    tables = inspect(connection).get_table_names()
    if not tables:
        _create(connection)
    elif "alembic_version" not in tables:
        raise StoreError(f"{name} is not a Spit database, and has been left as it is.")
    elif (found := _format_of(connection)) != REVISION:
        migrate(connection, found, name)


def migrate(connection: Connection, found: str | None, name: str) -> None:
    # Imported only now, because Alembic would slow every start.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if found is not None and found not in known:
        raise StoreError(
            f"{name} comes from a newer release of Spit (its format is {found}, and this release "
            f"reads up to {REVISION}). It has been left as it is: upgrade Spit."
        )
    message = "Upgrading %s to format %s. With very many games that takes a few minutes."
    log.info(message, name, REVISION, extra={"event": "upgrading"})
    command.upgrade(config, "head")


def _format_of(connection: Connection) -> str:
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")))


def _create(connection: Connection) -> None:
    """The same result as running every migration, which a test confirms."""
    metadata.create_all(connection, checkfirst=False)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
    connection.execute(
        text("INSERT INTO alembic_version VALUES (:revision)"), {"revision": REVISION}
    )
