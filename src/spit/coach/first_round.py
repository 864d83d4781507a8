"""How seat 0 fared in a game's first round, which is what a challenge compares."""

from typing import NamedTuple

from spit.coach.timeline import steps_of
from spit.records.record import Record
from spit.rules.actions import Move, Play

QUICKEST_ACTION_MS = 100
"""Nobody keeps up more than ten actions a second, even on cards that they have learnt."""
FLURRY = 3
"""So many actions can come at once, from several fingers on the keys."""


class FirstRound(NamedTuple):
    cards: int
    times: list[int]
    """When each card was played."""
    is_possible: bool
    """Whether both seats kept to a pace that a person could."""

    @property
    def left(self) -> int:
        return self.cards - len(self.times)

    @property
    def ms(self) -> int | None:
        """How long it took, if the player was first to shed every card."""
        return self.times[-1] if self.times and not self.left else None

    @property
    def rank(self) -> tuple[int, int]:
        """The lower, the better: a finish beats any cards left, and then the tenths decide."""
        return self.left, (self.ms or 0) // 100


def first_round(record: Record) -> FirstRound:
    times, actions, is_possible = [], [0, 0], True
    for step in steps_of(record):
        if isinstance(action := step.action, Play | Move):
            actions[action.seat] += 1
            is_possible &= step.ms >= QUICKEST_ACTION_MS * (actions[action.seat] - FLURRY)
        if isinstance(action, Play) and action.seat == 0:
            times.append(step.ms)
        if step.after.round != record.start.round or step.after.chooser is not None:
            break
    return FirstRound(len(record.start.players[0].to_play), times, is_possible)
