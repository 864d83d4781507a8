"""The rules in force, as one value. house.py makes it from a name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from spit.rules.cards import PACK, Card, Cards, Fitting, takers

MOST_STACKS = 5
_ONE_APART = Fitting()


@dataclass(frozen=True)
class Rules:
    """The defaults are classic Spit."""

    name: str = "spit"
    game: Literal["spit", "speed"] = "spit"
    house: tuple[str, ...] = ()
    """The house rules that are on, without the handicaps."""
    pack: Cards = PACK
    fitting: Fitting = _ONE_APART
    stack_count: int = MOST_STACKS
    in_rounds: bool = True
    in_hand: bool = False
    """The stacks are a hand: the opponent cannot see them, and they hold one card each."""
    shuffles: bool = False
    """Cards are shuffled after the deal too, so the game needs a seed."""
    either_chooses: bool = False
    """Either player may take a pile at the end of a round, not only the finisher."""
    extra_cards: tuple[int, int] = (0, 0)
    """How many of the other's cards each seat is dealt, as a handicap."""
    least_gap_ms: tuple[int, int] = (0, 0)
    """The least time between a seat's plays. The table enforces it, as the rules have no clock."""

    @cached_property
    def takes(self) -> Mapping[Card, frozenset[Card]]:
        """For each card on top of a pile, the cards that may be played on it."""
        return takers(self.fitting, self.pack)

    def fits(self, card: Card, top: Card | None) -> bool:
        """Whether `card` may be played on a pile that shows `top`."""
        return top is not None and card in self.takes.get(top, ())

    def shares(self, pack: Cards) -> tuple[Cards, Cards]:
        """Each seat's part of a shuffled pack."""
        cut = len(pack) // 2 + self.extra_cards[0] - self.extra_cards[1]
        return pack[:cut], pack[cut:]

    @property
    def is_even(self) -> bool:
        """Whether neither seat has a handicap."""
        return not any(self.extra_cards + self.least_gap_ms)

    @property
    def family(self) -> str:
        """ "spit", "speed" or "house". Games of one family share their statistics."""
        return self.game if self.name == self.game else "house"

    def __repr__(self) -> str:
        return f"<rules {self.name}>"


CLASSIC = Rules()
