"""`spit backup`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from spit.cli.settings import data_folder, where_it_is_kept


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path), metavar="[FILE]")
@where_it_is_kept
def backup(target: Path | None, data: Path | None, database_url: str | None) -> None:
    """Check the whole site and copy it to FILE, or into a folder. The server may keep running."""
    from spit.store.backup import back_up
    from spit.store.database import database_file
    from spit.store.errors import StoreError

    if database_url:
        raise click.ClickException("this site is in PostgreSQL: back it up with pg_dump")
    if target is None or target.is_dir():
        target = (target or Path()) / f"spit-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    folder = data_folder(data)
    source = database_file(folder)
    try:
        back_up(folder, target)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Saved {target}")
    click.echo(f"To restore: stop Spit, move {source}* away, and copy this file to {source}")
