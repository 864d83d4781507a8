"""The plain numbers of one game, for statistics, auto level and challenges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from spit.coach.tempo import Tempo
from spit.coach.timeline import Rests, Step, steps_of
from spit.coach.waits import waits_of
from spit.records.record import Record
from spit.rules.actions import Move, Play, Turn
from spit.rules.race import is_stuck
from spit.rules.variants import cards_held

FEWEST_CARDS_FOR_A_BEST = 10
"""In fewer, one lucky run would set a speed that no whole game could beat."""

QUICKEST_HUMAN_MS = 200
"""Nobody's typical reaction is under this: even one with no choice to make takes longer."""
QUICKEST_ACTION_MS = 100
"""Nobody keeps up more than ten actions a second, even on cards that they have learnt."""
FLURRY = 3
"""So many actions can come at once, from several fingers on the keys."""


@dataclass(frozen=True, slots=True)
class Measures:
    cards: int
    """Cards played to the piles."""
    with_move_ms: int
    """The time in which the player had a move. Waiting would measure the opponent."""
    reaction_ms: int | None
    """The median time from a play becoming open to playing it."""
    pace_ms: int | None
    """The time an action takes, on the scale of `Skill.pace_ms`; None after too little play."""
    lead: int = 0
    """How many fewer cards than the opponent the player held at the end."""

    @property
    def cards_a_minute(self) -> int | None:
        if not (self.cards and self.with_move_ms):
            return None
        return (self.cards * 120_000 + self.with_move_ms) // (2 * self.with_move_ms)


def measures_in(steps: list[Step], record: Record, seat: int, *, with_pace: bool) -> Measures:
    """Both seats can share the record's steps. The pace is slow to find, so it is optional."""
    reactions = list(_reactions(steps, seat))
    tempo = Tempo(waits_of(steps, record.notes, seat) if with_pace else [])
    end = steps[-1].after if steps else record.start
    return Measures(
        cards=len(reactions),
        with_move_ms=sum(
            s.ms - s.since for s in steps if s.before.racing and not is_stuck(s.before, seat)
        ),
        reaction_ms=round(median(reactions)) if reactions else None,
        pace_ms=max(1, round(tempo.mean)) if tempo.is_known else None,
        lead=cards_held(end, 1 - seat) - cards_held(end, seat),
    )


def _reactions(steps: Sequence[Step], seat: int) -> Iterator[int]:
    """The time that each play took, from when both its card and the pile's top were showing."""
    rests = Rests(steps, seat)
    shown: dict[str, int] = {}
    for step in steps:
        action = step.action
        if isinstance(action, Play) and action.seat == seat:
            card = step.before.players[seat].stacks[action.stack].up[-1]
            top = step.before.piles[action.pile][-1]
            free = min(rests.free_from(step.ms - 1), step.ms)
            yield step.ms - max(shown.get(card, 0), shown.get(top, 0), free)
        if isinstance(action, Turn):
            shown[step.after.players[action.seat].stacks[action.stack].up[-1]] = step.ms
        elif not isinstance(action, Move):
            tops = zip(step.before.tops, step.after.tops, strict=True)
            shown.update((new, step.ms) for old, new in tops if new and new != old)


class FirstRound(NamedTuple):
    """How seat 0 fared in a game's first round, which is what a challenge compares."""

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
