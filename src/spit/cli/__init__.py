"""The `spit` command. Each command imports its libraries only when it runs."""

import io
import sys

import click

from spit import __version__
from spit.cli.admin import admin
from spit.cli.bots import arena, join
from spit.cli.database import backup, move_to_postgres
from spit.cli.hosting import check, export
from spit.cli.players import players
from spit.cli.records import coach, replay
from spit.cli.reports import reports
from spit.cli.serve import serve, start_server
from spit.cli.settings import where_to_serve
from spit.cli.simulate import simulate
from spit.errors import Failure


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        """A failure, or a path that the system refuses, gets one line, in any command."""
        try:
            return super().invoke(ctx)
        except Failure as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="spit %(version)s")
@where_to_serve
@click.pass_context
def main(context: click.Context, /, **options: object) -> None:
    """Spit, the card race with no turns. With no command: serve it and open the browser."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        context.invoke(start_server, open_browser=True, **options)
        return
    for name in options:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            command = context.invoked_subcommand
            raise click.UsageError(f"options go after the command: spit {command} …")


for _command in (serve, check, export, backup, move_to_postgres, admin, players, reports):
    main.add_command(_command)
for _command in (replay, simulate, arena, join, coach):
    main.add_command(_command)
