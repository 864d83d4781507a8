"""Whether the player has a habit of picking the play that suits the opponent.

A game offers few such choices, so each is weighed: taking the one generous play out of four says
more than one out of two, and passing it over speaks for the player.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import TypeAlias

from spit.coach.chance import log_mean
from spit.coach.findings import Moment, Sign
from spit.coach.prospects import Prospect
from spit.coach.waits import Wait
from spit.rules.actions import Play

Prospects: TypeAlias = Mapping[Play, Prospect]

_ODDS_NEEDED = 100
_RANDOM_CHOICES = 0.1
"""How often a player with no weakness picks any play at all."""
_HABIT_STRENGTHS = (0.6, 0.8, 0.95)
_SAME_WORTH = 0.01
_LEAST_LIKELIHOOD = 0.001
"""The likelihood given to a play that the model cannot explain, so that its log is finite."""


def feeding(faced: Sequence[tuple[Wait, Prospects]], opened: Sequence[Moment]) -> Sign:
    """The evidence for the habit. `faced` is every wait in order, with its prospects."""
    with_habit = log_mean([_log_likelihood(faced, habit) for habit in _HABIT_STRENGTHS])
    weight = with_habit - _log_likelihood(faced, 0)
    return Sign("opened_run", opened, weight, weight > log(_ODDS_NEEDED))


def _log_likelihood(faced: Sequence[tuple[Wait, Prospects]], habit: float) -> float:
    """The log likelihood of the plays made, if `habit` is the share of generous choices.

    When the opponent covers one pile, a play meant for the other goes ahead, though it was picked
    on an earlier table. So what the player may have in mind is carried from wait to wait.
    """
    total = 0.0
    meant: dict[Play, float] = {}
    earlier: Wait | None = None
    for wait, prospects in faced:
        if wait.sure:
            kept = {}
        elif earlier and meant and earlier.began + earlier.ms == wait.began:
            same = [
                a.top == b.top for a, b in zip(earlier.view.piles, wait.view.piles, strict=True)
            ]
            kept = {play: p for play, p in meant.items() if same[play.pile] and play in prospects}
        else:
            meant = {}
            continue
        undecided = max(0.0, 1 - sum(kept.values()))
        meant = {
            play: kept.get(play, 0) + undecided * p for play, p in _picks(prospects, habit).items()
        }
        earlier = wait
        if isinstance(wait.done, Play) and wait.done in meant:
            total += log(max(meant[wait.done], _LEAST_LIKELIHOOD))
    return total


def _picks(prospects: Prospects, habit: float) -> dict[Play, float]:
    """How likely each play is. Of the longest runs, a generous play gives the opponent most."""
    if len(prospects) < 2:
        return dict.fromkeys(prospects, 1.0)
    most = max((one.run, one.their_run) for one in prospects.values())
    generous = _sound_picks(
        {play: one for play, one in prospects.items() if (one.run, one.their_run) == most}
    )
    return {
        play: (1 - habit) * p + habit * generous.get(play, 0)
        for play, p in _sound_picks(prospects).items()
    }


def _sound_picks(prospects: Prospects) -> dict[Play, float]:
    enough = max(one.worth for one in prospects.values()) - _SAME_WORTH
    best = [play for play, one in prospects.items() if one.worth > enough]
    return {
        play: (1 - _RANDOM_CHOICES) * (play in best) / len(best) + _RANDOM_CHOICES / len(prospects)
        for play in prospects
    }
