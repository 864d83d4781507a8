"""Opening the site's database for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.settings import data_folder

if TYPE_CHECKING:
    from sqlalchemy import Connection


@contextmanager
def opened(data: Path | None, database_url: str | None) -> Iterator["Connection"]:
    from spit.store.database import Database, database_file
    from spit.store.errors import StoreError

    folder = data_folder(data)
    if not database_url and not database_file(folder).exists():
        raise click.ClickException(f"there is no database at {database_file(folder)}")
    try:
        with (
            closing(Database(folder, database_url)) as database,
            database.transaction("locking") as db,
        ):
            yield db
    except StoreError as error:
        raise click.ClickException(str(error)) from None
