"""The exact search: the most cards that a player can shed, from those showing, on both piles.

It supposes that the opponent stands still, and that no face-down card is of any use.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, permutations
from typing import NamedTuple

from spit.coach.findings import Line, LineStep
from spit.rules.cards import JOKERS, Card, Cards, Fitting, is_red
from spit.rules.house import rules_named
from spit.rules.view import View

_FACE_DOWN = "??"
_MOST_LAYOUTS = 1000
"""Only the loosest house rules come near this. Some of their positions would take seconds."""


class TooWide(Exception):
    """A position has too many lines to search, so nothing is claimed of it."""


class Showing(NamedTuple):
    """One player's stacks and the piles' tops. One `_FACE_DOWN` stands for all hidden cards."""

    stacks: tuple[Cards, ...]
    tops: tuple[Card | None, ...]
    fitting: Fitting
    may_move: bool

    def plays(self) -> Iterator[LineStep]:
        for stack, card in self._on_top():
            for pile, top in enumerate(self.tops):
                if top and self.fitting.allows(card, top):
                    yield LineStep(card, stack, pile=pile)

    def moves(self) -> Iterator[LineStep]:
        """A stack has one rank, so moving a card helps only to reach a twin of the other colour."""
        if not (self.may_move and self.fitting.other_colour_only):
            return
        tops = dict(self._on_top())
        for stack, to in permutations(range(len(self.stacks)), 2):
            if stack in tops and (not self.stacks[to] or self.stacks[to][-1][0] == tops[stack][0]):
                yield LineStep(tops[stack], stack, to=to)

    def after(self, step: LineStep) -> "Showing":
        stacks, tops = list(self.stacks), list(self.tops)
        assert step.stack is not None and step.card is not None
        stacks[step.stack] = stacks[step.stack][:-1]
        if step.pile is not None:
            tops[step.pile] = step.card
        elif step.to is not None:
            stacks[step.to] += (step.card,)
        return self._replace(stacks=tuple(stacks), tops=tuple(tops))

    def plain(self) -> "Showing":
        """The same without what makes no difference: suits, and the order of stacks and piles."""
        stacks = sorted(tuple(map(self._kind, stack)) for stack in self.stacks)
        tops = sorted(self._kind(top) for top in self.tops if top)
        return self._replace(stacks=tuple(stacks), tops=tuple(tops))

    def _kind(self, card: Card) -> Card:
        if card == _FACE_DOWN or card in JOKERS:
            return card
        return card[0] + ("H" if self.fitting.other_colour_only and is_red(card) else "S")

    def _on_top(self) -> Iterator[tuple[int, Card]]:
        for index, stack in enumerate(self.stacks):
            if stack and stack[-1] != _FACE_DOWN:
                yield index, stack[-1]


def showing(view: View, seat: int) -> Showing:
    rules = rules_named(view.rules)
    stacks = tuple((_FACE_DOWN,) * bool(s.down) + s.up for s in view.sides[seat].stacks)
    return Showing(stacks, tuple(pile.top for pile in view.piles), rules.fitting, not rules.in_hand)


def most_shed(cards: Showing) -> int:
    most = _most_shed(cards.plain())
    if most is None:
        raise TooWide
    return most


def best_line(cards: Showing, first: LineStep) -> Line:
    """A longest line that begins with `first`. It stays on one pile for as long as it can."""
    line, cards = [first], cards.after(first)
    while left := most_shed(cards):
        moves, arranged, plays = next(
            (moves, arranged, plays)
            for moves, arranged in _arrangements(cards)
            if (plays := [p for p in arranged.plays() if 1 + most_shed(arranged.after(p)) == left])
        )
        play = max(plays, key=lambda each: each.pile == line[-1].pile)
        line += [*moves, play]
        cards = arranged.after(play)
    return tuple(line)


@lru_cache(maxsize=1 << 13)
def _most_shed(start: Showing) -> int | None:
    known: dict[Showing, int] = {}
    looked_at = count(1)

    def search(cards: Showing) -> int:
        everything, most = sum(card != _FACE_DOWN for stack in cards.stacks for card in stack), 0
        for _, arranged in _arrangements(cards):
            if next(looked_at) > _MOST_LAYOUTS:
                raise TooWide
            for after in (arranged.after(play).plain() for play in arranged.plays()):
                if after not in known:
                    known[after] = search(after)
                if (most := max(most, 1 + known[after])) == everything:
                    return most
        return most

    try:
        return search(start)
    except TooWide:
        return None


def _arrangements(cards: Showing) -> Iterator[tuple[Line, Showing]]:
    """Every way in which the cards can be made to lie, with the fewest moves first."""
    yield (), cards
    if all(
        len({is_red(card) for card in stack if card != _FACE_DOWN}) < 2 for stack in cards.stacks
    ):
        return
    found: list[tuple[Line, Showing]] = [((), cards)]
    seen = {cards.plain()}
    for moves, arranged in found:
        for move in arranged.moves():
            if (after := arranged.after(move)).plain() not in seen:
                seen.add(after.plain())
                found.append(((*moves, move), after))
                yield found[-1]
