"""`spit coach`."""

import json
from dataclasses import asdict

import click

from spit.cli.replay import read_or_report
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES


@click.command()
@click.argument("file")
@click.option("--seat", type=click.IntRange(0, 1), default=0, show_default=True)
@click.option("--lang", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def coach(file: str, seat: int, lang: str, as_json: bool) -> None:
    """Say where a player's time went in a recorded game. Exits as `spit replay` does."""
    from spit.coach.advice import advise
    from spit.coach.review import review
    from spit.records.replay import replay

    if (record := read_or_report(file, as_json)) is None:
        raise SystemExit(2)
    if as_json:
        click.echo(json.dumps(asdict(review(record, seat))))
    else:
        findings, moments = advise(record, seat, lang)
        habits = [finding.text for finding in findings] or [say(lang, "coach.no_habit")]
        costliest = [f"{m.when}: {m.text}" for m in moments] or [say(lang, "coach.no_moment")]
        for title, lines in (("coach.habits", habits), ("coach.moments", costliest)):
            click.echo("\n  ".join([say(lang, title), *lines]))
    if refused := replay(record).refused:
        click.echo(f"{file}: stopped at action {refused.at}: {refused.code}", err=True)
        raise SystemExit(1)
