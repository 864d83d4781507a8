"""`spit players`: what the host can do about a player."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.reports import inert
from spit.cli.serve import data_folder, data_option

if TYPE_CHECKING:
    from sqlalchemy import Connection


@click.group()
def players() -> None:
    """List, rename or bar players. The server may keep running."""


@players.command("list")
@click.argument("name", default="")
@data_option
def list_players(name: str, data: Path | None) -> None:
    """The 100 highest rated players whose name holds NAME."""
    from spit.store.players import matching

    with _database(data) as db:
        for player in matching(db, name, limit=100):
            marks = ["barred"] * player.barred + [f"flagged for {player.flag}"] * bool(player.flag)
            facts = ", ".join([f"rating {player.rating:.0f}", f"{player.finished} games", *marks])
            click.echo(f"{player.id}  {inert(player.name or '(no name)')}  [{facts}]")


@players.command()
@click.argument("id")
@click.argument("name")
@data_option
def rename(id: str, name: str, data: Path | None) -> None:
    """Give a player another name; "" takes it away."""
    from spit.lobby.names import LONGEST, NameTooLong, clean_name

    try:
        _change(data, id, name=clean_name(name))
    except NameTooLong:
        raise click.ClickException(f"a name has at most {LONGEST} characters") from None


@players.command()
@click.argument("id")
@data_option
def bar(id: str, data: Path | None) -> None:
    """Keep a player from playing people, from the leaderboard, and from changing their name."""
    _change(data, id, barred=True)


@players.command()
@click.argument("id")
@data_option
def unbar(id: str, data: Path | None) -> None:
    """Lift a bar, and any flag for faked lag or inhuman speed."""
    _change(data, id, barred=False, flag=None)


def _change(data: Path | None, id: str, **values: object) -> None:
    from spit.store.players import change

    with _database(data) as db:
        if not change(db, id, **values):
            raise click.ClickException(f"no player has the id {id!r}; see `spit players list`")
    click.echo("Done.")


@contextmanager
def _database(data: Path | None) -> Iterator["Connection"]:
    from spit.store.database import Database, database_file
    from spit.store.trouble import StoreError

    folder = data_folder(data)
    if not database_file(folder).exists():
        raise click.ClickException(f"there is no database at {database_file(folder)}")
    try:
        with closing(Database(folder)) as database, database.transaction() as db:
            yield db
    except StoreError as error:
        raise click.ClickException(str(error)) from None
