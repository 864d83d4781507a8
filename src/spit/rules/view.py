"""What a player may see. It is built from an allow-list, never by hiding parts of a position."""

from msgspec import Struct
from msgspec.structs import replace

from spit.rules.cards import Card, Cards
from spit.rules.position import Player, Position

CARDS_PER_THICKNESS = 3


class StackView(Struct, frozen=True, gc=False):
    down: int
    up: Cards


class SideView(Struct, frozen=True, gc=False):
    stacks: tuple[StackView, ...]
    deck: int
    draw: int = 0


class PileView(Struct, frozen=True, gc=False):
    top: Card | None
    thickness: int


class View(Struct, frozen=True, gc=False):
    round: int
    sides: tuple[SideView, SideView]
    piles: tuple[PileView, PileView]
    chooser: int | None
    winner: int | None
    rules: str = "spit"


def view_of(position: Position, *seats: int) -> View:
    """As `seats` see it together. With none it is a spectator's view, which shows no hand."""
    first, second = position.players
    on_table = not position.rules.in_hand
    sides = (_side(first, on_table or 0 in seats), _side(second, on_table or 1 in seats))
    piles = (_pile(position.piles[0]), _pile(position.piles[1]))
    return View(
        position.round, sides, piles, position.chooser, position.winner, position.rules.name
    )


def view_since(position: Position, earlier: Position, known: View) -> View:
    """The same as `view_of(position)`, but quicker, given the view `known` of `earlier`.

    It reuses every part that has not changed, and is only for games with no hidden hands.
    """
    (first, second), (left, right) = position.players, position.piles
    (first_was, second_was), (left_was, right_was) = earlier.players, earlier.piles
    sides, piles = known.sides, known.piles
    return View(
        position.round,
        (
            sides[0] if first is first_was else _side_since(first, first_was, sides[0]),
            sides[1] if second is second_was else _side_since(second, second_was, sides[1]),
        ),
        (
            piles[0] if left is left_was else _pile(left),
            piles[1] if right is right_was else _pile(right),
        ),
        position.chooser,
        position.winner,
        known.rules,
    )


def is_same_for_all(position: Position) -> bool:
    """Whether both seats and the spectators see the same. In Speed they do not."""
    return not position.rules.in_hand


def covered(view: View) -> View:
    """The same table with every card face down, so that a pause gives no time to plan."""
    first, second = (
        replace(side, stacks=tuple(StackView(s.down + len(s.up), ()) for s in side.stacks))
        for side in view.sides
    )
    return replace(piles_covered(view), sides=(first, second))


def piles_covered(view: View) -> View:
    first, second = (PileView(None, pile.thickness) for pile in view.piles)
    return replace(view, piles=(first, second))


def _side(player: Player, shows_faces: bool) -> SideView:
    if shows_faces:
        stacks = [StackView(len(s.down), s.up) for s in player.stacks]
    else:
        stacks = [StackView(len(s.down) + len(s.up), ()) for s in player.stacks]
    return SideView(tuple(stacks), len(player.deck), len(player.draw))


def _side_since(player: Player, earlier: Player, known: SideView) -> SideView:
    stacks, stacks_were = [*known.stacks], earlier.stacks
    for index, stack in enumerate(player.stacks):
        if stack is not stacks_were[index]:
            stacks[index] = StackView(len(stack.down), stack.up)
    return SideView(tuple(stacks), len(player.deck), len(player.draw))


def _pile(cards: Cards) -> PileView:
    return PileView(cards[-1] if cards else None, -(-len(cards) // CARDS_PER_THICKNESS))
