"""Remembering where the cards went. Unless they are shuffled, a card once seen is never lost."""

from collections.abc import Iterator

from msgspec.structs import replace

from spit.bots.runs import Stacks, face_up
from spit.rules import legal_moves
from spit.rules.actions import Action, Choose, ForcedSpit
from spit.rules.cards import Card
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.position import PILES, SEATS, Player, Position, Stack
from spit.rules.sketch import UNKNOWN, sketch
from spit.rules.view import SideView, View


class Memory:
    """The cards seen so far. It needs every view: if it misses a card, it forgets the round."""

    def __init__(self) -> None:
        self._last: View | None = None
        self._dealt: tuple[Player, Player] | None = None
        self._piles: tuple[list[Card], list[Card]] = ([], [])

    def see(self, view: View) -> None:
        last, self._last = self._last, view
        if last and view.round != last.round:
            self._dealt, self._piles = self._next_deal(last, view), ([], [])
        for cards, pile in zip(self._piles, view.piles, strict=True):
            if pile.top and (not cards or cards[-1] != pile.top):
                cards.append(pile.top)

    def stacks(self, view: View, seat: int) -> Stacks:
        """Each stack from its top down to the first card that is not remembered."""
        if self._dealt is None:
            return face_up(view.sides[seat])
        known = []
        for dealt, stack in zip(self._dealt[seat].stacks, view.sides[seat].stacks, strict=True):
            cards = dealt.down[: stack.down] + stack.up
            while UNKNOWN in cards:
                cards = cards[1:]
            known.append(cards)
        return tuple(known)

    def _next_deal(self, last: View, view: View) -> tuple[Player, Player] | None:
        """The new round's cards, found by trying each way that the last round could have ended."""
        if rules_named(view.rules).shuffles or view.round != last.round + 1:
            return None
        before = self._recalled(last)
        for ending in _endings(last):
            after = apply(before, ending)
            dealt = isinstance(after, Position) and after.round == view.round and after.players
            if dealt and all(map(_looks_like, dealt, view.sides)):
                return dealt
        return None

    def _recalled(self, view: View) -> Position:
        position = replace(sketch(view), piles=(tuple(self._piles[0]), tuple(self._piles[1])))
        for seat, dealt in enumerate(self._dealt or ()):
            side = view.sides[seat]
            pairs = zip(dealt.stacks, side.stacks, strict=True)
            stacks = tuple(Stack(then.down[: now.down], now.up) for then, now in pairs)
            position = position.with_player(seat, Player(stacks, dealt.deck[: side.deck]))
        return position


def _endings(view: View) -> Iterator[Action]:
    if view.chooser is not None:
        yield from (Choose(view.chooser, pile) for pile in PILES)
        return
    for seat in SEATS:
        yield from legal_moves.plays(view, seat)
    yield ForcedSpit()


def _looks_like(player: Player, side: SideView) -> bool:
    return len(player.deck) == side.deck and all(
        len(stack.down) == seen.down and stack.up in (seen.up, (UNKNOWN,))
        for stack, seen in zip(player.stacks, side.stacks, strict=True)
    )
