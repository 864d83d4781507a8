"""How seat 0 fared in a game's first round, which is what a challenge compares."""

from typing import NamedTuple

from spit.coach.timeline import steps_of
from spit.records.record import Record
from spit.rules.actions import Play


class FirstRound(NamedTuple):
    cards: int
    times: list[int]
    """When each card was played."""

    @property
    def left(self) -> int:
        return self.cards - len(self.times)

    @property
    def ms(self) -> int | None:
        """How long it took, if the player was first to shed every card."""
        return self.times[-1] if self.times and not self.left else None

    @property
    def rank(self) -> tuple[int, int]:
        """The lower, the better: a finish beats any cards left, and then the time decides."""
        return self.left, self.ms or 0


def first_round(record: Record) -> FirstRound:
    times = []
    for step in steps_of(record):
        if isinstance(step.action, Play) and step.action.seat == 0:
            times.append(step.ms)
        if step.after.round != record.start.round or step.after.chooser is not None:
            break
    return FirstRound(len(record.start.players[0].to_play), times)
