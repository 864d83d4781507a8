"""What a game's result shows of one player: two figures to be proud of, and one tip."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from spit.coach.findings import Kind, Moment
from spit.coach.measures import measures_in
from spit.coach.timeline import Step
from spit.records.record import Record
from spit.rules.actions import Move, Play, Turn
from spit.rules.position import Position

_SHORTEST_WAIT_WORTH_A_TIP_MS = 2000
_TIPS: dict[Kind, Literal["play", "race", "merge", "gap"]] = {
    "missed_play": "play",
    "slow_rank": "play",
    "lost_race": "race",
    "unused_merge": "merge",
    "unused_gap": "gap",
}


class Highlights(Struct, frozen=True):
    cards: int
    cards_a_minute: int | None
    longest_run: int
    """The most cards that the player laid on one pile with no other card between them."""


class Tip(Struct, frozen=True):
    kind: Literal["play", "race", "merge", "gap"]
    card: str
    onto: str | None
    """The card that it could have gone on, or `None` for an empty stack."""
    ms: int
    """How long the card waited, or by how much it lost a race."""
    at: int
    """How many of the record's actions lead to the moment."""


def highlights_in(steps: list[Step], record: Record, seat: int) -> Highlights:
    measured = measures_in(steps, record, seat, with_pace=False)
    return Highlights(measured.cards, measured.cards_a_minute, _longest_run(steps, seat))


def tip_among(moments: Sequence[Moment], steps: Sequence[Step], seat: int) -> Tip | None:
    """The costliest of the coach's moments that two cards can show."""
    tips = (_tip(each, steps[each.index].before, seat) for each in moments)
    return next(filter(None, tips), None)


def _longest_run(steps: Sequence[Step], seat: int) -> int:
    longest, runs = 0, [0, 0]
    for step in steps:
        action = step.action
        if isinstance(action, Play):
            runs[action.pile] = runs[action.pile] + 1 if action.seat == seat else 0
            longest = max(longest, *runs)
        elif not isinstance(action, Turn | Move):
            runs = [0, 0]
    return longest


def _tip(moment: Moment, position: Position, seat: int) -> Tip | None:
    kind, step, ms = _TIPS.get(moment.kind), moment.line[0], moment.amount
    if not (kind and step.card) or (kind != "race" and ms < _SHORTEST_WAIT_WORTH_A_TIP_MS):
        return None
    if step.to is not None:
        onto = next(reversed(position.players[seat].stacks[step.to].up), None)
    else:
        onto = position.tops[step.pile or 0]
    return Tip(kind, step.card, onto, ms, moment.index)
