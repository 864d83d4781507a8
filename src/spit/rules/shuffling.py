"""Shuffling in the course of a game."""

from hashlib import sha256

from spit.rules.cards import Cards


def reshuffled(cards: Cards, seed: str) -> Cards:
    """The cards in an order fixed by the seed. It is part of the record format.

    Unlike `random`, it gives the same in any version of Python, and in any other language.
    """
    before = f"{seed}/{''.join(cards)}/"
    return tuple(sorted(cards, key=lambda card: sha256((before + card).encode()).digest()))
