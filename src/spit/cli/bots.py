"""`spit arena` and `spit join`: playing a user's bot."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spit.bots.levels import HIGHEST, LOWEST
from spit.cli.simulate import Between, rules_option, with_progress

if TYPE_CHECKING:
    from spit.arena.contenders import Contender
    from spit.arena.match import Match, Pair, Score

pace_option = click.option(
    "--pace",
    type=Between(LOWEST, HIGHEST),
    default=10,
    show_default=True,
    metavar="LEVEL",
    help="Act as quickly as the computer does at this level.",
)

timeout_option = click.option(
    "--timeout",
    type=Between(0.01, 3600),
    default=2,
    show_default=True,
    metavar="SECONDS",
    help="A bot that takes longer over one decision loses the game.",
)
_USUAL_OPPONENTS = ("random", "medium", "master")


class UnusableBot(click.ClickException):
    exit_code = 2


def checked_contender(name: str, timeout: float) -> "Contender":
    """The named contender. A file is loaded once here, so that a broken one stops the command."""
    from spit.arena.contenders import Forfeit, ReadyContender, contender_named

    try:
        contender = contender_named(name)
        with closing(ReadyContender(contender, LOWEST, timeout)) as player:
            player.bot(0, "")
    except ValueError as error:
        raise UnusableBot(str(error)) from None
    except Forfeit as forfeit:
        raise UnusableBot(f"{name} {forfeit.fault.message}") from None
    return contender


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
    from spit.arena.match import MOST_HANGS, Match, play_match, score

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


@click.command()
@click.argument("link")
@click.argument("bot")
@click.option("--name", help="What the table calls it.  [default: the file's name]")
@pace_option
@timeout_option
def join(link: str, bot: str, name: str | None, pace: float, timeout: float) -> None:
    """Seat a bot at a friend's table or in a tournament. Its code runs here, not on the server.

    LINK is the invitation, or the tournament's link. BOT is as for `spit arena`.
    """
    import asyncio

    from spit.arena.contenders import Forfeit, ReadyContender
    from spit.arena.invitation import read_link
    from spit.arena.visit import visit
    from spit.clock import RealClock
    from spit.lobby.names import LONGEST

    try:
        invitation, contender = read_link(link), checked_contender(bot, timeout)
        is_file = isinstance(contender.source, Path)
        name = name or (Path(bot).stem if is_file else contender.name)[:LONGEST]
        with closing(ReadyContender(contender, pace, timeout)) as player:
            asyncio.run(visit(invitation, name, player, RealClock(), click.echo))
    except Forfeit as forfeit:
        raise click.ClickException(f"{bot} resigned: it {forfeit.fault.message}") from None
