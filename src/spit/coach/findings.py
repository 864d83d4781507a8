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
WRAP = "KA2"
"""The ranks at which the order wraps round. They are judged as one group."""


@dataclass(frozen=True, slots=True)
class LineStep:
    """A card going to a `pile`, or `to` another stack. With no card, it is a pile taken."""

    card: str | None
    stack: int | None
    pile: int | None = None
    to: int | None = None


Line: TypeAlias = tuple[LineStep, ...]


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
    line: Line
    """What would have been better, from the position at `index`."""
    played: LineStep | None = None
    """What was done instead, where that was the fault."""
    instead: int = 0
    """For `shorter_run`: the most that could be shed with the card that was played."""
    tops: tuple[str | None, ...] = ()
    """For `shorter_run`: the piles' top cards, since it matters where each card goes."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A habit: something that happened too often in one game to be chance."""

    kind: Kind
    cost_ms: int
    count: int
    ranks: str
    """For `slow_rank`: one rank, or `WRAP`."""
    example: Moment


@dataclass(frozen=True, slots=True)
class Sign:
    """What one game says of one possible habit."""

    kind: Kind
    moments: Sequence[Moment]
    weight: float
    """The log of how much likelier the game is with the habit than without. Weights add up."""
    is_clear: bool
    """Whether this game alone shows the habit."""
    ranks: str = ""

    @property
    def cost_ms(self) -> int:
        return sum(moment.cost_ms for moment in self.moments)

    @property
    def example(self) -> Moment | None:
        return max(self.moments, key=lambda moment: moment.cost_ms, default=None)


@dataclass(frozen=True, slots=True)
class Review:
    """One player's findings and moments, each with the costliest first."""

    findings: tuple[Finding, ...]
    moments: tuple[Moment, ...]
