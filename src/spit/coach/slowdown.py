"""Whether some waits are slower than the player's others.

One game may hold only a handful of them. So each is weighed by how slow it was, against a
log-normal curve fitted to the other waits, with room for lapses that can hit any wait.
"""

from collections.abc import Sequence
from math import exp, log
from statistics import NormalDist

from spit.coach.chance import log_mean
from spit.coach.tempo import Tempo
from spit.coach.waits import Wait

_SLOWDOWNS = (log(1.7), log(2.2), log(2.9), log(3.8))
_LEAST_SPREAD = 0.2
_LAPSE = NormalDist(log(3), 0.6)
_LAPSE_IN_SPREADS = 2.8
_LEAST_LAPSE_RATE = 0.01
_UNSLOWED = 0.05
"""The share of a slow group's waits that are as short as any other."""


def slowdown_log_odds(shares: Sequence[tuple[Wait, float]], others: Sequence[Wait]) -> float:
    """How much better a slowdown explains the waits than the player's usual times do.

    Each wait comes with the chance that it belongs to the group in question.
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
