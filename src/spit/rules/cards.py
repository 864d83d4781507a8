"""Cards."""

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
