"""`spit reports`."""

import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.database import opened
from spit.cli.settings import data_folder, where_it_is_kept

if TYPE_CHECKING:
    from spit.store.reports import Report

_JOINERS = "\u200c\u200d"
_REASONS = {
    "name": "a rude or unsafe name",
    "cheating": "cheating",
    "spoiling": "spoiling the game",
    "other": "something else",
}


@click.command()
@where_it_is_kept
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each report.")
@click.option("--clear", is_flag=True, help="Then delete the reports that were listed.")
def reports(data: Path | None, database_url: str | None, as_json: bool, clear: bool) -> None:
    """List the problems and the players that have been reported, oldest first."""
    import json

    import msgspec

    from spit.store.reports import delete_up_to, read_line

    lines = _lines(data, database_url)
    if not lines and not as_json:
        click.echo(f"No reports in {'the database' if database_url else data_folder(data)}.")
    for number, line in lines.items():
        if report := read_line(line):
            click.echo(json.dumps(msgspec.to_builtins(report)) if as_json else _in_words(report))
        else:
            click.echo(f"reports: line {number} is damaged", err=True)
    if clear and lines:
        with opened(data, database_url) as db:
            delete_up_to(db, max(lines))


def _lines(data: Path | None, database_url: str | None) -> dict[int, str]:
    """A folder that has no database is not given one, and its file of reports is only read."""
    from spit.store.database import database_file
    from spit.store.reports import lines_in_file, open_lines

    folder = data_folder(data)
    if database_url or database_file(folder).exists():
        with opened(data, database_url) as db:
            return open_lines(db)
    return dict(enumerate(lines_in_file(folder), 1))


def _in_words(report: "Report") -> str:
    source = "sent by the page" if report.automatic else "from a player"
    facts = [report.at, source, f"version {report.version}", report.language]
    facts += [f"game {report.game}"] if report.game else []
    lines = [", ".join(facts), *(f"  | {line}" for line in report.words.splitlines())]
    if about := report.about:
        names = " and ".join(f'"{name}"' for name in (about.name, about.nickname) if name)
        lines += [f"  about player {about.player}, called {names}: {_REASONS[about.reason]}"]
        lines += ["  The sender saw only the nickname."] * about.was_name_unseen
        lines += [f"  To bar them: spit players bar {about.player}"]
    lines += [f"  {report.browser}"] if report.browser else []
    return "\n".join(map(inert, lines)) + "\n"


def inert(text: str) -> str:
    """Escapes the characters with which a player's words could move the cursor or reverse text."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c)[0] == "C" and c not in _JOINERS else c
        for c in text
    )
