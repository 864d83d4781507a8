"""What is done during the race: a play, a turn, a move, a spit; and when a player is stuck."""

from msgspec.structs import replace

from spit.rules.actions import Move, Play, Refusal, Turn
from spit.rules.position import SEATS, Position, Stack


def play(position: Position, action: Play) -> Position | Refusal:
    player = position.players[action.seat]
    stack = player.stacks[action.stack]
    pile = position.piles[action.pile]
    if not stack.up:
        return Refusal.NO_FACE_UP_CARD
    if not pile:
        return Refusal.NO_SUCH_PILE
    card = stack.up[-1]
    if card not in position.rules.takes[pile[-1]]:
        return Refusal.DOES_NOT_FIT
    player = player.with_stack(action.stack, Stack(stack.down, stack.up[:-1]))
    return position.with_player(action.seat, player).with_card_on(action.pile, card)


def turn(position: Position, action: Turn) -> Position | Refusal:
    """The stack's own next card, or else one from the draw pile."""
    player = position.players[action.seat]
    stack = player.stacks[action.stack]
    if stack.up or not (stack.down or player.draw):
        return Refusal.NOTHING_TO_TURN
    if stack.down:
        turned = Stack(stack.down[:-1], stack.down[-1:])
    else:
        turned, player = Stack(up=player.draw[-1:]), replace(player, draw=player.draw[:-1])
    return position.with_player(action.seat, player.with_stack(action.stack, turned))


def move(position: Position, action: Move) -> Position | Refusal:
    player = position.players[action.seat]
    source, target = player.stacks[action.stack], player.stacks[action.to]
    if not source.up:
        return Refusal.NO_FACE_UP_CARD
    card = source.up[-1]
    accepted = target.up[-1][0] == card[0] if target.up else not target.down
    if action.stack == action.to or not accepted or position.rules.in_hand:
        return Refusal.DOES_NOT_FIT
    player = player.with_stack(action.stack, Stack(source.down, source.up[:-1]))
    player = player.with_stack(action.to, Stack(target.down, (*target.up, card)))
    return position.with_player(action.seat, player)


def spit(position: Position) -> Position:
    for seat in SEATS:
        player = position.players[seat]
        if player.deck:
            position = position.with_player(seat, replace(player, deck=player.deck[:-1]))
            position = position.with_card_on(seat, player.deck[-1])
    return position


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
    return not any(card in on_left or card in on_right for s in stacks for card in s.up[:-1])


def both_stuck(position: Position) -> bool:
    return is_stuck(position, 0) and is_stuck(position, 1)
