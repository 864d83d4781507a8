"""`spit simulate`, and the options that it shares with `spit arena`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from spit.bots.levels import HIGHEST, LOWEST

T = TypeVar("T")


def _checked(_context: click.Context, _option: click.Parameter, name: str) -> str:
    from spit.rules.house import RulesError, rules_named

    try:
        return rules_named(name).name
    except RulesError as error:
        raise click.BadParameter(f"{error}.") from None


rules_option = click.option(
    "--rules",
    default="spit",
    show_default=True,
    metavar="NAME",
    callback=_checked,
    help="A game and its house rules, such as speed, playground or spit+doubles+jokers.",
)


class Between(click.FloatRange):
    """A number in a range. Unlike Click's own range, it refuses "nan"."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if number != number:
            self.fail(f"{value} is not a number.", param, ctx)
        return int(number) if float(number).is_integer() else number


@click.command()
@click.option("--games", type=click.IntRange(1, 1_000_000), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="Same seed, same games.")
@click.option(
    "--levels",
    type=Between(LOWEST, HIGHEST),
    nargs=2,
    default=(10, 10),
    show_default=True,
    metavar="A B",
    help="The level of each seat.",
)
@rules_option
@click.option(
    "--lag", type=Between(0, 2000), nargs=2, metavar="A B", help="Each seat's round trip, in ms."
)
@click.option(
    "--jitter",
    type=Between(0, 500),
    nargs=2,
    metavar="A B",
    help="The mean ms that chance adds to it.",
)
@click.option("--unfair", is_flag=True, help="Do not even the lag out, to see what that does.")
@click.option("--friends", is_flag=True, help="Even out as much lag as between friends.")
@click.option("--drops", is_flag=True, help="Drop connections, and repeat messages.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write one record a game here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    games: int,
    seed: int,
    levels: tuple[float, float],
    rules: str,
    lag: tuple[float, float] | None,
    jitter: tuple[float, float] | None,
    unfair: bool,
    friends: bool,
    drops: bool,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play computer against computer, through the real table, on a virtual clock."""
    from statistics import median

    from spit.sim.checks import CheckFailed
    from spit.sim.network import Link, Network
    from spit.sim.series import Series, play_series

    network = None
    if lag or jitter or drops:
        first, second = map(Link, lag or (0, 0), jitter or (0, 0))
        network = Network(
            (first, second), evens_out=not unfair, breaks=drops, between_friends=friends
        )
    series = Series(games, seed, levels, records, network, rules)
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        outcomes = list(with_progress(play_series(series), games))
    except OSError as error:
        raise click.ClickException(f"cannot write to {records}: {error.strerror}") from None
    except CheckFailed as error:
        raise click.ClickException(f"a check failed in {error}") from None

    wins = [sum(outcome.winner == seat for outcome in outcomes) for seat in (0, 1)]
    rounds = median(outcome.rounds for outcome in outcomes)
    minutes = round(median(outcome.ms for outcome in outcomes) / 60_000, 1)
    if as_json:
        summary = {"games": games, "wins": wins, "seed": seed, "levels": levels, "rules": rules}
        click.echo(json.dumps(summary | {"median_rounds": rounds, "median_minutes": minutes}))
        return
    click.echo(f"Games: {games:,} (seed {seed}). Median: {rounds:g} rounds, {minutes} minutes.")
    for seat, won in enumerate(wins):
        click.echo(f"Seat {seat}, level {levels[seat]:g}: won {won:,} ({won / games:.1%})")


def with_progress(results: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    # Without auto-refresh there is no second thread, so forking the workers is safe.
    console = Console(stderr=True)
    return track(results, "Playing", total, auto_refresh=False, console=console, transient=True)
