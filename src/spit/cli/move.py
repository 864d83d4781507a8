"""`spit move-to-postgres`."""

from pathlib import Path

import click

from spit.cli.settings import data_folder, where_it_is_kept


@click.command("move-to-postgres")
@where_it_is_kept
def move_to_postgres(data: Path | None, database_url: str | None) -> None:
    """Copy the whole site from the data folder into an empty PostgreSQL database."""
    from spit.store import move
    from spit.store.errors import StoreError

    if not database_url:
        raise click.UsageError("name the database in SPIT_DATABASE_URL, or with --database-url")
    folder = data_folder(data)
    try:
        rows = move.move_to_postgres(folder, database_url)
    except (StoreError, OSError) as error:
        raise click.ClickException(str(error)) from None
    counts = ", ".join(f"{name}: {rows[name]:,}" for name in ("players", "games", "reports"))
    click.echo(f"Copied everything ({counts}). The site in {folder} is still there.")
    click.echo("From now on, start Spit with the same SPIT_DATABASE_URL.")
