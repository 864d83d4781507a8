"""`spit reports`."""

import unicodedata
from pathlib import Path

import click

from spit.cli.database import opened
from spit.cli.settings import data_folder, where_it_is_kept

_JOINERS = "\u200c\u200d"


@click.command()
@where_it_is_kept
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each report.")
def reports(data: Path | None, database_url: str | None, as_json: bool) -> None:
    """List the problems that players have reported, oldest first."""
    import json

    import msgspec

    from spit.store.reports import lines_in_database, read_lines, read_reports, reports_file

    folder = data_folder(data)
    try:
        if database_url:
            with opened(data, database_url) as db:
                found = list(read_lines(lines_in_database(db)))
        else:
            found = list(read_reports(folder))
    except OSError as error:
        raise click.ClickException(
            f"cannot read {reports_file(folder)}: {error.strerror}"
        ) from None
    if not found and not as_json:
        click.echo(f"No reports in {'the database' if database_url else folder}.")
    for report in found:
        if isinstance(report, int):
            click.echo(
                f"{'reports' if database_url else reports_file(folder)}: line {report} is damaged",
                err=True,
            )
        elif as_json:
            click.echo(json.dumps(msgspec.to_builtins(report)))
        else:
            source = "sent by the page" if report.automatic else "from a player"
            facts = [report.at, source, f"version {report.version}", report.language]
            facts += [f"game {report.game}"] if report.game else []
            lines = [", ".join(facts), *(f"  | {line}" for line in report.words.splitlines())]
            lines += [f"  {report.browser}"] if report.browser else []
            click.echo("\n".join(map(inert, lines)) + "\n")


def inert(text: str) -> str:
    """Escapes the characters with which a player's words could move the cursor or reverse text."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c)[0] == "C" and c not in _JOINERS else c
        for c in text
    )
