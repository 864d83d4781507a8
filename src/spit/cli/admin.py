"""`spit admin`."""

from pathlib import Path

import click

from spit.cli.database import opened
from spit.cli.settings import (
    DEFAULT_PORT,
    LOOPBACK,
    chosen_port,
    where_it_is_kept,
    where_it_is_reached,
)


@click.command()
@where_it_is_kept
@where_it_is_reached
@click.option("--off", is_flag=True, help="Make no new link, so that the page does not exist.")
def admin(
    data: Path | None, database_url: str | None, public_url: str | None, port: int | None, off: bool
) -> None:
    """Print a new link to the host's page. It shuts out the old one, and all whom that let in."""
    from spit.lobby import admin_link

    site = (public_url or f"http://{LOOPBACK}:{chosen_port(port) or DEFAULT_PORT}").rstrip("/")
    with opened(data, database_url) as db:
        if off:
            admin_link.withdraw(db)
        else:
            secret = admin_link.make(db)
    if off:
        click.echo("The host's page is off. `spit admin` makes a new link.")
        return
    # The secret goes after the #, which browsers never send, so no proxy can log it.
    click.echo(f"{site}{admin_link.PATH}#{secret}")
    click.echo("Whoever has this link can run the site. Any earlier link is now dead.", err=True)
