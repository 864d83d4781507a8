"""Cards, which goes on which, and how they are shuffled in the course of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import TypeAlias

Card: TypeAlias = str
"""A rank and a suit, such as "7H" or "TS"; or a joker."""

Cards: TypeAlias = tuple[Card, ...]
"""Every run of cards goes from bottom to top."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKERS: Cards = ("XB", "XR")
"""The black one and the red one. They share the rank "X"."""


def is_red(card: Card) -> bool:
    return card[1] in "DHR"


@dataclass(frozen=True, slots=True)
class Fitting:
    """Which cards may follow each other. The defaults are classic Spit's: one rank apart."""

    own_rank: bool = False
    king_joins_ace: bool = True
    other_colour_only: bool = False

    def allows(self, card: Card, top: Card) -> bool:
        """Whether `card` may be played on `top`."""
        if card in JOKERS or top in JOKERS:
            return True
        if self.other_colour_only and is_red(card) == is_red(top):
            return False
        apart = abs(RANKS.index(card[0]) - RANKS.index(top[0]))
        if apart == len(RANKS) - 1:
            return self.king_joins_ace
        return apart == 1 or (apart == 0 and self.own_rank)


@cache
def takers(fitting: Fitting, pack: Cards) -> Mapping[Card, frozenset[Card]]:
    """For each card on top of a pile, the cards that it takes."""
    return {
        top: frozenset(card for card in pack if card != top and fitting.allows(card, top))
        for top in pack
    }


def reshuffled(cards: Cards, seed: str) -> Cards:
    """The cards in an order fixed by the seed. It is part of the record format.

    Unlike `random`, it gives the same in any version of Python, and in any other language.
    """
    before = f"{seed}/{''.join(cards)}/"
    return tuple(sorted(cards, key=lambda card: sha256((before + card).encode()).digest()))
