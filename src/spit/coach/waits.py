"""Cutting a game into waits: spans in which a player had something to do and had not done it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log2

from spit.bots.levels import SLOWER_PER_DOUBLING, Look
from spit.coach.findings import LineStep
from spit.coach.timeline import Rests, Step
from spit.records.record import Note
from spit.rules import legal_moves
from spit.rules.actions import End, Move, Play, RaceAction, Turn
from spit.rules.cards import JOKERS, Card
from spit.rules.view import View, view_of


@dataclass(frozen=True)
class Wait:
    at: int
    began: int
    view: View
    """What the player saw when the wait began."""
    choices: Sequence[Play | Move]
    """The plays that were open then or, if there were none, the moves that uncover a card."""
    look: Look
    own_pile: int | None
    """The pile that still showed the card which the player had just played."""
    sure: bool
    """Whether the whole decision fell in this wait. If not, the player may have decided earlier."""
    ms: int = 0
    done: Play | Move | None = None
    """The action that ended the wait, or `None` if the opponent or a spit cut it short."""
    ending: Step | None = None

    @property
    def subjects(self) -> Sequence[Play | Move]:
        """What the time was spent on, as far as can be told."""
        return (self.done,) if self.done is not None and self.done in self.choices else self.choices

    @cached_property
    def effort(self) -> float:
        """How many paces a wait like this usually takes."""
        in_a_run = all(isinstance(s, Play) and s.pile == self.own_pile for s in self.subjects)
        look = Look.IN_A_RUN if in_a_run else self.look
        return look.value * (1 + SLOWER_PER_DOUBLING * log2(len(self.choices)))

    def card(self, choice: Play | Move) -> Card:
        return self.view.sides[choice.seat].stacks[choice.stack].up[-1]

    def step(self, choice: Play | Move) -> LineStep:
        if isinstance(choice, Play):
            return LineStep(self.card(choice), choice.stack, pile=choice.pile)
        return LineStep(self.card(choice), choice.stack, to=choice.to)


def waits_of(steps: Sequence[Step], notes: Sequence[Note], seat: int) -> list[Wait]:
    # Time around a pause or a lost race says nothing about how fast the player sees.
    breaks = sorted(
        n.ms for n in notes if n.kind == "pause" or (n.kind == "lost-race" and n.seat == seat)
    )
    waits: list[Wait] = []
    wait: Wait | None = None
    look, own_pile, sure = Look.AFTER_SPIT, None, True
    for step in steps:
        wait = wait or _begin(step, seat, look, own_pile, sure)
        action = step.action
        mine = isinstance(action, RaceAction) and action.seat == seat
        if wait and (mine or _cuts_short(step, wait, seat)):
            unbroken = bisect_left(breaks, wait.began) == bisect_left(breaks, step.ms + 1)
            if unbroken and step.ms > wait.began and not isinstance(action, Turn | End):
                done = action if mine and isinstance(action, Play | Move) else None
                waits.append(replace(wait, ms=step.ms - wait.began, done=done, ending=step))
            sure = mine or _all_gone(wait, step)
            wait, look, own_pile = None, Look.LOOK_AGAIN, own_pile if mine else None
        elif not wait and step.ms > step.since:
            look, own_pile, sure = Look.FRESH_LOOK, None, True
        if not isinstance(action, RaceAction):
            look, own_pile, sure = Look.AFTER_SPIT, None, True
        elif mine and not isinstance(action, Turn):
            look, own_pile = Look.FRESH_LOOK, action.pile if isinstance(action, Play) else None
        elif mine and look is Look.LOOK_AGAIN:
            look = Look.FRESH_LOOK
    rests = Rests(steps, seat)
    return [wait for wait in waits if not _is_excused(wait, rests)]


def _is_excused(wait: Wait, rests: Rests) -> bool:
    """Whether a handicap held the play back, or the only play was a joker worth keeping."""
    if isinstance(wait.choices[0], Move):
        return False
    is_held_back = wait.began < rests.free_from(wait.began)
    return is_held_back or all(wait.card(play) in JOKERS for play in wait.choices)


def _begin(step: Step, seat: int, look: Look, own_pile: int | None, sure: bool) -> Wait | None:
    if not step.before.racing:
        return None
    view = view_of(step.before, seat)
    choices: Sequence[Play | Move] = legal_moves.plays(view, seat) or legal_moves.uncovering_moves(
        view, seat
    )
    return Wait(step.at, step.since, view, choices, look, own_pile, sure) if choices else None


def _cuts_short(step: Step, wait: Wait, seat: int) -> bool:
    """Whether someone else's action took a play away, or gave one to a player who had none."""
    if not isinstance(step.action, RaceAction) or not step.after.racing:
        return True
    if not isinstance(step.action, Play):
        return False
    if isinstance(wait.choices[0], Move):
        return bool(legal_moves.plays(view_of(step.after, seat), seat))
    return any(isinstance(c, Play) and c.pile == step.action.pile for c in wait.choices)


def _all_gone(wait: Wait, step: Step) -> bool:
    """Whether the player has to start again, whatever they had in mind."""
    pile = step.action.pile if isinstance(step.action, Play) else None
    return wait.sure and all(isinstance(c, Play) and c.pile == pile for c in wait.choices)
