"""`spit check`."""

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
