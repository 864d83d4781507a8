"""A position drawn from a view, so that the rules can be asked about it."""

from spit.rules.cards import Cards
from spit.rules.house import rules_named
from spit.rules.position import Player, Position, Stack
from spit.rules.view import SideView, View

UNKNOWN = "??"


def sketch(view: View) -> Position:
    """The view as a position. Hidden cards are `UNKNOWN`, and a pile is its top card alone."""
    first, second = (() if pile.top is None else (pile.top,) for pile in view.piles)
    players = (_player(view.sides[0]), _player(view.sides[1]))
    return Position(
        view.round, players, (first, second), view.chooser, view.winner, rules_named(view.rules)
    )


def _player(side: SideView) -> Player:
    stacks = tuple(Stack(_unknown(stack.down), stack.up) for stack in side.stacks)
    return Player(stacks, _unknown(side.deck), _unknown(side.draw))


def _unknown(count: int) -> Cards:
    return (UNKNOWN,) * count
