"""Converts between the rules' own views and actions, which may change, and those of `spit.api`."""

from itertools import permutations

from msgspec.structs import replace

from spit import api
from spit.rules import legal_moves, race
from spit.rules.actions import Choose, Move, Play
from spit.rules.position import PILES, Position
from spit.rules.sketch import sketch
from spit.rules.view import PileView, SideView, StackView, View, view_of


def public_view(view: View, seat: int, *, to_act: bool) -> api.View:
    choosing = to_act and legal_moves.may_choose(view, seat)
    plays: tuple[api.Play, ...] = ()
    moves: tuple[api.Move, ...] = ()
    legal: tuple[api.Action, ...] = ()
    if choosing:
        legal = tuple(api.Choose(pile) for pile in PILES)
    elif to_act:
        plays = tuple(api.Play(play.stack, play.pile) for play in legal_moves.plays(view, seat))
        moves = tuple(api.Move(m.stack, m.to) for m in legal_moves.uncovering_moves(view, seat))
        legal = (*plays, *_every_move(view, seat))
    first, second = (api.Pile(top=pile.top, thickness=pile.thickness) for pile in view.piles)
    return api.View(
        me=_side(view.sides[seat]),
        opponent=_side(view.sides[1 - seat]),
        piles=(first, second),
        round=view.round,
        rules=view.rules,
        choosing=choosing,
        plays=plays,
        moves=moves,
        legal=legal,
    )


def own_action(action: api.Action, seat: int) -> Play | Move | Choose:
    match action:
        case api.Play():
            return Play(seat, action.stack, action.pile)
        case api.Move():
            return Move(seat, action.stack, action.to)
        case api.Choose():
            return Choose(seat, action.pile)


def view_after(view: api.View, action: api.Play | api.Move) -> api.View:
    """Applies the rules to a position that is drawn from the view alone, with the bot in seat 0."""
    left, right = (PileView(pile.top, pile.thickness) for pile in view.piles)
    sides = (_own_side(view.me), _own_side(view.opponent))
    before = sketch(View(view.round, sides, (left, right), None, None, view.rules))
    if isinstance(action, api.Play):
        after = race.play(before, Play(0, action.stack, action.pile))
    else:
        after = race.move(before, Move(0, action.stack, action.to))
    assert isinstance(after, Position)
    piles = (replace(left, top=after.tops[0]), replace(right, top=after.tops[1]))
    return public_view(replace(view_of(after, 0), piles=piles), 0, to_act=True)


def _own_side(side: api.Side) -> SideView:
    stacks = tuple(StackView(stack.hidden, stack.face_up) for stack in side.stacks)
    return SideView(stacks, side.deck, side.draw)


def _side(side: SideView) -> api.Side:
    stacks = tuple(api.Stack(face_up=stack.up, hidden=stack.down) for stack in side.stacks)
    return api.Side(stacks=stacks, deck=side.deck, draw=side.draw)


def _every_move(view: View, seat: int) -> list[api.Move]:
    position = sketch(view)
    return [
        api.Move(stack, to)
        for stack, to in permutations(range(len(view.sides[seat].stacks)), 2)
        if isinstance(race.move(position, Move(seat, stack, to)), Position)
    ]
