"""`spit players`: what the host can do about a player."""

from functools import cache
from pathlib import Path

import click

from spit.cli.database import opened
from spit.cli.reports import inert
from spit.cli.settings import require_text, where_it_is_kept


@click.group()
def players() -> None:
    """List, rename or bar players. The server may keep running."""


@players.command("list")
@click.argument("name", default="", callback=require_text)
@where_it_is_kept
def list_players(name: str, data: Path | None, database_url: str | None) -> None:
    """The 100 highest rated players whose name or nickname holds NAME, however it is typed."""
    from spit.language.languages import DEFAULT, LANGUAGES
    from spit.lobby.likeness import holds
    from spit.lobby.names import worded
    from spit.store.nicknames import Nickname
    from spit.store.players import matching

    @cache
    def is_nicknamed(nickname: Nickname) -> bool:
        return any(holds(worded(nickname, language), name) for language in LANGUAGES)

    with opened(data, database_url) as db:
        for player in matching(db, name, 100, holds, is_nicknamed):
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
    from spit.lobby.names import LONGEST, NameRefused, clean_name

    try:
        _change(data, database_url, id, name=clean_name(name))
    except NameRefused:
        raise click.ClickException(f"a name has at most {LONGEST} characters") from None


@players.command()
@click.argument("id", callback=require_text)
@where_it_is_kept
def bar(id: str, data: Path | None, database_url: str | None) -> None:
    """Hide a player's name, and keep them from playing people and from the boards."""
    _change(data, database_url, id, barred=True)


@players.command()
@click.argument("id", callback=require_text)
@where_it_is_kept
def unbar(id: str, data: Path | None, database_url: str | None) -> None:
    """Lift a bar, and any flag for faked lag or inhuman speed."""
    _change(data, database_url, id, barred=False, flag=None)


def _change(data: Path | None, database_url: str | None, id: str, **values: object) -> None:
    from spit.store.players import change

    with opened(data, database_url) as db:
        if not change(db, id, **values):
            raise click.ClickException(f"no player has the id {id!r}; see `spit players list`")
    click.echo("Done.")
