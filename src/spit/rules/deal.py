"""Dealing cards out into stacks."""

from random import Random

from spit.rules.cards import PACK, Cards
from spit.rules.position import STACK_COUNT, Player, Position, Stack


def shuffled(random: Random) -> Cards:
    return tuple(random.sample(PACK, len(PACK)))


def deal(pack: Cards) -> Position:
    half = len(pack) // 2
    return Position(1, (lay_out(pack[:half]), lay_out(pack[half:])))


def lay_out(cards: Cards) -> Player:
    """Deal from the top, one whole stack after another. What is left is the deck."""
    stacks = []
    for size in range(1, STACK_COUNT + 1):
        cards, dealt = cards[:-size], cards[-size:][::-1]
        stacks.append(Stack(down=dealt[:-1], up=dealt[-1:]))
    return Player(tuple(stacks), deck=cards)
