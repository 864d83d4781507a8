"""When a player has nothing left to do."""

from spit.rules.position import Position


def is_stuck(position: Position, seat: int) -> bool:
    """No card fits a pile, and none can be uncovered or drawn."""
    stacks, _, draw = position.players[seat]
    takes = position.rules.takes
    showing = [up[-1] for _, up in stacks if up]
    for pile in position.piles:
        if pile and not takes[pile[-1]].isdisjoint(showing):
            return False
    if draw and len(showing) < len(stacks):
        return False
    # With fewer ranks than stacks, some stack is unturned, empty, or can be merged away.
    if len({card[0] for card in showing}) == len(stacks):
        return True
    if any(down for down, _ in stacks):
        return False
    # When colours matter, a card may fit though the one that lies on it does not.
    covered = [card for _, up in stacks for card in up[:-1]]
    return all(takes[pile[-1]].isdisjoint(covered) for pile in position.piles if pile)


def both_stuck(position: Position) -> bool:
    return is_stuck(position, 0) and is_stuck(position, 1)
