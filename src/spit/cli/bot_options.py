"""What `spit arena` and `spit join` share."""

from contextlib import closing
from typing import TYPE_CHECKING

import click

from spit.bots.levels import HIGHEST, LOWEST
from spit.cli.simulate import Between

if TYPE_CHECKING:
    from spit.arena.contenders import Contender

pace_option = click.option(
    "--pace",
    type=Between(LOWEST, HIGHEST),
    default=10,
    show_default=True,
    metavar="LEVEL",
    help="Act as quickly as the computer does at this level.",
)

timeout_option = click.option(
    "--timeout",
    type=Between(0.01, 3600),
    default=2,
    show_default=True,
    metavar="SECONDS",
    help="A bot that takes longer over one decision loses the game.",
)


class UnusableBot(click.ClickException):
    exit_code = 2


def checked_contender(name: str, timeout: float) -> "Contender":
    """The named contender. A file is loaded once here, so that a broken one stops the command."""
    from spit.arena.contenders import Forfeit, Player, contender_named

    try:
        contender = contender_named(name)
        with closing(Player(contender, LOWEST, timeout)) as player:
            player.bot(0, "")
    except ValueError as error:
        raise UnusableBot(str(error)) from None
    except Forfeit as forfeit:
        raise UnusableBot(f"{name} {forfeit.fault.message}") from None
    return contender
