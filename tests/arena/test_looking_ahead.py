"""`View.after`, held to what then happens in real games."""

from dataclasses import replace

import pytest

from spit import api
from spit.api._translation import public_view
from spit.coach.timeline import steps_of
from spit.rules.actions import Move, Play
from spit.rules.view import view_of
from spit.sim.game import play_game


def seen(position, seat):
    return public_view(view_of(position, seat), seat, to_act=True)


@pytest.mark.parametrize("rules", ["spit", "speed+jokers", "playground+four-stacks"])
def test_it_gives_the_view_that_the_real_game_then_shows_but_for_the_thickness(rules):
    tried = 0
    for step in steps_of(play_game("ahead", (12, 12), rules).record):
        match step.action:
            case Play(seat, stack, pile) if step.after.racing:
                action = api.Play(stack, pile)
            case Move(seat, stack, to):
                action = api.Move(stack, to)
            case _:
                continue
        view, real = seen(step.before, seat), seen(step.after, seat)
        piles = zip(view.piles, real.piles, strict=True)
        expected = replace(real, piles=tuple(replace(old, top=new.top) for old, new in piles))
        assert view.after(action) == expected
        tried += 1
    assert tried > 20


def test_it_refuses_what_is_not_a_legal_play_or_move():
    steps = list(steps_of(play_game("ahead", (12, 12)).record))
    racing = seen(steps[0].after, 0)
    ended = next(step.after for step in steps if step.after.chooser is not None)
    choosing = seen(ended, ended.chooser)
    for view, action in ((racing, api.Play(9, 0)), (racing, None), (choosing, api.Choose(0))):
        with pytest.raises(ValueError, match=r"takes a Play or Move that is in view\.legal, not"):
            view.after(action)
