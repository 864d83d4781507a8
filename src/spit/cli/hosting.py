"""`spit check` and `spit export`: trying a site, and writing one that needs no server."""

from pathlib import Path

import click

from spit.cli.reports import inert
from spit.cli.settings import require_text


@click.command()
@click.argument("url", callback=require_text)
def check(url: str) -> None:
    """Try your own site at URL as a player's browser would, and say what to fix."""
    import asyncio

    from yarl import URL

    from spit.checkup.checks import check_site

    try:
        site = URL(url.strip() if "://" in url else f"https://{url.strip()}").origin()
    except ValueError:
        site = URL()
    if site.scheme not in ("http", "https") or not site.host:
        raise click.BadParameter("it must look like https://spit.example.org", param_hint="URL")

    async def report() -> int:
        faults = 0
        async for about, fault in check_site(site):
            click.echo(inert(f"FIX {about}: {fault}" if fault else f"ok  {about}"))
            faults += fault is not None
        return faults

    if asyncio.run(report()):
        raise SystemExit(1)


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
