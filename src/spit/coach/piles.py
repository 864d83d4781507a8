"""Where the player took the pile that looked thicker."""

from collections.abc import Sequence
from math import hypot
from statistics import NormalDist

from spit.coach.findings import Finding, Moment, summed
from spit.coach.timeline import Step
from spit.rules.actions import Choose
from spit.rules.view import view_of

_BY_CHANCE = 0.004
_GOOD_EYE_ERROR = 0.1


def larger_piles(
    steps: Sequence[Step], seat: int, pace: float
) -> tuple[list[Finding], list[Moment]]:
    """Each extra card costs the action that it takes to shed it."""
    moments = []
    chances, by_chance = 0, 1.0
    for at, since, _, action, before, _ in steps:
        if not isinstance(action, Choose) or action.seat != seat:
            continue
        piles = view_of(before).piles
        taken, left = piles[action.pile].thickness, piles[1 - action.pile].thickness
        chances += taken != left
        if taken > left:
            extra = len(before.piles[action.pile]) - len(before.piles[1 - action.pile])
            cost = round(extra * pace)
            moments.append(Moment("larger_pile", cost, at, since, before.round, None, extra))
            # Anyone mixes up piles that look nearly alike, so those count for little.
            mix_up = NormalDist(0, _GOOD_EYE_ERROR * hypot(taken, left)).cdf(left - taken)
            by_chance *= mix_up
    habit = by_chance < _BY_CHANCE and 2 * len(moments) >= chances
    return [summed(moments)] if habit else [], moments
