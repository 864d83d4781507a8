"""All that a bot needs, and the only public Python module. See docs/programmers/bots.md.

A bot is a file with a function `act(view: View) -> Action`. It makes actions and is given views.
Later releases may add fields to a view and to its parts.
"""

from dataclasses import dataclass
from typing import TypeAlias

from spit.rules.house import rules_named as _rules_named

__all__ = ["Action", "Card", "Choose", "Move", "Pile", "Play", "Side", "Stack", "View"]

Card: TypeAlias = str
"""A rank of "A23456789TJQK" and a suit of "CDHS", such as "7H". The jokers are "XB" and "XR"."""


@dataclass(frozen=True, slots=True)
class Play:
    """Put the top card of one of your stacks on a pile."""

    stack: int
    pile: int


@dataclass(frozen=True, slots=True)
class Move:
    """Put the top card of one of your stacks on another, which shows its rank or is empty."""

    stack: int
    to: int


@dataclass(frozen=True, slots=True)
class Choose:
    """Take a pile at the end of a round."""

    pile: int


Action: TypeAlias = Play | Move | Choose


@dataclass(frozen=True, slots=True, kw_only=True)
class Stack:
    """In Speed, one place of a hand."""

    face_up: tuple[Card, ...]
    """From bottom to top."""
    hidden: int
    """How many of its cards you cannot see."""

    @property
    def top(self) -> Card | None:
        return self.face_up[-1] if self.face_up else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Side:
    stacks: tuple[Stack, ...]
    deck: int
    """How many cards are left to spit."""
    draw: int
    """How many are left to refill the hand, in Speed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pile:
    top: Card | None
    thickness: int
    """Its cards divided by three, rounded up."""


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """What a person in your seat would see."""

    me: Side
    opponent: Side
    piles: tuple[Pile, Pile]
    round: int
    rules: str
    """Their name, such as "spit" or "speed+jokers"."""
    choosing: bool
    """Whether the round is over, and you may take a pile."""
    plays: tuple[Play, ...]
    """Every legal play."""
    moves: tuple[Move, ...]
    """The moves that bring a covered card closer. Making only these never goes in circles."""
    legal: tuple[Action, ...]
    """Everything that the rules allow you now."""

    def fits(self, card: Card | None, top: Card | None) -> bool:
        """Whether the rules in force let `card` go on a pile that shows `top`."""
        return card is not None and _rules_named(self.rules).fits(card, top)

    def after(self, action: Play | Move) -> "View":
        """The view that one of your `legal` plays or moves would leave. Nothing is played.

        It holds only what you can know now: a card that is uncovered stays face down, the piles
        keep their `thickness`, and the round does not end. Any other action raises `ValueError`.
        """
        from spit.api._translation import view_after  # which imports this module

        if not isinstance(action, Play | Move) or action not in self.legal:
            raise ValueError(f"after() takes a Play or Move that is in view.legal, not {action!r}")
        return view_after(self, action)
