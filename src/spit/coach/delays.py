"""Where the player was slow: on merges, on empty stacks, on some ranks, or in lapses."""

from collections.abc import Sequence
from math import exp, log
from statistics import fmean

from spit.coach.chance import rarity
from spit.coach.findings import Finding, Kind, Moment, summed
from spit.coach.ranks import slowest_ranks
from spit.coach.slowdown import slowdown_log_odds
from spit.coach.tempo import Tempo
from spit.coach.waits import Wait
from spit.rules.actions import Move, Play

_ODDS_NEEDED = 1000
_BY_CHANCE = 0.001
_SHORTEST_LAPSE = 2.2
_LAPSE_IN_SPREADS = 2.8
_USUAL_LAPSE_RATE = 0.008


def delays(waits: Sequence[Wait], pace: float) -> tuple[list[Finding], list[Moment]]:
    plays = [wait for wait in waits if isinstance(wait.choices[0], Play)]
    findings: list[Finding] = []
    moments: list[Moment] = []
    kind: Kind
    for kind in ("unused_merge", "unused_gap"):
        group = [wait for wait in waits if _move_kind(wait, wait.subjects[0]) == kind]
        late = _late(kind, group, pace)
        moments += late
        shares = [(w, fmean(_move_kind(w, one) == kind for one in w.subjects)) for w in waits]
        if late and slowdown_log_odds(shares, plays) > log(_ODDS_NEEDED):
            findings.append(summed(late))
    if slowest := slowest_ranks(plays):
        ranks, group, plays = slowest
        if late := _late("slow_rank", group, pace):
            findings.append(summed(late, ranks))
            moments += late
    if lapses := _late("missed_play", _lapses(plays), pace):
        findings.append(summed(lapses))
    return findings, moments + _late("missed_play", plays, pace)


def _move_kind(wait: Wait, move: Play | Move) -> Kind | None:
    if not isinstance(move, Move):
        return None
    return "unused_merge" if wait.view.sides[move.seat].stacks[move.to].up else "unused_gap"


def _late(kind: Kind, waits: Sequence[Wait], pace: float) -> list[Moment]:
    """A moment for each wait that took longer than usual. Its cost is the extra time."""
    return [
        Moment(kind, cost, w.at, w.began, w.view.round, w.card(w.subjects[0]), w.ms)
        for w in waits
        if (cost := round(w.ms - pace * w.effort)) > 0
    ]


def _lapses(plays: Sequence[Wait]) -> list[Wait]:
    """The plays that stood open far too long, if there are more than anybody would have."""
    tempo = Tempo(plays)
    if not tempo.is_known:
        return []
    spread = tempo.spread * (1 + tempo.doubt)
    limit = tempo.median * max(_SHORTEST_LAPSE, exp(_LAPSE_IN_SPREADS * spread))
    lapses = [wait for wait in plays if wait.ms > limit * wait.effort]
    chances = len(lapses) + sum(w.done is not None and w.ms <= limit * w.effort for w in plays)
    return lapses if rarity(len(lapses), chances, _USUAL_LAPSE_RATE) < _BY_CHANCE else []
