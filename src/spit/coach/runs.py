"""Where the player had a choice of plays and took a worse one."""

from collections.abc import Sequence
from contextlib import suppress

from spit.coach.chance import rarity, slips_weight
from spit.coach.feeding import feeding
from spit.coach.findings import Kind, Moment, Sign
from spit.coach.lines import TooWide, best_line, showing
from spit.coach.prospects import OPENED_CARD_WORTH, Prospect, prospect, prospects_in
from spit.coach.waits import Wait
from spit.rules.actions import Play
from spit.rules.view import view_of

_BY_CHANCE = 0.005
_USUAL_SLIP_RATE = 0.06
_HABIT_SLIP_RATE = 0.5
CLEARLY_BETTER = 0.45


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
