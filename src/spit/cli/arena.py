"""`spit arena`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.cli.bot_options import checked_contender, pace_option, timeout_option
from spit.cli.rules_option import rules_option
from spit.cli.simulate import with_progress

if TYPE_CHECKING:
    from spit.arena.match import Match, Pair
    from spit.arena.score import Score

_USUAL_OPPONENTS = ("random", "medium", "master")


@click.command()
@click.argument("bot")
@click.argument("opponents", nargs=-1)
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=200,
    show_default=True,
    help="Against each opponent, rounded up to whole pairs.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Same seed, same games.")
@rules_option
@pace_option
@timeout_option
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write one record a game, in a folder for each opponent.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def arena(
    bot: str,
    opponents: tuple[str, ...],
    games: int,
    seed: int,
    rules: str,
    pace: float,
    timeout: float,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play a bot against others, at equal pace, on paired deals.

    BOT and each opponent is a Python file with a function act(view), a level from 1 to 20, or one
    of random, beginner, easy, medium, fast and master. The usual opponents are random, medium and
    master.
    """
    from spit.arena.match import MOST_HANGS, Match, play_match
    from spit.arena.score import score

    first, *others = (
        checked_contender(n, timeout) for n in (bot, *(opponents or _USUAL_OPPONENTS))
    )
    deals, scores = -(-games // 2), []
    if not as_json:
        click.echo(f"{first.name} plays {rules}, at the pace of level {pace:g} (seed {seed}).")
    for number, other in enumerate(others, 1):
        folder = records and records / f"{number}-{Path(other.name).stem.replace(' ', '-')}"
        match = Match((first, other), deals, seed, rules, pace, timeout, folder)
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            with closing(play_match(match)) as playing:
                pairs = list(with_progress(_warning_early(match, playing), deals))
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'arena'}: {error.strerror}") from None
        scores.append(score(match, pairs))
        if not as_json:
            _show(scores[-1])
        if len(pairs) < deals:
            click.echo(f"That match ended early, after {MOST_HANGS} hung games.", err=True)
    if as_json:
        summary = {"bot": first.name, "rules": rules, "pace": pace, "seed": seed}
        click.echo(json.dumps(summary | {"matches": [asdict(one) for one in scores]}))


def _warning_early(match: "Match", pairs: Iterable["Pair"]) -> Iterator["Pair"]:
    """Passes the pairs on, and prints the first fault at once, since a match can be long."""
    warned = False
    for pair in pairs:
        for game in pair:
            if game.fault and not warned:
                loser, warned = match.contenders[1 - game.winner].name, True
                click.echo(f"{loser} loses game {game.number}: it {game.fault[1]}", err=True)
        yield pair


def _show(score: "Score") -> None:
    low, high = score.interval
    took = "" if score.ms_a_decision is None else f", {score.ms_a_decision:.3f} ms a decision"
    click.echo(
        f"Against {score.opponent}: won {score.wins:,} of {score.games:,}, "
        f"{score.win_rate:.1%} (95% interval {low:.1%} to {high:.1%}){took}"
    )
    for one in score.forfeits:
        click.echo(f"  {one.by} forfeited {one.games:,}. In game {one.first_game} it {one.message}")
