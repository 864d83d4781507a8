"""What a player may see. It is built from an allow-list, never by hiding parts of a position."""

from dataclasses import dataclass, replace
from functools import lru_cache

from spit.rules.cards import Card, Cards
from spit.rules.position import Player, Position

CARDS_PER_THICKNESS = 3


@dataclass(frozen=True, slots=True)
class StackView:
    down: int
    up: Cards


@dataclass(frozen=True, slots=True)
class SideView:
    stacks: tuple[StackView, ...]
    deck: int


@dataclass(frozen=True, slots=True)
class PileView:
    top: Card | None
    thickness: int


@dataclass(frozen=True, slots=True)
class View:
    """In Spit both seats see the same cards."""

    round: int
    sides: tuple[SideView, SideView]
    piles: tuple[PileView, PileView]
    chooser: int | None
    winner: int | None


def view_of(position: Position) -> View:
    sides = (_side(position.players[0]), _side(position.players[1]))
    piles = (_pile(position.piles[0]), _pile(position.piles[1]))
    return View(position.round, sides, piles, position.chooser, position.winner)


def covered(view: View) -> View:
    """The same table with every card face down, so that a pause gives no time to plan."""
    first, second = (
        SideView(tuple(StackView(s.down + len(s.up), ()) for s in side.stacks), side.deck)
        for side in view.sides
    )
    return replace(piles_covered(view), sides=(first, second))


def piles_covered(view: View) -> View:
    first, second = (PileView(None, pile.thickness) for pile in view.piles)
    return replace(view, piles=(first, second))


def _side(player: Player) -> SideView:
    stacks = [_stack_view(len(down), up) for down, up in player.stacks]
    return SideView(tuple(stacks), len(player.deck))


def _pile(cards: Cards) -> PileView:
    return _pile_view(cards[-1] if cards else None, -(-len(cards) // CARDS_PER_THICKNESS))


# A view is built after every move, and the same few hundred parts keep coming back.
_stack_view = lru_cache(maxsize=4096)(StackView)
_pile_view = lru_cache(maxsize=1024)(PileView)
