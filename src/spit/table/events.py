"""Telling what an action did, without naming a hidden card."""

from spit.rules import actions
from spit.rules.position import PILES, SEATS, Position
from spit.table.messages import Dealt, Event, Finished, Moved, Played, Reshuffled, Spat, Turned


def events_of(action: actions.Action, before: Position, after: Position) -> tuple[Event, ...]:
    told = _direct(action, before, after)
    if after.round == before.round:
        return told
    first, second = (_taker(before, after, pile) for pile in PILES)
    return (*told, Dealt((first, second)))


def _direct(action: actions.Action, before: Position, after: Position) -> tuple[Event, ...]:
    match action:
        case actions.Play():
            seat, stack = action.seat, action.stack
            played = Played(seat, stack, action.pile, before.players[seat].stacks[stack].up[-1])
            return (played,) if after.racing else (played, Finished(seat, blocked=False))
        case actions.Turn():
            return (Turned(action.seat, action.stack),)
        case actions.Move():
            seat, stack = action.seat, action.stack
            return (Moved(seat, stack, action.to, before.players[seat].stacks[stack].up[-1]),)
        case actions.Spit() | actions.ForcedSpit():
            if not after.racing:
                return (Finished(before.leader, blocked=True),)
            if before.decks_are_empty:
                return (Reshuffled(), Spat(PILES))
            return (Spat(tuple(seat for seat in SEATS if before.players[seat].deck)),)
    return ()


def _taker(before: Position, after: Position, pile: int) -> int | None:
    if not before.piles[pile] or not before.rules.in_rounds:
        return None
    return int(before.piles[pile][0] in after.players[1].cards)
