"""When a player has nothing left to do."""

from spit.rules.position import Position


def is_stuck(position: Position, seat: int) -> bool:
    """No card fits a pile, and none can be uncovered or drawn."""
    player, takes, (left, right) = position.players[seat], position.rules.takes, position.piles
    on_left, on_right = takes[left[-1]] if left else (), takes[right[-1]] if right else ()
    stacks, ranks = player.stacks, ""
    for stack in stacks:
        if up := stack.up:
            card = up[-1]
            if card in on_left or card in on_right:
                return False
            if card[0] not in ranks:
                ranks += card[0]
        elif player.draw:
            return False
    # With fewer ranks than stacks, some stack is unturned, empty, or can be merged away.
    if len(ranks) == len(stacks):
        return True
    for stack in stacks:
        if stack.down:
            return False
    # When colours matter, a card may fit though the one that lies on it does not.
    return not any(card in on_left or card in on_right for _, up in stacks for card in up[:-1])


def both_stuck(position: Position) -> bool:
    return is_stuck(position, 0) and is_stuck(position, 1)
