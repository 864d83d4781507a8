"""The coach across games: the one habit that costs a player most, and the runs that they missed."""

from collections.abc import Sequence
from math import log

from msgspec import Struct

from spit.coach.findings import WRAP, Kind, Sign
from spit.coach.timeline import Step
from spit.records.record import Record
from spit.rules.cards import Card, Cards
from spit.rules.position import Position
from spit.rules.race import both_stuck

VERSION = 2
"""Raise it when the coach's judgement changes, so that stored evidence is worked out again."""
GAMES_READ = 12
FEWEST_GAMES = 3
FEWEST_FOR_A_CHANGE = 6

_ODDS_NEEDED = 10_000
_MOST_ODDS_A_GAME = 100
"""However odd one game is, it is not a habit."""
MISSED_RUNS_A_GAME = 3
_DRILLS = {
    "shorter_run": "own",
    "unused_merge": "merge",
    "unused_gap": "sprint",
    "missed_play": "sprint",
    "slow_rank": "sprint",
    "lost_race": "sprint",
}


class Trace(Struct, frozen=True, array_like=True):
    """One game's evidence on one habit. `example` is the index of its costliest moment."""

    kind: Kind
    ranks: str
    weight: float
    cost_ms: int
    example: int | None


class MissedRun(Struct, frozen=True):
    """The cards that were showing when the player cut a run short."""

    at: int
    stacks: tuple[Cards, ...]
    tops: tuple[Card | None, Card | None]


class Evidence(Struct, frozen=True):
    race_ms: int
    traces: list[Trace]
    missed: list[MissedRun]


class Habit(Struct, frozen=True):
    """Its costs are in seconds for each minute of racing."""

    kind: Kind
    ranks: str
    games: int
    cost: float
    earlier: float | None
    lately: float | None
    example: tuple[int, int]
    """Which of the games has its latest example, and at which action."""


def drill_for(kind: Kind, ranks: str) -> str | None:
    """What practises a habit: "sprint", a theme of puzzles, or else only its own moments."""
    return "wrap" if ranks in (WRAP, "A") else _DRILLS.get(kind)


def evidence_from(
    signs: Sequence[Sign], steps: Sequence[Step], record: Record, seat: int
) -> Evidence:
    # A puzzle is played by the classic rules. engine/drills/missed-runs.js finds the same runs.
    is_classic = record.rules.name == record.rules.game
    shorter = [
        m for sign in signs if sign.kind == "shorter_run" and is_classic for m in sign.moments
    ]
    worst = sorted(shorter, key=lambda m: m.instead - m.amount)[:MISSED_RUNS_A_GAME]
    missed = [_missed_run(m.index, steps[m.index].before, seat) for m in worst]
    race_ms = sum(s.ms - s.since for s in steps if s.before.racing and not both_stuck(s.before))
    return Evidence(race_ms, [_trace(sign) for sign in signs], missed)


def costliest_habit(games: Sequence[Evidence]) -> Habit | None:
    """The games come newest first. Gives nothing unless they show a habit beyond doubt."""
    by_habit: dict[tuple[Kind, str], list[Trace]] = {}
    for game in games:
        for trace in game.traces:
            by_habit.setdefault((trace.kind, trace.ranks), []).append(trace)
    proven = [traces for traces in by_habit.values() if _is_proven(traces)]
    # The groups of ranks overlap, so only the best supported one stands for them.
    ranks = [traces for traces in proven if traces[0].ranks]
    proven = [traces for traces in proven if not traces[0].ranks]
    proven += sorted(ranks, key=lambda traces: sum(trace.weight for trace in traces))[-1:]
    if not proven:
        return None
    traces = max(proven, key=lambda traces: sum(trace.cost_ms for trace in traces))
    half, earlier, lately = len(games) // 2, None, None
    if len(games) >= FEWEST_FOR_A_CHANGE:
        earlier, lately = _cost(traces[half:], games[half:]), _cost(traces[:half], games[:half])
    example = next((at, t.example) for at, t in enumerate(traces) if t.example is not None)
    kind, named = traces[0].kind, traces[0].ranks
    return Habit(kind, named, len(games), _cost(traces, games), earlier, lately, example)


def _is_proven(traces: Sequence[Trace]) -> bool:
    most = log(_MOST_ODDS_A_GAME)
    weight = sum(min(max(trace.weight, -most), most) for trace in traces)
    return weight > log(_ODDS_NEEDED) and sum(t.example is not None for t in traces) >= FEWEST_GAMES


def _cost(traces: Sequence[Trace], games: Sequence[Evidence]) -> float:
    raced_ms = max(sum(game.race_ms for game in games), 1)
    return round(60 * sum(trace.cost_ms for trace in traces) / raced_ms, 1)


def _trace(sign: Sign) -> Trace:
    example = sign.example.index if sign.example else None
    return Trace(sign.kind, sign.ranks, round(sign.weight, 2), sign.cost_ms, example)


def _missed_run(at: int, position: Position, seat: int) -> MissedRun:
    return MissedRun(at, tuple(s.up for s in position.players[seat].stacks), position.tops)
