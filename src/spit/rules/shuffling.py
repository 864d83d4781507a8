"""Shuffling in the course of a game."""

from hashlib import sha256

from spit.rules.cards import Cards


def reshuffled(cards: Cards, seed: str) -> Cards:
    """Part of the record format: unlike `random`, it is the same in any version and language."""
    before = f"{seed}/{''.join(cards)}/"
    return tuple(sorted(cards, key=lambda card: sha256((before + card).encode()).digest()))
