"""What a review is made of. It holds no sentences, so that any language can tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "missed_play",
    "lost_race",
    "unused_merge",
    "unused_gap",
    "shorter_run",
    "opened_run",
    "slow_rank",
    "larger_pile",
]


@dataclass(frozen=True, slots=True)
class Finding:
    """A habit: something that happened too often in one game to be chance."""

    kind: Kind
    cost_ms: int
    count: int
    ranks: str = ""
    """For `slow_rank`: one rank, or "KA2" for the wrap."""


@dataclass(frozen=True, slots=True)
class Moment:
    kind: Kind
    cost_ms: int
    index: int
    """How many of the record's actions lead to the position that the player faced."""
    ms: int
    round: int
    card: str | None
    """The player's card; for `shorter_run`, the one that would have been better."""
    amount: int
    """Cards for `shorter_run`, `opened_run` and `larger_pile`; otherwise milliseconds."""


@dataclass(frozen=True, slots=True)
class Review:
    """One player's findings and moments, each with the costliest first."""

    findings: tuple[Finding, ...]
    moments: tuple[Moment, ...]


def summed(moments: Sequence[Moment], ranks: str = "") -> Finding:
    """The finding that `moments`, all of one kind, add up to."""
    return Finding(moments[0].kind, sum(moment.cost_ms for moment in moments), len(moments), ranks)
