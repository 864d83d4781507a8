"""`spit backup` and `spit move-to-postgres`, and opening the database for any other command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.settings import data_folder, where_it_is_kept

if TYPE_CHECKING:
    from sqlalchemy import Connection


@contextmanager
def opened(data: Path | None, database_url: str | None) -> Iterator["Connection"]:
    from spit.store.database import Database, database_file

    folder = data_folder(data)
    if not database_url and not database_file(folder).exists():
        raise click.ClickException(f"there is no database at {database_file(folder)}")
    with (
        closing(Database(folder, database_url)) as database,
        database.transaction("locking") as db,
    ):
        yield db


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path), metavar="[FILE]")
@where_it_is_kept
def backup(target: Path | None, data: Path | None, database_url: str | None) -> None:
    """Check the whole site and copy it to FILE, or into a folder. The server may keep running."""
    from spit.store.backup import back_up
    from spit.store.database import database_file

    if database_url:
        raise click.ClickException("this site is in PostgreSQL: back it up with pg_dump")
    if target is None or target.is_dir():
        target = (target or Path()) / f"spit-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    folder = data_folder(data)
    source = database_file(folder)
    back_up(folder, target)
    click.echo(f"Saved {target}")
    click.echo(f"To restore: stop Spit, move {source}* away, and copy this file to {source}")


@click.command("move-to-postgres")
@where_it_is_kept
def move_to_postgres(data: Path | None, database_url: str | None) -> None:
    """Copy the whole site from the data folder into an empty PostgreSQL database."""
    from spit.store.backup import copy_to_postgres

    if not database_url:
        raise click.UsageError("name the database in SPIT_DATABASE_URL, or with --database-url")
    folder = data_folder(data)
    rows = copy_to_postgres(folder, database_url)
    counts = ", ".join(f"{name}: {rows[name]:,}" for name in ("players", "games", "reports"))
    click.echo(f"Copied everything ({counts}). The site in {folder} is still there.")
    click.echo("From now on, start Spit with the same SPIT_DATABASE_URL.")
