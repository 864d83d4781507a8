"""What a player could do next, worked out from their view alone."""

from spit.rules.actions import Move, Play, Turn
from spit.rules.cards import NEIGHBOURS
from spit.rules.view import View


def plays(view: View, seat: int) -> list[Play]:
    wanted = [NEIGHBOURS[pile.top[0]] if pile.top else "" for pile in view.piles]
    return [
        Play(seat, index, pile)
        for index, stack in enumerate(view.sides[seat].stacks)
        if stack.up
        for pile in (0, 1)
        if stack.up[-1][0] in wanted[pile]
    ]


def turns(view: View, seat: int) -> list[Turn]:
    stacks = view.sides[seat].stacks
    return [Turn(seat, index) for index, stack in enumerate(stacks) if stack.down and not stack.up]


def uncovering_moves(view: View, seat: int) -> list[Move]:
    """Moves that bring a face-down card closer. Repeating them never goes round in circles."""
    stacks = view.sides[seat].stacks
    if not any(stack.down for stack in stacks):
        return []
    # A pair is always merged towards the stack that is costlier to clear.
    effort = [(not s.down, len(s.up), -s.down, index) for index, s in enumerate(stacks)]
    ranks = [stack.up[-1][0] if stack.up else None for stack in stacks]
    merges = [
        Move(seat, source, target)
        for source, rank in enumerate(ranks)
        if rank and ranks.count(rank) > 1
        for target, other in enumerate(ranks)
        if other == rank and effort[source] < effort[target]
    ]
    gaps = [index for index, stack in enumerate(stacks) if not stack.down and not stack.up]
    if not gaps:
        return merges
    merging = {move.stack for move in merges}
    return [move for move in merges if stacks[move.stack].down] + [
        Move(seat, index, gaps[0])
        for index, stack in enumerate(stacks)
        if stack.down and stack.up and index not in merging
    ]


def has_option(view: View, seat: int) -> bool:
    return bool(plays(view, seat) or turns(view, seat) or uncovering_moves(view, seat))
