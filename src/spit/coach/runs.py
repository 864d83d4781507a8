"""Where the player had a choice of plays and took a worse one."""

from collections.abc import Sequence

from spit.coach.chance import rarity
from spit.coach.feeding import feeds_the_opponent
from spit.coach.findings import Finding, Kind, Moment, summed
from spit.coach.prospects import OPENED_CARD_WORTH, Prospect, prospects_in
from spit.coach.waits import Wait
from spit.rules.actions import Play

_BY_CHANCE = 0.005
_USUAL_SLIP_RATE = 0.06
_CLEARLY_BETTER = 0.45


def fault(taken: Prospect, other: Prospect) -> Kind | None:
    """The fault in not playing `other`, if any. Giving up a card to dig deep or block is none."""
    if other.worth - taken.worth < _CLEARLY_BETTER:
        return None
    if other.run > taken.run:
        return "shorter_run"
    opens = taken.their_run > other.their_run and taken.opened > other.opened
    return "opened_run" if opens else None


def run_faults(waits: Sequence[Wait], pace: float) -> tuple[list[Finding], list[Moment]]:
    shorter: list[Moment] = []
    opened: list[Moment] = []
    chances = 0
    faced = [(wait, prospects_in(wait)) for wait in waits]
    for wait, prospects in faced:
        if not wait.sure or not isinstance(done := wait.done, Play) or done not in prospects:
            continue
        best = max(prospects, key=lambda play: prospects[play].worth)
        taken, better = prospects[done], prospects[best]
        chances += any(fault(other, better) == "shorter_run" for other in prospects.values())
        kind = fault(taken, better)
        if kind == "shorter_run":
            shorter.append(_moment(kind, wait, best, (better.run - taken.run) * pace, better.run))
        elif kind:
            cost = OPENED_CARD_WORTH * (taken.opened - better.opened) * pace
            opened.append(_moment(kind, wait, done, cost, taken.their_run))
    findings = []
    if 3 * len(shorter) >= chances and rarity(len(shorter), chances, _USUAL_SLIP_RATE) < _BY_CHANCE:
        findings.append(summed(shorter))
    if opened and feeds_the_opponent(faced):
        findings.append(summed(opened))
    # Giving the opponent a single card counts towards the finding, but is not shown as a moment.
    return findings, [moment for moment in shorter + opened if moment.amount > 1]


def _moment(kind: Kind, wait: Wait, play: Play, cost: float, cards: int) -> Moment:
    return Moment(kind, round(cost), wait.at, wait.began, wait.view.round, wait.card(play), cards)
