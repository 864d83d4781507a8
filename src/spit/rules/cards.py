"""Cards, and which goes on which."""

from typing import TypeAlias

Card: TypeAlias = str
"""A rank and a suit, such as "7H" or "TS"."""

Cards: TypeAlias = tuple[Card, ...]
"""Every run of cards goes from bottom to top."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

NEIGHBOURS = {
    rank: RANKS[index - 1] + RANKS[(index + 1) % len(RANKS)] for index, rank in enumerate(RANKS)
}
"""The ranks one below and one above each rank. The ace joins both ends."""


def fits(card: Card, top: Card | None) -> bool:
    """Whether `card` may be played on a pile that shows `top`."""
    return top is not None and card[0] in NEIGHBOURS[top[0]]
