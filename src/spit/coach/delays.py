"""Where the player was slow: on merges, on empty stacks, on some ranks, or in lapses."""

from collections.abc import Sequence
from math import exp, log
from statistics import fmean

from spit.coach.chance import rarity, slips_weight
from spit.coach.findings import Kind, Moment, Sign
from spit.coach.ranks import clearly_slowest, weigh_ranks
from spit.coach.slowdown import slowdown_log_odds
from spit.coach.tempo import Tempo
from spit.coach.waits import Wait
from spit.rules.actions import Move, Play

_ODDS_NEEDED = 1000
_BY_CHANCE = 0.001
_SHORTEST_LAPSE = 2.2
_LAPSE_IN_SPREADS = 2.8
_USUAL_LAPSE_RATE = 0.008
_HABIT_LAPSE_RATE = 0.1


def delays(waits: Sequence[Wait], pace: float) -> tuple[list[Sign], list[Moment]]:
    plays = [wait for wait in waits if isinstance(wait.choices[0], Play)]
    signs: list[Sign] = []
    moments: list[Moment] = []
    kind: Kind
    for kind in ("unused_merge", "unused_gap"):
        late = _late(kind, [w for w in waits if _move_kind(w, w.subjects[0]) == kind], pace)
        shares = [(w, fmean(_move_kind(w, one) == kind for one in w.subjects)) for w in waits]
        weight = slowdown_log_odds(shares, plays)
        signs.append(Sign(kind, late, weight, weight > log(_ODDS_NEEDED)))
        moments += late
    weighed = weigh_ranks(plays)
    slowest = clearly_slowest(weighed)
    for group in weighed:
        late = _late("slow_rank", group.waits, pace)
        signs.append(Sign("slow_rank", late, group.weight, group is slowest, group.ranks))
        if group is slowest:
            plays = group.others
            moments += late
    return [*signs, _lapses(plays, pace)], moments + _late("missed_play", plays, pace)


def _move_kind(wait: Wait, move: Play | Move) -> Kind | None:
    if not isinstance(move, Move):
        return None
    return "unused_merge" if wait.view.sides[move.seat].stacks[move.to].up else "unused_gap"


def _late(kind: Kind, waits: Sequence[Wait], pace: float) -> list[Moment]:
    """A moment for each wait that took longer than usual. Its cost is the extra time."""
    moments = []
    for wait in waits:
        if (cost := round(wait.ms - pace * wait.effort)) > 0:
            step, when = wait.step(wait.subjects[0]), (wait.at, wait.began, wait.view.round)
            moments.append(Moment(kind, cost, *when, step.card, wait.ms, (step,)))
    return moments


def _lapses(plays: Sequence[Wait], pace: float) -> Sign:
    """The plays that stood open far too long, and whether anybody would have so many."""
    tempo = Tempo(plays)
    if not tempo.is_known:
        return Sign("missed_play", [], 0, False)
    spread = tempo.spread * (1 + tempo.doubt)
    limit = tempo.median * max(_SHORTEST_LAPSE, exp(_LAPSE_IN_SPREADS * spread))
    lapses = [wait for wait in plays if wait.ms > limit * wait.effort]
    chances = len(lapses) + sum(w.done is not None and w.ms <= limit * w.effort for w in plays)
    weight = slips_weight(len(lapses), chances, _USUAL_LAPSE_RATE, _HABIT_LAPSE_RATE)
    is_clear = rarity(len(lapses), chances, _USUAL_LAPSE_RATE) < _BY_CHANCE
    return Sign("missed_play", _late("missed_play", lapses, pace), weight, is_clear)
