"""A bot written from docs/bots.md as released. It raises if a view breaks a promise made there."""

import random

from spit.api import Action, Choose, Move, Pile, Play, Side, Stack, View

seen: list[View] = []


def see(view: View) -> None:
    seen.append(view)


def act(view: View) -> Action:
    assert seen, "see() is called before act()"
    assert view.round >= 1
    assert view.rules.startswith(("spit", "speed"))
    check_side(view.me)
    check_side(view.opponent)
    left, right = view.piles
    assert isinstance(left, Pile)
    if view.choosing:
        choice = Choose(0 if left.thickness <= right.thickness else 1)
        assert choice in view.legal
        return choice

    plays = [
        Play(number, place)
        for number, stack in enumerate(view.me.stacks)
        for place, pile in enumerate(view.piles)
        if stack.top and pile.top and view.fits(stack.top, pile.top)
    ]
    assert len(plays) == len(view.plays)
    assert all(play in view.plays and play in view.legal for play in plays)
    if plays:
        play = random.choice(view.plays)
        return Play(stack=play.stack, pile=play.pile)
    move = view.moves[0]
    assert move in view.legal
    return Move(stack=move.stack, to=move.to)


def check_side(side: Side) -> None:
    assert side.deck >= 0
    assert side.draw >= 0
    for stack in side.stacks:
        assert isinstance(stack, Stack)
        assert stack.hidden >= 0
        assert stack.top == (stack.face_up[-1] if stack.face_up else None)
        assert all(card[0] in "A23456789TJQKX" and card[1] in "CDHSBR" for card in stack.face_up)
