"""Where the player was slow: on merges, on empty stacks, on some ranks, or in lapses."""

from collections.abc import Sequence
from math import exp, log
from statistics import NormalDist, fmean
from typing import NamedTuple

from spit.coach.chance import log_mean, rarity, slips_weight
from spit.coach.findings import WRAP, Kind, Moment, Sign
from spit.coach.tempo import Tempo
from spit.coach.waits import Wait
from spit.rules.actions import Move, Play
from spit.rules.cards import RANKS
from spit.rules.house import rules_named

_ODDS_NEEDED = 1000
_BY_CHANCE = 0.001
_SHORTEST_LAPSE = 2.2
_LAPSE_IN_SPREADS = 2.8
_USUAL_LAPSE_RATE = 0.008
_HABIT_LAPSE_RATE = 0.1

_AT_THE_WRAP = ({"K", "A"}, {"A", "2"})
_ODDS_NEEDED_FOR_RANKS = 3000
"""The odds at which ranks count as slow. They are high because fourteen groups are tried."""

_SLOWDOWNS = (log(1.7), log(2.2), log(2.9), log(3.8))
_LEAST_SPREAD = 0.2
_LAPSE = NormalDist(log(3), 0.6)
_LEAST_LAPSE_RATE = 0.01
_UNSLOWED = 0.05
"""The share of a slow group's waits that are as short as any other."""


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
    weighed = _weigh_ranks(plays)
    slowest = max(weighed, key=lambda group: group.weight)
    for group in weighed:
        late = _late("slow_rank", group.waits, pace)
        is_clear = group is slowest and group.weight > log(_ODDS_NEEDED_FOR_RANKS)
        signs.append(Sign("slow_rank", late, group.weight, is_clear, group.ranks))
        if is_clear:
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


class _SlowRanks(NamedTuple):
    ranks: str
    weight: float
    waits: list[Wait]
    """The waits that were surely for a play of these ranks."""
    others: list[Wait]
    """The waits that surely were not."""


def _weigh_ranks(plays: Sequence[Wait]) -> list[_SlowRanks]:
    """The evidence that each group of ranks is slow."""
    concerned = [(wait, [_groups(wait, play) for play in wait.subjects]) for wait in plays]
    weighed = []
    for ranks in (WRAP, *RANKS):
        shares = [(w, sum(ranks in one for one in groups) / len(groups)) for w, groups in concerned]
        others = [wait for wait, share in shares if not share]
        surely = [wait for wait, share in shares if share == 1]
        weighed.append(_SlowRanks(ranks, slowdown_log_odds(shares, others), surely, others))
    return weighed


def _groups(wait: Wait, play: Play | Move) -> set[str]:
    """The groups that a play is in: its rank, and the wrap if it joins an ace to a king or two."""
    rank = wait.card(play)[0]
    top = wait.view.piles[play.pile].top if isinstance(play, Play) else None
    wraps = rules_named(wait.view.rules).fitting.king_joins_ace
    return {rank, WRAP} if wraps and top and {rank, top[0]} in _AT_THE_WRAP else {rank}


def slowdown_log_odds(shares: Sequence[tuple[Wait, float]], others: Sequence[Wait]) -> float:
    """How much better a slowdown explains the waits than the player's usual times do.

    Each wait comes with the chance that it belongs to the group in question. One game may hold
    only a handful of them. So each is weighed by how slow it was, against a log-normal curve
    fitted to the other waits, with room for lapses that can hit any wait.
    """
    shares = [(wait, share) for wait, share in shares if share and wait.sure]
    if not shares or not (tempo := Tempo(others)).is_known:
        return 0
    spread = max(tempo.spread, _LEAST_SPREAD)
    # The usual time is itself an estimate, and the player gets the benefit of the doubt.
    usual = NormalDist(log(tempo.median) + tempo.doubt * spread, spread)
    lapse = usual + _LAPSE
    limit = usual.mean + _LAPSE_IN_SPREADS * usual.stdev
    lapse_rate = max(_LEAST_LAPSE_RATE, tempo.share_over(exp(limit)))

    def likelihood(wait: Wait, slowdown: float) -> float:
        # The clamp keeps a wait of absurd length from having no likelihood at all.
        time = min(max(log(wait.ms / wait.effort), usual.mean - 1), usual.mean + 3) - slowdown
        plain, lapsed = (c.pdf(time) if wait.done else 1 - c.cdf(time) for c in (usual, lapse))
        return (1 - lapse_rate) * plain + lapse_rate * lapsed

    weighed = [(w, share * (1 - _UNSLOWED), likelihood(w, 0)) for w, share in shares]
    logs = [
        sum(log(1 - share + share * likelihood(w, slowdown) / base) for w, share, base in weighed)
        for slowdown in _SLOWDOWNS
    ]
    return log_mean(logs)
