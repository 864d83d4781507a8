"""`spit join`."""

from contextlib import closing
from pathlib import Path

import click

from spit.cli.bot_options import checked_contender, pace_option, timeout_option


@click.command()
@click.argument("link")
@click.argument("bot")
@click.option("--name", help="What the table calls it.  [default: the file's name]")
@pace_option
@timeout_option
def join(link: str, bot: str, name: str | None, pace: float, timeout: float) -> None:
    """Seat a bot at a friend's table or in a tournament. Its code runs here, not on the server.

    LINK is the invitation, or the tournament's link. BOT is as for `spit arena`.
    """
    import asyncio

    from spit.arena.contenders import Forfeit, Player
    from spit.arena.invitation import read_link
    from spit.arena.visit import visit
    from spit.clock import RealClock
    from spit.lobby.names import LONGEST

    try:
        invitation, contender = read_link(link), checked_contender(bot, timeout)
        is_file = isinstance(contender.source, Path)
        name = name or (Path(bot).stem if is_file else contender.name)[:LONGEST]
        with closing(Player(contender, pace, timeout)) as player:
            asyncio.run(visit(invitation, name, player, RealClock(), click.echo))
    except Forfeit as forfeit:
        raise click.ClickException(f"{bot} resigned: it {forfeit.fault.message}") from None
