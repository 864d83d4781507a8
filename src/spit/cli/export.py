"""`spit export`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
def export(folder: Path) -> None:
    """Write the game into DIR as static files, which any web host can serve.

    They hold all that runs on the player's device, and nothing that needs a server.
    """
    from spit.pages.export import export

    count = export(folder)
    click.echo(f"Wrote {count} files to {folder}")
    click.echo("Put them on any static host. With HTTPS, the game also works offline.")
