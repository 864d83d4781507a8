"""Many games, on all cores. Each game has its own seed, so the split does not matter."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple, TypeVar

from spit.records.write import record_text
from spit.sim.checks import CheckFailed
from spit.sim.game import play_game
from spit.sim.network import Network
from spit.sim.online import play_online

T = TypeVar("T")

_FEWEST_GAMES_WORTH_A_POOL = 8


@dataclass(frozen=True)
class Series:
    games: int
    seed: int
    levels: tuple[float, float]
    records: Path | None = None
    network: Network | None = None
    rules: str = "spit"


class SimulatedGame(NamedTuple):
    winner: int
    rounds: int
    ms: int
    actions: int
    distrusted: tuple[bool, bool]


def play_series(series: Series, workers: int | None = None) -> Iterator[SimulatedGame]:
    return on_all_cores(partial(_play, series), series.games, workers)


def on_all_cores(
    job: Callable[[int], T], count: int, workers: int | None = None
) -> Generator[T, None, None]:
    """`job(0)`, `job(1)` and so on, in order."""
    workers = workers or _cores()
    if workers == 1 or count < _FEWEST_GAMES_WORTH_A_POOL:
        yield from map(job, range(count))
        return
    # Only the parent handles Ctrl-C, or every worker would print a traceback.
    with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(job, range(count), chunksize=2)


def _play(series: Series, index: int) -> SimulatedGame:
    try:
        seed = f"{series.seed}/{index}"
        if series.network:
            table = play_online(seed, series.levels, series.network, series.rules)
            game, distrusted = (
                table.game,
                (table.lag.seats[0].distrusted, table.lag.seats[1].distrusted),
            )
        else:
            game, distrusted = play_game(seed, series.levels, series.rules), (False, False)
    except Exception as error:
        raise CheckFailed(f"game {index + 1} of seed {series.seed}: {error!r}") from error
    if series.records:
        name = f"game-{index + 1:0{max(4, len(str(series.games)))}}.json"
        (series.records / name).write_text(record_text(game.record), encoding="utf-8")
    result = game.result
    assert result is not None
    return SimulatedGame(result.winner, result.rounds, result.ms, len(game.actions), distrusted)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
