"""What a game's result shows of one player: two figures to be proud of, and one tip."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from spit.coach.findings import Moment
from spit.coach.measures import measures_in
from spit.coach.review import review
from spit.coach.timeline import Step, steps_of
from spit.records.record import Record
from spit.rules.actions import Move, Play, Turn
from spit.rules.position import Position

_SHORTEST_WAIT_WORTH_A_TIP_MS = 2000


class Highlights(NamedTuple):
    cards: int
    cards_a_minute: int | None
    longest_run: int
    """The most cards that the player laid on one pile with no other card between them."""


class Tip(NamedTuple):
    kind: Literal["play", "race", "merge", "gap"]
    card: str
    onto: str | None
    """The card that it could have gone on, or `None` for an empty stack."""
    ms: int
    """How long the card waited, or by how much it lost a race."""
    at: int
    """How many of the record's actions lead to the moment."""


def highlights(record: Record, seat: int) -> Highlights:
    steps = list(steps_of(record))
    measured = measures_in(steps, record, seat, with_pace=False)
    return Highlights(measured.cards, measured.cards_a_minute, _longest_run(steps, seat))


def tip(record: Record, seat: int) -> Tip | None:
    """The costliest of the coach's moments that two cards can show."""
    steps = list(steps_of(record))
    tips = (_tip(each, steps[each.index].before, seat) for each in review(record, seat).moments)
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
    kind, card, ms, at = moment.kind, moment.card, moment.amount, moment.index
    if card is None or (kind != "lost_race" and ms < _SHORTEST_WAIT_WORTH_A_TIP_MS):
        return None
    if kind == "unused_gap":
        return Tip("gap", card, None, ms, at)
    if kind == "unused_merge":
        showing = (stack.up[-1] for stack in position.players[seat].stacks if stack.up)
        twin = next(other for other in showing if other != card and other[0] == card[0])
        return Tip("merge", card, twin, ms, at)
    if kind in ("missed_play", "slow_rank", "lost_race"):
        top = next(top for top in position.tops if top and position.rules.fits(card, top))
        return Tip("race" if kind == "lost_race" else "play", card, top, ms, at)
    return None
