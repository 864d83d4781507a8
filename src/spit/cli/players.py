"""`spit players`: what the host can do about a player."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.database import opened
from spit.cli.reports import inert
from spit.cli.settings import require_text, where_it_is_kept
from spit.errors import RequestError

if TYPE_CHECKING:
    from sqlalchemy import Connection


@click.group()
def players() -> None:
    """List, rename or bar players. The server may keep running."""


@players.command("list")
@click.argument("name", default="", callback=require_text)
@where_it_is_kept
def list_players(name: str, data: Path | None, database_url: str | None) -> None:
    """The 100 highest rated players whose name or nickname holds NAME, however it is typed."""
    from spit.language.languages import DEFAULT
    from spit.lobby import moderation
    from spit.lobby.names import worded

    with opened(data, database_url, "read") as db:
        for player in moderation.find(db, name, 100):
            marks = ["barred"] * player.barred + [f"flagged for {player.flag}"] * bool(player.flag)
            facts = ", ".join([f"rating {player.rating:.0f}", f"{player.finished} games", *marks])
            nickname = worded(player.nickname_parts, DEFAULT)
            click.echo(f"{player.id}  {inert(player.name or '(no name)')}  [{facts}]  {nickname}")


@players.command()
@click.argument("id", callback=require_text)
@click.argument("name", callback=require_text)
@where_it_is_kept
def rename(id: str, name: str, data: Path | None, database_url: str | None) -> None:
    """Give a player another name; "" takes it away."""
    from spit.lobby import moderation

    with _changing(data, database_url, id) as db:
        moderation.rename(db, id, name)


@players.command()
@click.argument("id", callback=require_text)
@where_it_is_kept
def bar(id: str, data: Path | None, database_url: str | None) -> None:
    """Hide a player's name, and keep them from playing people and from the boards."""
    from spit.lobby import moderation

    with _changing(data, database_url, id) as db:
        moderation.bar(db, id, int(time.time()))


@players.command()
@click.argument("id", callback=require_text)
@where_it_is_kept
def unbar(id: str, data: Path | None, database_url: str | None) -> None:
    """Lift a bar, and any flag for faked lag or inhuman speed."""
    from spit.lobby import moderation

    with _changing(data, database_url, id) as db:
        moderation.unbar(db, id)
        moderation.unflag(db, id)


@contextmanager
def _changing(data: Path | None, database_url: str | None, id: str) -> Iterator["Connection"]:
    from spit.lobby.names import LONGEST

    try:
        with opened(data, database_url, "alone") as db:
            yield db
    except RequestError as error:
        too_long = f"a name has at most {LONGEST} characters"
        unknown = f"no player has the id {id!r}; see `spit players list`"
        raise click.ClickException(unknown if error.code == "no_player" else too_long) from None
    click.echo("Done.")
