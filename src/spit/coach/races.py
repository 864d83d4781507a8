"""Plays that reached the pile just after the opponent's."""

from bisect import bisect_right
from collections.abc import Sequence

from spit.coach.chance import rarity, slips_weight
from spit.coach.findings import LineStep, Moment, Sign
from spit.coach.timeline import Rests, Step
from spit.records.record import Note
from spit.rules import legal_moves
from spit.rules.actions import Play
from spit.rules.view import view_of

_BY_CHANCE = 0.01
_USUAL_LOSS_RATE = 0.01
_HABIT_LOSS_RATE = 0.06
_MOST_PLAYS_BACK = 4
_ROUNDING_MS = 2


def lost_races(
    steps: Sequence[Step], notes: Sequence[Note], seat: int, pace: float
) -> tuple[list[Sign], list[Moment]]:
    """The races that `seat` lost. Each costs one action, the one that was wasted."""
    plays = [(step, step.action) for step in steps if isinstance(step.action, Play)]
    theirs = [(step, play.pile) for step, play in plays if play.seat != seat]
    times = [step.ms for step, _ in theirs]
    lost: dict[int, Moment] = {}
    rests = Rests(steps, seat)
    for note in notes:
        held_back = note.ms <= rests.free_from(note.ms) + _ROUNDING_MS
        if note.kind == "lost-race" and note.seat == seat and not held_back:
            last = bisect_right(times, min(note.ms, note.ms - (note.late_ms or 0) + _ROUNDING_MS))
            moment = _race(note, theirs[max(0, last - _MOST_PLAYS_BACK) : last], pace)
            if moment:
                lost.setdefault(moment.index, moment)
    moments = list(lost.values())
    tries = len(plays) - len(theirs) + len(moments)
    habit = rarity(len(moments), tries, _USUAL_LOSS_RATE) < _BY_CHANCE
    weight = slips_weight(len(moments), tries, _USUAL_LOSS_RATE, _HABIT_LOSS_RATE)
    return [Sign("lost_race", moments, weight, habit)], moments


def _race(note: Note, rivals: Sequence[tuple[Step, int]], pace: float) -> Moment | None:
    """The moment before the winning card landed, or `None` if the note fits none of `rivals`."""
    for step, pile in reversed(rivals):
        late_ms = note.ms - step.ms if note.late_ms is None else note.late_ms
        if note.ms - step.ms > late_ms + _ROUNDING_MS:
            break
        view = view_of(step.before, note.seat)
        cards = {
            play.stack: view.sides[note.seat].stacks[play.stack].up[-1]
            for play in legal_moves.plays(view, note.seat)
            if play.pile == pile and note.stack in (None, play.stack)
        }
        if len({card[0] for card in cards.values()}) > 1:  # the note does not say which it was
            return None
        if cards:
            stack, card = min(cards.items())
            when, line = (step.at, step.since, view.round), (LineStep(card, stack, pile),)
            return Moment("lost_race", round(pace), *when, card, late_ms, line)
    return None
