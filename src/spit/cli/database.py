"""`spit backup` and `spit move-to-postgres`, and opening the database for any other command."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.settings import data_folder, where_it_is_kept

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from spit.store.database import Mode


@contextmanager
def opened(
    data: Path | None, database_url: str | None, mode: "Mode" = "locking"
) -> Iterator["Connection"]:
    from spit.store.database import Database, database_file

    folder = data_folder(data)
    if not database_url and not database_file(folder).exists():
        raise click.ClickException(f"there is no database at {database_file(folder)}")
    with (
        closing(Database(folder, database_url)) as database,
        database.transaction(mode) as db,
    ):
        yield db


@click.command()
@click.argument("named", required=False, type=click.Path(), metavar="[FILE]")
@click.option(
    "--keep-days",
    type=click.IntRange(1, 36_500),
    metavar="DAYS",
    help="Take a daily backup into a folder, and then delete its daily ones of this age.",
)
@where_it_is_kept
def backup(
    named: str | None, keep_days: int | None, data: Path | None, database_url: str | None
) -> None:
    """Check the whole site and copy it to FILE, or into a folder. The server may keep running."""
    from spit.store.backup import back_up
    from spit.store.backup_folder import dated_name, delete_old
    from spit.store.backup_notes import note_backup
    from spit.store.database import database_file
    from spit.store.errors import StoreError

    if database_url:
        raise click.ClickException("this site is in PostgreSQL: back it up with pg_dump")
    if keep_days and not named:
        raise click.UsageError("--keep-days needs a folder: name the one for the daily backups")
    now, target = datetime.now(UTC), Path(named or "")
    if target.is_dir():
        target /= dated_name(now, is_daily=keep_days is not None)
    elif named and named.endswith(("/", "/.", os.sep)):  # a `Path` drops the last slash
        raise click.ClickException(f"there is no folder {named}: make it first, or name a file")
    elif keep_days:
        raise click.UsageError(f"--keep-days needs a folder, and {target} is not one")
    folder = data_folder(data)
    source = database_file(folder)
    back_up(folder, target, int(now.timestamp()))
    click.echo(f"Saved {target}")
    click.echo(f"To restore: stop Spit, move {source}* away, and copy this file to {source}")
    for old in delete_old(target.parent, now, keep_days) if keep_days else ():
        click.echo(f"Deleted {old}")
    try:
        note_backup(folder, int(now.timestamp()), keep_days)
    except StoreError as error:
        click.echo(f"The backup is whole, but its time could not be noted: {error}", err=True)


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
