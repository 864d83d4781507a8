"""Where the player had a choice of plays: what each led to, and whether they took a worse one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import log
from typing import NamedTuple, TypeAlias

from spit.bots.runs import face_up, longest_run
from spit.coach.chance import log_mean, rarity, slips_weight
from spit.coach.findings import Kind, LineStep, Moment, Sign
from spit.coach.lines import TooWide, best_line, most_shed, showing
from spit.coach.waits import Wait
from spit.rules.actions import Play
from spit.rules.view import View, view_of

_BY_CHANCE = 0.005
_USUAL_SLIP_RATE = 0.06
_HABIT_SLIP_RATE = 0.5
CLEARLY_BETTER = 0.45

OPENED_CARD_WORTH = 0.5
"""The cost of a card opened to the opponent, in one's own cards. They may miss it, or be late."""
BURIED_CARD_WORTH = 0.3

# For the habit of feeding the opponent:
_ODDS_NEEDED = 100
_RANDOM_CHOICES = 0.1
"""How often a player with no weakness picks any play at all."""
_HABIT_STRENGTHS = (0.6, 0.8, 0.95)
_SAME_WORTH = 0.01
_LEAST_LIKELIHOOD = 0.001
"""The likelihood given to a play that the model cannot explain, so that its log is finite."""


class Prospect(NamedTuple):
    """What a play leads to, counted from face-up cards alone."""

    run: int
    """This card and the most that can be shed after it, on both piles."""
    their_run: int
    """The run that the opponent can play on this card."""
    opened: int
    """How much longer that is than the run they had on the card it covers."""
    digs: int
    """The face-down cards in the stack that it uncovers."""

    @property
    def worth(self) -> float:
        return self.run - OPENED_CARD_WORTH * self.opened + BURIED_CARD_WORTH * self.digs


Prospects: TypeAlias = Mapping[Play, Prospect]


def prospects_in(wait: Wait) -> Prospects:
    try:
        return {play: prospect(wait.view, play) for play in wait.choices if isinstance(play, Play)}
    except TooWide:
        return {}


def prospect(view: View, play: Play) -> Prospect:
    side, rules = view.sides[play.seat], view.rules
    stack = side.stacks[play.stack]
    theirs = face_up(view.sides[1 - play.seat])
    card, covered = stack.up[-1], view.piles[play.pile].top
    run = 1 + most_shed(showing(view, play.seat).after(LineStep(card, play.stack, play.pile)))
    their_run = longest_run(theirs, card, rules)
    opened = their_run - longest_run(theirs, covered, rules)
    return Prospect(run, their_run, opened, stack.down if len(stack.up) == 1 else 0)


def fault(taken: Prospect, other: Prospect) -> Kind | None:
    """The fault in not playing `other`, if any. Giving up a card to dig deep or block is none."""
    if other.worth - taken.worth < CLEARLY_BETTER:
        return None
    if other.run > taken.run:
        return "shorter_run"
    opens = taken.their_run > other.their_run and taken.opened > other.opened
    return "opened_run" if opens else None


def run_faults(waits: Sequence[Wait], pace: float) -> tuple[list[Sign], list[Moment]]:
    faults: dict[Kind, list[Moment]] = {"shorter_run": [], "opened_run": []}
    chances = 0
    faced = [(wait, prospects_in(wait)) for wait in waits]
    for wait, prospects in faced:
        if not wait.sure or not isinstance(done := wait.done, Play) or done not in prospects:
            continue
        best = max(prospects.values(), key=lambda one: one.worth)
        chances += any(fault(other, best) == "shorter_run" for other in prospects.values())
        kind = fault(prospects[done], best)
        with suppress(TooWide):
            if kind and (moment := _moment(wait, done, pace)) and moment.kind == kind:
                faults[kind].append(moment)
    shorter, opened = faults.values()
    slips = len(shorter)
    is_clear = 3 * slips >= chances and rarity(slips, chances, _USUAL_SLIP_RATE) < _BY_CHANCE
    weight = slips_weight(slips, chances, _USUAL_SLIP_RATE, _HABIT_SLIP_RATE)
    signs = [Sign("shorter_run", shorter, weight, is_clear), feeding(faced, opened)]
    # Giving the opponent a single card counts towards the finding, but is not shown as a moment.
    return signs, [moment for moment in shorter + opened if moment.amount > 1]


def _moment(wait: Wait, done: Play, pace: float) -> Moment | None:
    """The fault as the table stood when the card was played, since the opponent may have moved."""
    assert wait.ending is not None
    view = view_of(wait.ending.before, done.seat)
    prospects = {play: prospect(view, play) for play in wait.choices if isinstance(play, Play)}

    def merit(play: Play) -> tuple[float, bool, bool]:
        """Of equal plays, the one to name is the one that the card played made impossible."""
        return prospects[play].worth, play.pile == done.pile, play.stack == done.stack

    best = max(prospects, key=merit)
    taken, better = prospects[done], prospects[best]
    kind = fault(taken, better)
    line = best_line(showing(view, done.seat), wait.step(best))
    when = (wait.ending.at, wait.began, view.round)
    if kind == "shorter_run":
        cost = round((better.run - taken.run) * pace)
        card, played, tops = wait.card(best), wait.step(done), wait.ending.before.tops
        return Moment(kind, cost, *when, card, better.run, line, played, taken.run, tops)
    if kind:
        cost = round(OPENED_CARD_WORTH * (taken.opened - better.opened) * pace)
        return Moment(kind, cost, *when, wait.card(done), taken.their_run, line, wait.step(done))
    return None


def feeding(faced: Sequence[tuple[Wait, Prospects]], opened: Sequence[Moment]) -> Sign:
    """The evidence for a habit of picking the play that suits the opponent.

    `faced` is every wait in order, with its prospects. A game offers few such choices, so each is
    weighed: taking the one generous play out of four says more than one out of two, and passing it
    over speaks for the player.
    """
    with_habit = log_mean([_log_likelihood(faced, habit) for habit in _HABIT_STRENGTHS])
    weight = with_habit - _log_likelihood(faced, 0)
    return Sign("opened_run", opened, weight, weight > log(_ODDS_NEEDED))


def _log_likelihood(faced: Sequence[tuple[Wait, Prospects]], habit: float) -> float:
    """The log likelihood of the plays made, if `habit` is the share of generous choices.

    When the opponent covers one pile, a play meant for the other goes ahead, though it was picked
    on an earlier table. So what the player may have in mind is carried from wait to wait.
    """
    total = 0.0
    meant: dict[Play, float] = {}
    earlier: Wait | None = None
    for wait, prospects in faced:
        if wait.sure:
            kept = {}
        elif earlier and meant and earlier.began + earlier.ms == wait.began:
            same = [
                a.top == b.top for a, b in zip(earlier.view.piles, wait.view.piles, strict=True)
            ]
            kept = {play: p for play, p in meant.items() if same[play.pile] and play in prospects}
        else:
            meant = {}
            continue
        undecided = max(0.0, 1 - sum(kept.values()))
        meant = {
            play: kept.get(play, 0) + undecided * p for play, p in _picks(prospects, habit).items()
        }
        earlier = wait
        if isinstance(wait.done, Play) and wait.done in meant:
            total += log(max(meant[wait.done], _LEAST_LIKELIHOOD))
    return total


def _picks(prospects: Prospects, habit: float) -> dict[Play, float]:
    """How likely each play is. Of the longest runs, a generous play gives the opponent most."""
    if len(prospects) < 2:
        return dict.fromkeys(prospects, 1.0)
    most = max((one.run, one.their_run) for one in prospects.values())
    generous = _sound_picks(
        {play: one for play, one in prospects.items() if (one.run, one.their_run) == most}
    )
    return {
        play: (1 - habit) * p + habit * generous.get(play, 0)
        for play, p in _sound_picks(prospects).items()
    }


def _sound_picks(prospects: Prospects) -> dict[Play, float]:
    enough = max(one.worth for one in prospects.values()) - _SAME_WORTH
    best = [play for play, one in prospects.items() if one.worth > enough]
    return {
        play: (1 - _RANDOM_CHOICES) * (play in best) / len(best) + _RANDOM_CHOICES / len(prospects)
        for play in prospects
    }
