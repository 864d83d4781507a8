"""Which ranks, if any, the player is slow to play."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from spit.coach.slowdown import slowdown_log_odds
from spit.coach.waits import Wait
from spit.rules.actions import Move, Play
from spit.rules.cards import RANKS
from spit.rules.house import rules_named

WRAP = "KA2"

_AT_THE_WRAP = ({"K", "A"}, {"A", "2"})
_ODDS_NEEDED = 3000
"""The odds at which ranks count as slow. They are high because fourteen groups are tried."""


class SlowRanks(NamedTuple):
    ranks: str
    weight: float
    waits: list[Wait]
    """The waits that were surely for a play of these ranks."""
    others: list[Wait]
    """The waits that surely were not."""


def weigh_ranks(plays: Sequence[Wait]) -> list[SlowRanks]:
    """The evidence that each group of ranks is slow."""
    concerned = [(wait, [_groups(wait, play) for play in wait.subjects]) for wait in plays]
    weighed = []
    for ranks in (WRAP, *RANKS):
        shares = [(w, sum(ranks in one for one in groups) / len(groups)) for w, groups in concerned]
        others = [wait for wait, share in shares if not share]
        surely = [wait for wait, share in shares if share == 1]
        weighed.append(SlowRanks(ranks, slowdown_log_odds(shares, others), surely, others))
    return weighed


def clearly_slowest(weighed: Sequence[SlowRanks]) -> SlowRanks | None:
    slowest = max(weighed, key=lambda group: group.weight)
    return slowest if slowest.weight > log(_ODDS_NEEDED) else None


def _groups(wait: Wait, play: Play | Move) -> set[str]:
    """The groups that a play is in: its rank, and the wrap if it joins an ace to a king or two."""
    rank = wait.card(play)[0]
    top = wait.view.piles[play.pile].top if isinstance(play, Play) else None
    wraps = rules_named(wait.view.rules).fitting.king_joins_ace
    return {rank, WRAP} if wraps and top and {rank, top[0]} in _AT_THE_WRAP else {rank}
