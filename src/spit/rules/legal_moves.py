"""What a player could do next, worked out from their view alone."""

from spit.rules.actions import Move, Play, Turn
from spit.rules.cards import Card
from spit.rules.house import rules_named
from spit.rules.view import StackView, View


def plays(view: View, seat: int) -> list[Play]:
    wanted = _wanted(view)
    return [
        Play(seat, index, pile)
        for index, stack in enumerate(view.sides[seat].stacks)
        if stack.up
        for pile in (0, 1)
        if stack.up[-1] in wanted[pile]
    ]


def turns(view: View, seat: int) -> list[Turn]:
    side = view.sides[seat]
    return [
        Turn(seat, index)
        for index, stack in enumerate(side.stacks)
        if not stack.up and (stack.down or side.draw)
    ]


def uncovering_moves(view: View, seat: int) -> list[Move]:
    """Moves that bring a covered card closer. Repeating them never goes round in circles."""
    stacks = view.sides[seat].stacks
    if not any(stack.down for stack in stacks):
        return _digging_moves(view, seat)
    merges, gaps = _merges(stacks, seat), _gaps(stacks)
    if not gaps:
        return merges
    merging = {move.stack for move in merges}
    return [move for move in merges if stacks[move.stack].down] + [
        Move(seat, index, gaps[0])
        for index, stack in enumerate(stacks)
        if stack.down and stack.up and index not in merging
    ]


def may_choose(view: View, seat: int) -> bool:
    if view.chooser is None:
        return False
    return view.chooser == seat or rules_named(view.rules).either_chooses


def _wanted(view: View) -> list[frozenset[Card]]:
    takes = rules_named(view.rules).takes
    return [takes[pile.top] if pile.top else frozenset() for pile in view.piles]


def _gaps(stacks: tuple[StackView, ...]) -> list[int]:
    return [index for index, stack in enumerate(stacks) if not stack.down and not stack.up]


def _merges(stacks: tuple[StackView, ...], seat: int) -> list[Move]:
    """The merges of equal ranks, each towards the stack that is costlier to clear."""
    effort = [(not s.down, len(s.up), -s.down, index) for index, s in enumerate(stacks)]
    ranks = [stack.up[-1][0] if stack.up else None for stack in stacks]
    return [
        Move(seat, source, target)
        for source, rank in enumerate(ranks)
        if rank and ranks.count(rank) > 1
        for target, other in enumerate(ranks)
        if other == rank and effort[source] < effort[target]
    ]


def _digging_moves(view: View, seat: int) -> list[Move]:
    """Moves that free a face-up card which fits, from under a twin of the wrong colour."""
    stacks, (first, second) = view.sides[seat].stacks, _wanted(view)
    fitting = [
        (depth, index)
        for index, stack in enumerate(stacks)
        for depth, card in enumerate(reversed(stack.up))
        if card in first or card in second
    ]
    if not fitting or min(fitting)[0] == 0:
        return []
    source = min(fitting)[1]
    rank = stacks[source].up[-1][0]
    pairs = [i for i, s in enumerate(stacks) if i != source and s.up and s.up[-1][0] == rank]
    places = pairs + _gaps(stacks)
    return [Move(seat, source, places[0])] if places else _merges(stacks, seat)
