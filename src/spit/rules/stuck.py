"""When a player has nothing left to do."""

from spit.rules.cards import NEIGHBOURS
from spit.rules.position import Position


def is_stuck(position: Position, seat: int) -> bool:
    """No face-up card fits a pile, and no face-down card can be uncovered."""
    stacks = position.players[seat].stacks
    showing = {up[-1][0] for _, up in stacks if up}
    for pile in position.piles:
        if pile and not showing.isdisjoint(NEIGHBOURS[pile[-1][0]]):
            return False
    # With fewer ranks than stacks, some stack is unturned, empty, or can be merged away.
    return len(showing) == len(stacks) or not any(down for down, _ in stacks)


def both_stuck(position: Position) -> bool:
    return is_stuck(position, 0) and is_stuck(position, 1)
