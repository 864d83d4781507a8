"""Where the player was slow: on merges, on empty stacks, on some ranks, or in lapses."""

from collections.abc import Sequence
from math import exp
from statistics import median

from spit.coach.chance import rarity, shortfall
from spit.coach.findings import Finding, Kind, Moment, summed
from spit.coach.tempo import Tempo
from spit.coach.waits import Wait
from spit.rules.actions import Move, Play
from spit.rules.cards import RANKS

WRAP = "KA2"

_BY_CHANCE = 0.001
_BY_CHANCE_FOR_A_RANK = 0.0007
"""Stricter, because fourteen groups of ranks are tried."""
_CLEARLY_SLOWER = 1.3
_SHORTEST_LAPSE = 2.2
_LAPSE_IN_SPREADS = 2.8
_USUAL_LAPSE_RATE = 0.008


def delays(waits: Sequence[Wait], pace: float) -> tuple[list[Finding], list[Moment]]:
    plays = [wait for wait in waits if isinstance(wait.choices[0], Play)]
    findings: list[Finding] = []
    moments: list[Moment] = []
    kind: Kind
    for kind in ("unused_merge", "unused_gap"):
        group = [wait for wait in waits if _move_kind(wait) == kind]
        late = _late(kind, group, pace)
        moments += late
        if late and _slowness(group, plays) < _BY_CHANCE:
            findings.append(summed(late))
    if slowest := _slowest_ranks(plays):
        ranks, group, plays = slowest
        if late := _late("slow_rank", group, pace):
            findings.append(summed(late, ranks))
            moments += late
    if lapses := _late("missed_play", _lapses(plays), pace):
        findings.append(summed(lapses))
    return findings, moments + _late("missed_play", plays, pace)


def _move_kind(wait: Wait) -> Kind | None:
    move = wait.subjects[0]
    if not isinstance(move, Move):
        return None
    return "unused_merge" if wait.view.sides[move.seat].stacks[move.to].up else "unused_gap"


def _late(kind: Kind, waits: Sequence[Wait], pace: float) -> list[Moment]:
    """Each costs the time beyond what this player usually needs for such a wait."""
    return [
        Moment(kind, cost, w.at, w.began, w.view.round, w.card(w.subjects[0]), w.ms)
        for w in waits
        if (cost := round(w.ms - pace * w.effort)) > 0
    ]


def _slowness(group: Sequence[Wait], others: Sequence[Wait]) -> float:
    """The likelihood of waits this slow at the usual tempo (a one-sample log-rank test)."""
    if not group or not (usual := Tempo(others)).is_known:
        return 1
    usual_ms = usual.median
    group = [w for w in group if w.sure]
    # A wait that was cut short early cannot tell slow from usual.
    telling = [time for w in group if (time := w.ms / w.effort) > usual_ms or w.done]
    if not telling or median(telling) < _CLEARLY_SLOWER * usual_ms:
        return 1
    return shortfall(sum(w.done is not None for w in group), sum(map(usual.hazard, group)))


def _slowest_ranks(plays: Sequence[Wait]) -> tuple[str, list[Wait], list[Wait]] | None:
    """The ranks, the waits that were for them, and the waits that cannot have been."""
    concerned = [(wait, [_groups(wait, play) for play in wait.subjects]) for wait in plays]
    labelled = [(w, set.intersection(*groups), set.union(*groups)) for w, groups in concerned]
    slowest, least = None, _BY_CHANCE_FOR_A_RANK
    for ranks in (WRAP, *RANKS):
        group = [wait for wait, surely, _ in labelled if ranks in surely]
        others = [wait for wait, _, maybe in labelled if ranks not in maybe]
        if (likelihood := _slowness(group, others)) < least:
            slowest, least = (ranks, group, others), likelihood
    return slowest


def _groups(wait: Wait, play: Play | Move) -> set[str]:
    """The wrap is an ace played, or a king or a two played on an ace."""
    rank = wait.card(play)[0]
    top = wait.view.piles[play.pile].top if isinstance(play, Play) else None
    return {rank, WRAP} if "A" in (rank, top and top[0]) else {rank}


def _lapses(plays: Sequence[Wait]) -> list[Wait]:
    """The plays that stood open far too long, if there are more than anybody would have."""
    tempo = Tempo(plays)
    if not tempo.is_known:
        return []
    limit = tempo.median * max(_SHORTEST_LAPSE, exp(_LAPSE_IN_SPREADS * tempo.spread))
    lapses = [wait for wait in plays if wait.ms > limit * wait.effort]
    chances = len(lapses) + sum(w.done is not None and w.ms <= limit * w.effort for w in plays)
    return lapses if rarity(len(lapses), chances, _USUAL_LAPSE_RATE) < _BY_CHANCE else []
