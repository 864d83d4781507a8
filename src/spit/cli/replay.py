"""`spit replay`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from spit.records.record import Record
    from spit.records.replay import Replay


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Replay game records and print where each ends.

    Exits with 2 if a file could not be read, else 1 if an action was refused, else 0.
    """
    from spit.records import replay as replaying
    from spit.records.read import read_file
    from spit.records.record import RecordError

    status = 0
    for name in files:
        try:
            record = read_file(Path(name))
        except RecordError as error:
            message = f"{name}: {error}"
            click.echo(json.dumps({"error": message}) if as_json else message, err=not as_json)
            status = 2
            continue
        outcome = replaying.replay(record)
        click.echo(_as_json(outcome) if as_json else _as_text(name, record, outcome))
        status = max(status, int(outcome.refused is not None))
    raise SystemExit(status)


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
        for index, (down, up) in enumerate(player.stacks):
            cards = [f"({card})" for card in down] + list(up)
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
