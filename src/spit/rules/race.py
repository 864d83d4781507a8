"""The three things a player may do during the race."""

from spit.rules.actions import Move, Play, Refusal, Turn
from spit.rules.cards import fits
from spit.rules.position import Position, Stack
from spit.rules.rounds import finish


def play(position: Position, action: Play) -> Position | Refusal:
    player = position.players[action.seat]
    down, up = player.stacks[action.stack]
    pile = position.piles[action.pile]
    if not up:
        return Refusal.NO_FACE_UP_CARD
    if not pile:
        return Refusal.NO_SUCH_PILE
    if not fits(up[-1], pile[-1]):
        return Refusal.DOES_NOT_FIT
    player = player.with_stack(action.stack, Stack(down, up[:-1]))
    position = position.with_player(action.seat, player).with_card_on(action.pile, up[-1])
    return position if down or player.stacked else finish(position, action.seat)


def turn(position: Position, action: Turn) -> Position | Refusal:
    player = position.players[action.seat]
    down, up = player.stacks[action.stack]
    if up or not down:
        return Refusal.NOTHING_TO_TURN
    turned = Stack(down[:-1], down[-1:])
    return position.with_player(action.seat, player.with_stack(action.stack, turned))


def move(position: Position, action: Move) -> Position | Refusal:
    player = position.players[action.seat]
    source, target = player.stacks[action.stack], player.stacks[action.to]
    if not source.up:
        return Refusal.NO_FACE_UP_CARD
    card = source.up[-1]
    accepted = target.up[-1][0] == card[0] if target.up else not target.down
    if action.stack == action.to or not accepted:
        return Refusal.DOES_NOT_FIT
    player = player.with_stack(action.stack, Stack(source.down, source.up[:-1]))
    player = player.with_stack(action.to, Stack(target.down, (*target.up, card)))
    return position.with_player(action.seat, player)
