"""`spit replay` and `spit coach`: reading a recorded game."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.serve import open_in_browser
from spit.cli.settings import LOOPBACK
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES

if TYPE_CHECKING:
    from spit.records.record import Record
    from spit.records.replay import Replay


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.option("--watch", is_flag=True, help="Play one file back in the browser, until Ctrl-C.")
def replay(files: tuple[str, ...], as_json: bool, watch: bool) -> None:
    """Replay game records and print where each ends, or watch one in the browser.

    Exits with 2 if a file could not be read, else 1 if an action was refused, else 0.
    """
    from spit.records import replay as replaying

    if watch and as_json:
        raise click.UsageError("--watch shows the game in the browser, so it takes no --json.")
    if watch and len(files) > 1:
        raise click.UsageError(f"--watch shows one game, but {len(files)} files were given.")
    status = 0
    for name in files:
        if (record := read_or_report(name, as_json)) is None:
            status = 2
            continue
        outcome = replaying.replay(record)
        if watch:
            _watch(name, record)
        else:
            click.echo(_as_json(outcome) if as_json else _as_text(name, record, outcome))
        status = max(status, int(outcome.refused is not None))
    raise SystemExit(status)


def read_or_report(name: str, as_json: bool) -> "Record | None":
    """Reads a record's file, or else prints why it cannot be read."""
    from spit.records.read import read_file
    from spit.records.record import RecordError

    try:
        return read_file(Path(name))
    except RecordError as error:
        message = f"{name}: {error}"
        click.echo(json.dumps({"error": message}) if as_json else message, err=not as_json)
        return None


def _watch(name: str, record: "Record") -> None:
    """Serves the game's replay on loopback, from a site that is thrown away afterwards."""
    from tempfile import TemporaryDirectory

    from aiohttp import web

    from spit.server.app import make_app
    from spit.server.config import Config
    from spit.server.process.run import address_of, listen, run
    from spit.server.routes.open_record import page_of_file

    async def site() -> web.Application:
        app = await make_app(Config(Path(folder)))
        app.router.add_get("/replay/file", page_of_file(record))
        return app

    def announce() -> None:
        address = f"{address_of(listener)}replay/file"
        click.echo(f"{name} is at {address} (Ctrl-C stops it)")
        open_in_browser(address)

    with TemporaryDirectory(prefix="spit-") as folder, listen(LOOPBACK, 0) as listener:
        run(site, [listener], announce)


def _as_json(outcome: "Replay") -> str:
    from spit.records.write import position_value

    position, refused = outcome
    refusal = {"index": refused.at, "code": refused.code} if refused else None
    return json.dumps({"position": position_value(position), "refused": refusal})


def _as_text(name: str, record: "Record", outcome: "Replay") -> str:
    from spit.records.write import action_value

    position, refused = outcome
    state = "the race is on" if position.opened else "before the first spit"
    if position.chooser is not None:
        state = f"seat {position.chooser} chooses a pile"
    if position.winner is not None:
        state = f"seat {position.winner} has won"
    lines = [f"{name}: round {position.round}, {state}"]
    for seat, player in enumerate(position.players):
        lines.append(f"  seat {seat}")
        for index, stack in enumerate(player.stacks):
            cards = [f"({card})" for card in stack.down] + list(stack.up)
            lines.append(f"    stack {index}: {' '.join(cards) or 'empty'}")
        lines.append(f"    deck: {' '.join(f'({card})' for card in player.deck) or 'empty'}")
        if player.draw:
            lines.append(f"    draw pile: {' '.join(f'({card})' for card in player.draw)}")
    for index, pile in enumerate(position.piles):
        lines.append(f"  pile {index}: {' '.join(pile) or 'empty'}")
    if refused:
        action = json.dumps(action_value(record.actions[refused.at]))
        lines.append(f"  refused: action {refused.at}, {action}: {refused.code}")
    return "\n".join(lines)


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
