"""Where the player took the pile that looked thicker."""

from collections.abc import Sequence
from math import hypot, log
from statistics import NormalDist

from spit.coach.chance import log_mean
from spit.coach.findings import LineStep, Moment, Sign
from spit.coach.timeline import Step
from spit.rules.actions import Choose
from spit.rules.view import view_of

_ODDS_NEEDED = 30
_GOOD_EYE_ERROR = 0.1
_HABIT_STRENGTHS = (0.6, 0.99)
_LEAST_MIX_UP = 0.0001


def larger_piles(steps: Sequence[Step], seat: int, pace: float) -> tuple[list[Sign], list[Moment]]:
    """The choices of the thicker pile. Each extra card costs one action, the one that sheds it."""
    moments = []
    choices = []
    for at, since, _, action, before, _ in steps:
        if not isinstance(action, Choose) or action.seat != seat:
            continue
        piles = view_of(before).piles
        taken, left = piles[action.pile].thickness, piles[1 - action.pile].thickness
        if taken != left:
            choices.append((taken, left))
        if taken > left:
            extra = len(before.piles[action.pile]) - len(before.piles[1 - action.pile])
            cost = round(extra * pace)
            better, played = (LineStep(None, None, pile) for pile in (1 - action.pile, action.pile))
            when = (at, since, before.round)
            moments.append(Moment("larger_pile", cost, *when, None, extra, (better,), played))
    weight = _log_odds(choices)
    habit = 2 * len(moments) >= len(choices) and weight > log(_ODDS_NEEDED)
    return [Sign("larger_pile", moments, weight, habit)], moments


def _log_odds(choices: Sequence[tuple[int, int]]) -> float:
    """How much better going for the thicker pile explains the choices than a good eye's errors.

    Anyone mixes up piles that look nearly alike, so those count for little, and a plainly right
    choice counts against the habit.
    """
    ratios = []
    for taken, left in choices:
        seemed_thinner = NormalDist(0, _GOOD_EYE_ERROR * hypot(taken, left)).cdf(left - taken)
        ratios.append((1 - seemed_thinner) / max(seemed_thinner, _LEAST_MIX_UP))
    return log_mean(
        [sum(log(1 - habit + habit * ratio) for ratio in ratios) for habit in _HABIT_STRENGTHS]
    )
