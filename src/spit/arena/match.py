"""A match and its score. Each deal is played twice at the real table, once from either seat."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean, variance
from typing import NamedTuple, TypeAlias

from spit.arena.contenders import Contender, FileBot, Forfeit, ReadyContender
from spit.arena.faults import FaultKind
from spit.bots.bot import Bot
from spit.records.record import Record
from spit.records.write import record_text
from spit.rules.actions import End
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.rules.position import SEATS
from spit.sim.game import run
from spit.sim.series import on_all_cores
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table

MOST_HANGS = 10
"""The number of timeouts after which a match ends early, since each takes real time."""

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Match:
    contenders: tuple[Contender, Contender]
    deals: int
    seed: int = 0
    rules: str = "spit"
    pace: float = 10
    limit_s: float = 2
    records: Path | None = None


class ArenaGame(NamedTuple):
    number: int
    winner: int
    """The index of the winning contender, which need not be its seat."""
    fault: tuple[FaultKind, str] | None
    """The fault by which the loser forfeited, if any."""
    decisions: int
    cpu_ms: float
    """The first contender's CPU time for all its `decisions`. Both are 0 unless it is a file."""


Pair: TypeAlias = tuple[ArenaGame, ArenaGame]

# A bot's process is slow to start, so each of the pool's workers keeps its own from deal to deal.
_players: dict[Match, list[ReadyContender]] = {}


def play_match(match: Match, workers: int | None = None) -> Generator[Pair, None, None]:
    hangs = 0
    try:
        with closing(on_all_cores(partial(_play_pair, match), match.deals, workers)) as pairs:
            for pair in pairs:
                yield pair
                hangs += sum(game.fault is not None and game.fault[0] == "hung" for game in pair)
                if hangs >= MOST_HANGS:
                    return
    finally:
        for player in _players.pop(match, ()):
            player.close()


def _play_pair(match: Match, deal: int) -> Pair:
    if match not in _players:
        _players[match] = [
            ReadyContender(one, match.pace, match.limit_s) for one in match.contenders
        ]
    return _play(match, deal, 0), _play(match, deal, 1)


def _play(match: Match, deal: int, first_seat: int) -> ArenaGame:
    """Plays one game. Cards and timing are seeded by seat, so swapping seats swaps the luck."""
    seed, number = f"{match.seed}/{deal}", 2 * deal + first_seat + 1
    dealt = shuffled(Random(seed), rules_named(match.rules))
    game = Game(Record(dealt), Setup(rules=match.rules))
    bots: dict[int, Bot] = {}
    fault = None
    try:
        for seat in SEATS:
            bots[seat] = _players[match][seat ^ first_seat].bot(seat, f"{seed}/{seat}")
        run(Table(game), [Computer(seat, bots[seat]) for seat in SEATS])
    except Forfeit as forfeit:
        fault = (forfeit.fault.kind, forfeit.fault.message)
        game.act(End(1 - forfeit.seat, "resigned"), game.actions[-1].ms if game.actions else 0)
    if match.records:
        name = f"game-{number:0{max(4, len(str(2 * match.deals)))}}.json"
        (match.records / name).write_text(record_text(game.record), encoding="utf-8")
    assert game.position.winner is not None
    first = bots.get(first_seat)
    effort = (first.decisions, first.cpu_ms) if isinstance(first, FileBot) else (0, 0.0)
    return ArenaGame(number, game.position.winner ^ first_seat, fault, *effort)


@dataclass
class Forfeits:
    """The games that one contender lost by one kind of fault, with the first as an example."""

    by: str
    kind: FaultKind
    first_game: int
    message: str
    games: int = 0


@dataclass(frozen=True)
class Score:
    """The result of a match, from the first contender's side."""

    opponent: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    ms_a_decision: float | None
    forfeits: list[Forfeits]


def score(match: Match, pairs: Sequence[Pair]) -> Score:
    games = [game for pair in pairs for game in pair]
    forfeits: dict[tuple[int, FaultKind], Forfeits] = {}
    for game in games:
        if game.fault:
            loser, (kind, message) = 1 - game.winner, game.fault
            first = Forfeits(match.contenders[loser].name, kind, game.number, message)
            forfeits.setdefault((loser, kind), first).games += 1
    wins = [sum(game.winner == 0 for game in pair) for pair in pairs]
    decisions = sum(game.decisions for game in games)
    return Score(
        opponent=match.contenders[1].name,
        games=len(games),
        wins=sum(wins),
        win_rate=sum(wins) / len(games),
        interval=interval(wins),
        ms_a_decision=sum(game.cpu_ms for game in games) / decisions if decisions else None,
        forfeits=list(forfeits.values()),
    )


def interval(wins: Sequence[int]) -> tuple[float, float]:
    """Wilson's 95% interval of a win rate, from the games won of each pair.

    A pair's games are not independent. If they tend to go alike it counts as less than two games.
    It never counts as more, because a few even pairs would otherwise claim certainty.
    """
    shares = [won / 2 for won in wins]
    rate = fmean(shares)
    if rate in (0, 1) or len(shares) < 2:
        games_a_pair = 1.0
    else:
        of_one_game = rate * (1 - rate)
        games_a_pair = max(1, of_one_game / max(variance(shares), of_one_game / 2))
    pull = _Z**2 / (games_a_pair * len(shares))
    middle, half = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return max(0.0, (middle - half) / (1 + pull)), min(1.0, (middle + half) / (1 + pull))
