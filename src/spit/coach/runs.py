"""Where the player had a choice of plays and took a worse one."""

from collections.abc import Sequence
from typing import NamedTuple

from spit.bots.strategy import longest_run, showing_ranks
from spit.coach.chance import rarity
from spit.coach.findings import Finding, Kind, Moment, summed
from spit.coach.waits import Wait
from spit.rules.actions import Play
from spit.rules.view import View

_BY_CHANCE = 0.005
_USUAL_SLIP_RATE = 0.06
_OPENED_CARD_WORTH = 0.5
"""In cards of one's own: the opponent may not see the run, or may lose the race for it."""
_BURIED_CARD_WORTH = 0.3
_CLEARLY_BETTER = 0.45


class Prospect(NamedTuple):
    """What a play leads to, counted from face-up cards alone."""

    run: int
    """This card and the most that can follow it in a row, on either pile."""
    their_run: int
    """The run that the opponent can play on this card."""
    opened: int
    """How much longer that is than the run they had on the card it covers."""
    digs: int
    """The face-down cards in the stack that it uncovers."""

    @property
    def worth(self) -> float:
        return self.run - _OPENED_CARD_WORTH * self.opened + _BURIED_CARD_WORTH * self.digs


def prospect(view: View, play: Play) -> Prospect:
    side = view.sides[play.seat]
    stack = side.stacks[play.stack]
    rank = stack.up[-1][0]
    mine = showing_ranks(side).replace(rank, "", 1)
    theirs = showing_ranks(view.sides[1 - play.seat])
    covered, other = view.piles[play.pile].top, view.piles[1 - play.pile].top
    assert covered is not None
    run = 1 + max(longest_run(mine, rank), longest_run(mine, other[0]) if other else 0)
    their_run = longest_run(theirs, rank)
    opened = their_run - longest_run(theirs, covered[0])
    return Prospect(run, their_run, opened, stack.down if len(stack.up) == 1 else 0)


def fault(taken: Prospect, other: Prospect) -> Kind | None:
    """Why `other` was better. Giving up a card to dig deep or to block is no fault."""
    if other.worth - taken.worth < _CLEARLY_BETTER:
        return None
    if other.run > taken.run:
        return "shorter_run"
    opens = taken.their_run > other.their_run and taken.opened > other.opened
    return "opened_run" if opens else None


def run_faults(waits: Sequence[Wait], pace: float) -> tuple[list[Finding], list[Moment]]:
    slips: dict[Kind, list[Moment]] = {"shorter_run": [], "opened_run": []}
    chances = dict.fromkeys(slips, 0)
    for wait in waits:
        if not wait.sure or not isinstance(wait.done, Play) or wait.done not in wait.choices:
            continue
        prospects = {p: prospect(wait.view, p) for p in wait.choices if isinstance(p, Play)}
        best = max(prospects, key=lambda play: prospects[play].worth)
        taken, better = prospects[wait.done], prospects[best]
        for possible in {fault(other, better) for other in prospects.values()}:
            if possible:
                chances[possible] += 1
        if kind := fault(taken, better):
            if kind == "shorter_run":
                cards, play, amount = float(better.run - taken.run), best, better.run
            else:
                cards = _OPENED_CARD_WORTH * (taken.opened - better.opened)
                play, amount = wait.done, taken.their_run
            cost, card = round(cards * pace), wait.card(play)
            slips[kind].append(
                Moment(kind, cost, wait.at, wait.began, wait.view.round, card, amount)
            )
    findings = [
        summed(moments)
        for kind, moments in slips.items()
        if 3 * len(moments) >= chances[kind]
        and rarity(len(moments), chances[kind], _USUAL_SLIP_RATE) < _BY_CHANCE
    ]
    # Handing over a single card adds to the habit, but is no run to show.
    return findings, [m for moments in slips.values() for m in moments if m.amount > 1]
